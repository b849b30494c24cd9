package landfall.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import landfall.base.CancelSignal;
import landfall.base.ProgressListener;
import landfall.spec.DataFileSpec;
import landfall.storage.DataFile;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Verifies that the first import of a large file reads it only once where possible, and saves the same spec as a full
/// scan.
class SampledSpecInferenceTest extends AbstractWorkspaceTest {
    private static final int ROW_COUNT = 120_000;

    @BeforeEach
    void openDatabase() {
        keepEmbeddedDatabaseOpen();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            999999,5,1.25,2024-01-01,same,;              false
            999999,,1.25,,same,;                         false
            999999,5,1.25,2024-01-01,LONG,;              false
            999999,5.5,1.25,2024-01-01,same,;            true
            999999,5,1.255,2024-01-01,same,;             true
            999999,NA,$1.25,31/01/2024,same,;            true
            999999,5,1.25,2024-01-01,same,7;             true
            17,5,1.25,2024-01-01,same,;                  true
            ,5,1.25,2024-01-01,same,;                    true
            """)
    @Tag("integration")
    void infersSameSpecAsFullScan(String lastRow, boolean expectScan) {
        Path file = workspace.writeFile(
                "t.csv",
                "ID,Units,Fee,Day,Note,Bare",
                ROW_COUNT,
                i -> i == ROW_COUNT
                        ? lastRow.replace("LONG", "x".repeat(250))
                        : i + ",5,1.25,2024-01-01," + "filler text ".repeat(5) + "end,");

        TestWorkspace.Output output =
                workspace.runCli("import", file, "--table", "T").assertSuccess();

        DataFileSpec fullScanSpec = ScanDataFile.run(
                        ScanDataFile.Request.of(DataFile.of(file)), ProgressListener.NONE, new CancelSignal())
                .spec();
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase())
                        .getActiveVersion("T")
                        .spec())
                .isEqualTo(fullScanSpec);
        assertThat(output.stdout()).contains("120,000 new");
        assertThat(output.stderr().contains("Scanning")).isEqualTo(expectScan);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            999999,01/31/2024,NULL;   "NULL" is loaded as null in Note.
            999999,01/31/24,same;     Two-digit years are read as
            """)
    @Tag("integration")
    void reportsConversionFoundOnlyInLastRow(String lastRow, String expectedNotice) {
        Path file = workspace.writeFile(
                "t.csv",
                "ID,Day,Note",
                ROW_COUNT,
                i -> i == ROW_COUNT ? lastRow : i + ",01/31/2024," + "filler text ".repeat(6) + "end");

        assertThat(workspace
                        .runCli("import", file, "--table", "T")
                        .assertSuccess()
                        .stderr())
                .contains(expectedNotice);
    }

    @Test
    void reportsNullMarkersAndTwoDigitYearsWithoutScan() {
        String header = "ID,Day,Units,Note";
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", header, "1,01/31/2024,NA,", "2,01/30/2024,5,x"),
                        "--table",
                        "T")
                .assertSuccess();
        int firstYear = new SpecLibrary(workspace.getEmbeddedDatabase())
                .getActiveVersion("T")
                .spec()
                .requireColumn("Day")
                .format()
                .firstYear();

        Path fileWithMarkers = workspace.writeFile("b.csv", header, "3,01/31/24,NA,NULL", "4,01/31/99,NULL,y");
        assertThat(workspace
                        .runCli("import", fileWithMarkers, "--table", "T", "--json")
                        .assertSuccess()
                        .parseJson()
                        .getList("notices", String.class))
                .containsExactly(
                        "Two-digit years are read as " + firstYear + " to " + (firstYear + 99) + " in Day.",
                        "\"NA\" is loaded as null in Units.",
                        "\"NULL\" is loaded as null in Units and Note.");
        assertThat(workspace.readRows("SourceT")).contains("3|2024-01-31|null|null", "4|1999-01-31|null|y");

        Path fileWithoutMarkers = workspace.writeFile("c.csv", header, "5,01/31/2024,,NA");
        assertThat(workspace
                        .runCli("import", fileWithoutMarkers, "--table", "T", "--json")
                        .assertSuccess()
                        .parseJson()
                        .getList("notices", String.class))
                .isEmpty();
    }
}
