package landfall.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BlankRowLimiterTest extends AbstractWorkspaceTest {
    private static final int BATCH_SIZE = 1000;
    private static final Row DATA_ROW = Row.of(1, new String[] {"1", "2"});

    private record BatchStream(Iterator<List<Row>> batches) implements RecordStream {
        @Override
        public List<Row> readRecords() {
            return batches.hasNext() ? batches.next() : null;
        }

        @Override
        public double getFractionRead() {
            return -1;
        }

        @Override
        public void close() {}
    }

    /// Reads `batchCount` batches, each with `blankRowCount` rows whose text is `blankText`, and
    /// returns the row count.
    private static long countRows(int batchCount, int blankRowCount, String blankText) {
        Row blankRow = Row.of(1, new String[2]).setRawText(blankText.toCharArray(), 0, blankText.length(), 1);
        List<Row> batch = new ArrayList<>(Collections.nCopies(BATCH_SIZE - blankRowCount, DATA_ROW));
        batch.addAll(Collections.nCopies(blankRowCount, blankRow));
        long rowCount = 0;
        try (RecordStream stream = new BlankRowLimiter(
                new BatchStream(Collections.nCopies(batchCount, batch).iterator()), "a.csv")) {
            for (List<Row> rows = stream.readRecords(); rows != null; rows = stream.readRecords()) {
                rowCount += rows.size();
            }
        }
        return rowCount;
    }

    @Test
    void refusesBlankRowsThatAreInterleavedWithFewDataRows() {
        assertThatThrownBy(() -> countRows(5100, 990, "")).hasMessageContaining("blank rows");
    }

    @Test
    void refusesFewerButLongerBlankRows() {
        assertThatThrownBy(() -> countRows(100, BATCH_SIZE, ",".repeat(4000))).hasMessageContaining("blank rows");
    }

    @Test
    void acceptsBlankRowsOfFullWorksheet() {
        assertThat(countRows(1049, BATCH_SIZE, ",".repeat(50))).isEqualTo(1_049_000);
    }

    @Test
    void acceptsLargeFileWithBlankLinesBetweenRows() {
        assertThat(countRows(7000, 750, "")).isEqualTo(7_000_000);
    }

    @Test
    @Tag("integration")
    void refusesGzipOfBlankLinesBelowExpansionLimit() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
            gzip.write(("A,B\n1,2\n" + "\n".repeat(6_000_000)).getBytes(UTF_8));
        }
        workspace
                .runCli("scan", workspace.writeFile("a.csv.gz", out.toByteArray()))
                .assertExitCode(1, "Remove the blank rows");
    }
}
