package landfall.folders;

import static landfall.testing.ZipFixtures.createZip;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import landfall.Main;
import landfall.base.Json;
import landfall.task.CollectedFile;
import landfall.task.SpecLibrary;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Runs the landing directory contract on the local file system, and tests the rules that are independent of the
/// storage type.
class LocalLandingDirectoryTest extends LandingDirectoryContract {
    private static final String AMOUNTS_CSV = "ID,Name,Fee,Paid\n1,Ann,10.25,1.00\n2,Bo,20.50,2.00\n3,Cy,5.10,4.00\n";

    @Override
    String getLocation() {
        return workspace.root.resolve("in").toString();
    }

    @Override
    void putFile(String fileName, byte[] bytes) {
        workspace.writeFile("in/" + fileName, bytes);
    }

    @Override
    List<String> listFilePaths() {
        Path landingDirectory = Path.of(getLocation());
        try (Stream<Path> paths = Files.walk(landingDirectory)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> landingDirectory.relativize(path).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void setModifiedTime(String fileName, String time) throws IOException {
        Files.setLastModifiedTime(Path.of(getLocation(), fileName), FileTime.from(Instant.parse(time)));
    }

    @Test
    void ordersByModifiedTimeWhenNameHasNoTimestamp() throws IOException {
        putFile("a.csv", TWO_ROW_CSV);
        putFile("b.csv", ONE_ROW_CSV);
        setModifiedTime("a.csv", "2024-05-02T10:00:00Z");
        setModifiedTime("b.csv", "2024-05-01T10:00:00Z");
        runCollect().assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|b", "2|b");
        assertThat(listRuns().getFirst().input().time()).isEqualTo("2024-05-02T10:00:00Z");

        putFile("c_20240101.csv", "ID,State\n7,c\n");
        runCollect().assertExitCode(0, "has come late");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRAILER,3             | 0 | totals row that adds up
            TRAILER,20240131,3    | 0 | totals row that adds up
            Total,,35.85,2.33     | 0 | totals row that adds up
            TRAILER,4             | 1 | states 4, and the file has 3 rows
            TRAILER,4,35.85       | 1 | states 4, and the file has 3 rows
            TRAILER,3,36.85       | 1 | states 36.85, and the file has 3 rows whose nearest sum is 35.85
            Total 4 rows,,35.85,  | 1 | states 4, and the file has 3 rows
            Total,,35.85,8.00     | 1 | states 8.00, and the file has 3 rows that add up to 7.00
            """)
    void validatesTotalsRowEvenWhenInvalidRowsAreAllowed(
            String totalsRow, int expectedExitCode, String expectedMessage) {
        putFile("a.csv", AMOUNTS_CSV + totalsRow + "\n");
        runCollect("--max-invalid-rows", 5, "--control-totals", "required")
                .assertExitCode(expectedExitCode, expectedMessage);
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("b.csv", AMOUNTS_CSV + totalsRow),
                        "--table",
                        "U",
                        "--max-invalid-rows",
                        5)
                .assertExitCode(expectedExitCode, expectedMessage);
    }

    @Test
    void rejectsAmbiguousTotalsRowInUnattendedRun() {
        putFile("a.csv", "Firm,Sales\nShell,10\nEsso,20\nTotal,45\n");
        runCollect().assertExitCode(1, "states 45", "add up to 30");
        runCollect("--control-totals", "off").assertSuccess();
        assertThat(readTargetRows()).hasSize(3);
    }

    @Test
    void validatesPresenceAndCountOfControlFile() {
        putFile("a.csv", TWO_ROW_CSV);
        runCollect("--control-totals", "required").assertExitCode(1, "no control file");
        putFile("a.ctl", "soon");
        runCollect().assertExitCode(1, "contains no record count");
        putFile("a.ctl", "1,002");
        runCollect().assertExitCode(1, "states 1,002 records, and a.csv has 2");
        putFile("a.ctl", "date=20240101\nROW_COUNT=0000002\n");
        putFile("manifest.txt", "a.csv\t2\n");
        runCollect("--control-file", "manifest.txt", "--after", "delete").assertExitCode(0, "that manifest.txt states");
        assertThat(listNormalizedPaths()).isEmpty();
    }

    @Test
    void failsBeforeMergeWhenArchiveIsNotWritable() {
        putFile("a.csv", ONE_ROW_CSV);
        runCollect("--archive", workspace.writeFile("a-file", "x"))
                .assertExitCode(3, "Could not write to the archive directory");
        runCollect("--archive", getLocation() + "/.").assertExitCode(2, "cannot be the landing folder itself");
        assertThat(listNormalizedPaths()).containsExactly("a.csv");
        assertThat(listRuns()).noneMatch(run -> run.undoKept());
    }

    @Test
    void archivesAlreadyMergedFileWithoutReimporting() {
        putFile("a.csv", ONE_ROW_CSV);
        runCollect("--after", "keep", "--mode", "append").assertSuccess();
        runCollect("--mode", "append").assertExitCode(0, "Archived the file");
        assertThat(readTargetRows()).hasSize(1);
        assertThat(listNormalizedPaths()).containsExactly("archive/a_*.csv");
    }

    @Test
    void importsFileOnceAcrossConcurrentRuns() {
        putFile("a.csv", ONE_ROW_CSV);
        Json settings = new Json().put("waitSeconds", 0).put("after", "keep").put("mode", "append");

        List<CollectedFile> files = runCollect(settings, file -> {
            if (file.status() == CollectedFile.Status.RUNNING) {
                runCollect("--after", "keep", "--mode", "append").assertSuccess();
            }
        });

        assertThat(files.getFirst().status()).isEqualTo(CollectedFile.Status.ALREADY_IMPORTED);
        assertThat(readTargetRows()).hasSize(1);
    }

    @Test
    void ignoresStaleFlagFileForNewFileWithSameName() throws IOException {
        putFile("a.csv", ONE_ROW_CSV);
        putFile("a.done", "");
        setModifiedTime("a.done", "2024-05-01T10:00:00Z");
        runCollect("--after", "keep", "--flag-suffix", "done").assertSuccess();
        putFile("a.csv", TWO_ROW_CSV);
        runCollect("--after", "keep", "--flag-suffix", "done").assertExitCode(0, "No flag yet");
        putFile("a.done", "");
        runCollect("--after", "keep", "--flag-suffix", "done").assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|b", "2|b");
    }

    @Test
    void appliesHardDeleteToMultiPartDump() {
        putFile("dump_20240101.csv", "ID,State\n1,a\n2,a\n3,a\n");
        putFile("dump_20240102.zip", createZip("part1.csv", "ID,State\n1,a\n", "part2.csv", "State,ID\nb,2\n"));
        runCollect("--mode", "hard-delete").assertExitCode(1, "part2.csv does not have the columns of part1.csv");
        putFile("dump_20240102.zip", createZip("d_20240101.csv", ONE_ROW_CSV, "d_20240102.csv", TWO_ROW_CSV));
        runCollect("--mode", "hard-delete").assertExitCode(1, "contains files with different dates");
        putFile("dump_20240102.zip", createZip("part1.csv", ONE_ROW_CSV, "counts.ctl", "part1.csv|1\npart2.csv|1\n"));
        runCollect("--mode", "hard-delete").assertExitCode(1, "lists part2.csv, which is not in the zip");

        putFile("dump_20240102.zip", createZip("part1.csv", ONE_ROW_CSV, "part2.csv", "ID,State\n2,b\n"));
        runCollect("--mode", "hard-delete").assertSuccess();

        assertThat(readTargetRows()).containsExactly("1|a", "2|b");
    }

    @Test
    void preventsZipPathTraversalAndRejectsOversizedEntries() throws IOException {
        putFile("a.zip", createZip("../../escaped.csv", ONE_ROW_CSV));
        runCollect("--after", "delete").assertSuccess();
        try (Stream<Path> paths = Files.walk(workspace.root)) {
            assertThat(paths).noneMatch(path -> path.endsWith("escaped.csv"));
        }
        assertThat(workspace.root.resolveSibling("escaped.csv")).doesNotExist();

        putFile("b.zip", createZipWithDeclaredSize(2_000_000_000));
        runCollect().assertExitCode(1, "expands to more than 1 GB");
        putFile("b.zip", createZipWithDeclaredSize(5));
        runCollect().assertExitCode(1, "damaged or incomplete zip");
    }

    private static byte[] createZipWithDeclaredSize(int uncompressedSize) {
        ByteBuffer bytes = ByteBuffer.wrap(createZip("b.csv", TWO_ROW_CSV)).order(ByteOrder.LITTLE_ENDIAN);
        int centralDirectoryOffset = bytes.getInt(bytes.limit() - 6);
        return bytes.putInt(centralDirectoryOffset + 24, uncompressedSize).array();
    }

    @Test
    void loadsEveryColumnAsTextWithAllTextOption() {
        putFile("a.csv", "ID,Day,Note\n007,2024-01-31," + "é".repeat(101) + "\n8,NULL,x\n");
        runCollect("--all-text").assertSuccess();
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase())
                        .getActiveVersion("T")
                        .spec()
                        .columns())
                .extracting(column -> column.typeAndSize())
                .containsExactly("String(100)", "String(100)", "String(1000)");
        assertThat(readTargetRows()).contains("8|NULL|x");
    }

    @Test
    void collectsSavedDirectoryByNameWithOptionOverrides() {
        putFile("a.csv", ONE_ROW_CSV);
        putFile("a.psv", "ID|State\n5|p\n");
        Path database = workspace.root.resolve("other.duckdb");
        workspace
                .runCli("folder", "save", "Acme", getLocation(), "--table", "T", "--suffix", ".csv", "--db", database)
                .assertSuccess();
        workspace
                .runCli("folder", "save", "Acme", "--wait-seconds", 0, "--after", "delete")
                .assertSuccess();
        Json savedSettings = workspace.runCli("folder", "list", "--json").parseJson();
        assertThat(savedSettings.getList("suffixes", String.class)).containsExactly(".csv");

        assertThat(workspace
                        .runCli("collect", "acme", "--dry-run")
                        .assertSuccess()
                        .stdout())
                .contains("1 new");
        assertThat(listNormalizedPaths()).hasSize(2);
        workspace.runCli("collect", "acme", "--after", "keep").assertSuccess();

        assertThat(listNormalizedPaths()).hasSize(2);
        assertThat(workspace.runCli("export", "SourceT", "--db", database).stdout())
                .contains("1,a");
        workspace.runCli("folder", "remove", "Acme").assertSuccess();
        workspace.runCli("folder", "show", "Acme").assertExitCode(2, "No landing folder");
        workspace
                .runCli("collect", workspace.root.resolve("nowhere"), "--table", "T")
                .assertExitCode(3, "no such file or directory");
        runCollect("--pattern", "[").assertExitCode(2, "is not a pattern");
    }

    @Test
    @Tag("integration")
    void loadsNoAwsOrLoggingClassesForLocalDirectory() {
        putFile("a.csv", ONE_ROW_CSV);
        TestWorkspace.Output output = workspace
                .runProcess(workspace.createProcessBuilder(
                        List.of("-verbose:class"),
                        Main.class,
                        "collect",
                        getLocation(),
                        "--table",
                        "T",
                        "--wait-seconds",
                        0))
                .assertSuccess();
        assertThat(output.stdout())
                .contains("landfall.task.CollectFiles")
                .doesNotContain(" software.amazon.", " org.slf4j.", " ch.qos.");
    }
}
