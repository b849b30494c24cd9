package landfall.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.ProgressListener;
import landfall.storage.DataFile;
import landfall.task.ScanDataFile;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;

class KeyFinderTest extends AbstractWorkspaceTest {
    private ScanDataFile.Result scanFile(String header, int rowCount, IntFunction<String> rowGenerator) {
        return ScanDataFile.run(
                ScanDataFile.Request.of(DataFile.of(workspace.writeFile("claims.csv", header, rowCount, rowGenerator))),
                ProgressListener.NONE,
                new CancelSignal());
    }

    @Test
    void findsSmallestKeyUniqueInWholeFile() {
        ScanDataFile.Result result = scanFile(
                "ClaimID,Line,Fee",
                50_000,
                i -> (i == 49_000 ? 17 : i) + "," + (i == 49_000 ? 2 : 1) + "," + i + ".25");
        assertThat(result.spec().keyNames()).containsExactly("ClaimID", "Line");
        assertThat(result.spec().keyConfirmed()).isFalse();
        assertThat(result.notices())
                .contains("ClaimID would be the key but for 1 duplicate: \"17\" on lines 18 and 49,001.");
    }

    @Test
    void findsThreeColumnKey() {
        assertThat(scanFile(
                                "MemberID,Year,Line,Note",
                                1000,
                                i -> i % 10 + 2 + "," + (2000 + i / 10 % 10) + "," + (2 + i / 100) + ",n")
                        .spec()
                        .keyNames())
                .containsExactly("MemberID", "Year", "Line");
    }

    @Test
    void excludesAmountTextAndRowNumberColumns() {
        assertThat(scanFile("Row,Amount,Name,Score", 50, i -> i + "," + i + ".50,Person number " + i + "," + i * 3)
                        .spec()
                        .keyNames())
                .isEmpty();
    }

    @Test
    void excludesColumnWithNullAfterSample() {
        assertThat(scanFile("Ref,Note", 20_000, i -> (i == 19_999 ? "" : "R" + i) + ",n")
                        .spec()
                        .keyNames())
                .isEmpty();
    }

    @Test
    void confirmsKeyOnlyForUnambiguousName() {
        assertThat(Stream.of("ID", "Key", "ClaimID", "claim_id", "PatientID")
                        .map(columnName -> scanFile(columnName + ",Note", 5, i -> i + 10 + ",n")
                                .spec()
                                .keyConfirmed()))
                .containsExactly(true, true, true, true, false);
    }

    @Test
    void findsSameDuplicatesAsSetWhenSpilling() {
        for (int seed = 0; seed < 20; seed++) {
            long[] values = new Random(seed).longs(3000, 0, 20_000).toArray();
            try (ExternalDuplicateFinder finder = new ExternalDuplicateFinder(100 + seed * 200)) {
                for (int from = 0; from < values.length; from += 50) {
                    finder.add(
                            Arrays.stream(values, from, from + 50)
                                    .map(HashFunctions::mix)
                                    .toArray(),
                            LongStream.rangeClosed(from + 1, from + 50).toArray());
                }
                DuplicateKeySummary duplicates = finder.findDuplicates(new CancelSignal());
                assertThat(duplicates.count())
                        .isEqualTo(
                                values.length - LongStream.of(values).distinct().count());
                assertThat(values[(int) duplicates.firstLine() - 1])
                        .isEqualTo(values[(int) duplicates.duplicateLine() - 1]);
            }
        }
    }
}
