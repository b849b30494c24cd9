package landfall.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import landfall.read.Row;
import landfall.testing.MutatedValueGenerator;
import org.junit.jupiter.api.Test;

class CellEquivalenceClassesTest {
    /// Prefilling a profile with each value leaves a different set of parsers active.
    private static final List<String> INITIAL_VALUES =
            List.of("", "word", "12.50", "123", "true", "2024-01-31", "13/01/2024");

    private static ColumnProfile createPrefilledProfile(String initialValue, int maxDistinctValues) {
        ProfileAccumulator accumulator =
                new ProfileAccumulator(new ColumnProfile(new HeaderHeuristics("Value"), maxDistinctValues));
        int rowCount = initialValue.isEmpty() ? 0 : OccurrenceCounter.FAILURE_THRESHOLD + 1;
        for (int line = 1; line <= rowCount; line++) {
            accumulator.parseCell(Row.of(line, new String[] {initialValue}), 0);
        }
        return accumulator.finish(rowCount);
    }

    @Test
    void producesSameProfileAsParsingEveryCell() {
        long unparsedCellCount = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            String initialValue = INITIAL_VALUES.get(seed % INITIAL_VALUES.size());
            int maxDistinctValues = random.nextBoolean() ? 0 : 50;
            ColumnProfile initialProfile = createPrefilledProfile(initialValue, maxDistinctValues);

            ProfileAccumulator groupingAccumulator = new ProfileAccumulator(initialProfile);
            ProfileAccumulator referenceAccumulator =
                    new ProfileAccumulator(createPrefilledProfile(initialValue, maxDistinctValues));
            Supplier<String> valueSupplier = MutatedValueGenerator.createColumnSupplier(random);
            for (int line = 2000; line < 2400; line++) {
                Row row = Row.of(line, new String[] {valueSupplier.get()});
                referenceAccumulator.parseCell(row, 0);
                if (groupingAccumulator.tryCount(row, 0)) {
                    unparsedCellCount++;
                } else {
                    groupingAccumulator.parseCell(row, 0);
                }
            }
            assertThat(groupingAccumulator.finish(400))
                    .as("seed %d", seed)
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes(
                            "distinctValues", ".*distribution\\.(sample|samplingMask|minText|maxText)")
                    .isEqualTo(referenceAccumulator.finish(400));
        }
        assertThat(unparsedCellCount).isGreaterThan(40_000);
    }
}
