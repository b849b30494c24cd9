package landfall.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.LongStream;
import landfall.base.CancelSignal;
import landfall.base.ProgressListener;
import landfall.read.InvalidRow;
import landfall.storage.DataFile;
import landfall.task.ImportRequest;
import landfall.task.ProcessDataFile;
import landfall.task.Review;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class InvalidRowsTest extends AbstractWorkspaceTest {
    @Test
    void pagesMillionRowsFromDiskInLineOrder() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,Units", "0,5"), "--table", "T")
                .assertSuccess();
        Path file = workspace.writeFile("b.csv", "ID,Units", 1_000_000, i -> i % 4 == 0 ? i + ",1,2" : i + ",many");
        ProcessDataFile task = new ProcessDataFile(workspace.dataDirectory);

        Review review = task.prepare(
                ImportRequest.of(DataFile.of(file), workspace.getEmbeddedDatabase())
                        .baseTable("T")
                        .build(),
                ProgressListener.NONE,
                new CancelSignal());

        InvalidRows invalidRows = review.invalidRows();
        assertThat(invalidRows.listGroups())
                .containsExactly(
                        new InvalidRows.Group("Units: Not an Integer", 750_000),
                        new InvalidRows.Group("Has 3 fields where the table has 2", 250_000));
        assertThat(invalidRows.readPage(InvalidRows.ALL_GROUPS, 9_999))
                .extracting(InvalidRow::line)
                .isEqualTo(LongStream.rangeClosed(999_902, 1_000_001).boxed().toList());
        assertThat(invalidRows
                        .readPage("Has 3 fields where the table has 2", 2_000)
                        .getFirst()
                        .rawText())
                .isEqualTo("800004,1,2");
        task.discard(review);
        assertThat(invalidRows.isEmpty()).isTrue();
    }
}
