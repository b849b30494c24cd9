package landfall.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import landfall.db.duckdb.DuckDbFile;
import landfall.load.InvalidRows;
import landfall.read.InvalidRow;
import landfall.spec.SpecJson;
import landfall.task.History;
import landfall.task.SpecLibrary;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Backward compatibility: data stored by any released format version must be fully readable by every later version.
class StoredFormatsTest extends AbstractWorkspaceTest {
    static IntStream provideFormatVersions() {
        return IntStream.rangeClosed(1, Math.max(Catalog.FORMAT_VERSION, SpecJson.FORMAT_VERSION));
    }

    @ParameterizedTest
    @MethodSource("provideFormatVersions")
    void readsStoredSpecsHistoryInvalidRowsAndUndoData(int version) throws IOException {
        Path fixtureDirectory = Path.of("src/test/resources/formats", String.valueOf(version));
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(fixtureDirectory.resolve("landfall.duckdb.gz")))) {
            Files.copy(in, DuckDbFile.embeddedIn(workspace.dataDirectory).path());
        }

        SavedSpec activeSpec = new SpecLibrary(workspace.getEmbeddedDatabase()).getActiveVersion("Claims");
        assertThat(activeSpec)
                .extracting(SavedSpec::version, SavedSpec::approvedBy, SavedSpec::comment)
                .containsExactly(2, "steward", "Only two states");
        assertThat(activeSpec.spec()).isEqualTo(SpecLibrary.readSpecFile(fixtureDirectory.resolve("spec.json")));
        assertThat(activeSpec.spec().columns())
                .extracting(column -> column.name() + " " + column.typeAndSize() + " "
                        + column.format().describe() + column.rules().describe())
                .containsExactly(
                        "ID Integer ",
                        "Zip NumericString(100) ",
                        "Seen Date month first",
                        "Charge Money(18,2) $, decimal point",
                        "Status String(100) one of Due, Paid");
        assertThat(new History(workspace.getEmbeddedDatabase()).listRuns("Claims"))
                .extracting(run -> run.input().name(), Run::specVersion, Run::summary)
                .containsExactly(
                        tuple("two.csv", 2, "1 new, 1 changed, 0 unchanged, 0 deleted, 1 invalid"),
                        tuple("one.csv", 1, "2 new, 0 changed, 0 unchanged, 0 deleted"));
        assertThat(new InvalidRows(fixtureDirectory.resolve("invalid.rows")).readFirstRows(9))
                .extracting(InvalidRow::line, InvalidRow::value)
                .containsExactly(tuple(4L, "soon"));

        workspace.runCli("undo", "--table", "Claims").assertSuccess();
        assertThat(workspace.readRows("SourceClaims"))
                .containsExactly("1|02134|2026-01-31|12.50|Due", "2|60614|2026-02-01|7.00|Paid");
        workspace.runCli("undo", "--table", "Claims").assertSuccess();
        assertThat(workspace.readRows("SourceClaims")).isEmpty();
    }
}
