package landfall.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.load.FieldMapping;
import landfall.load.RowConverter;
import landfall.read.Row;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.value.Batch;
import org.junit.jupiter.api.Test;

class KeyHashTrackerTest {
    private static final List<ColumnSpec> COLUMNS = List.of(
            ColumnSpec.of("Id", ColumnType.INTEGER).with(c -> c.key = true),
            ColumnSpec.of("Part", ColumnType.STRING).with(c -> c.key = true),
            ColumnSpec.of("Note", ColumnType.STRING));

    private static boolean areKeysDistinct(String... lines) {
        RowConverter converter = new FieldMapping(COLUMNS, List.of(0, 1, 2), List.of()).createConverter();
        Iterator<Batch> batches = IntStream.range(0, lines.length)
                .mapToObj(i -> converter.convert(List.of(Row.of(i + 1, lines[i].split(";", -1))), new ArrayList<>()))
                .iterator();
        try (KeyHashTracker tracker = new KeyHashTracker(() -> batches.hasNext() ? batches.next() : null, COLUMNS)) {
            assertThat(Stream.generate(tracker::next)
                            .takeWhile(Objects::nonNull)
                            .mapToInt(Batch::size)
                            .sum())
                    .isEqualTo(lines.length);
            return tracker.areKeysDistinct(new CancelSignal());
        }
    }

    @Test
    void comparesKeysByParsedValue() {
        assertThat(areKeysDistinct("1;a;x", "1;b;x", "2;a;x", "1;A;x")).isTrue();
        assertThat(areKeysDistinct("1000;a;x", "2;a;x", "1'000;a;y")).isFalse();
    }
}
