package landfall.folders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static landfall.testing.ZipFixtures.createZip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.Json;
import landfall.base.ProgressListener;
import landfall.catalog.Run;
import landfall.task.CollectFiles;
import landfall.task.CollectedFile;
import landfall.task.CollectedFile.Status;
import landfall.task.History;
import landfall.task.landing.LandingDirectory;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

/// Contract tests for landing directories, run against each storage implementation.
abstract class LandingDirectoryContract extends AbstractWorkspaceTest {
    static final String ONE_ROW_CSV = "ID,State\n1,a\n";
    static final String TWO_ROW_CSV = "ID,State\n1,b\n2,b\n";

    abstract String getLocation();

    abstract void putFile(String fileName, byte[] bytes);

    /// Returns the relative path of every file under the landing directory, recursively.
    abstract List<String> listFilePaths();

    void putFile(String fileName, String text) {
        putFile(fileName, text.getBytes(UTF_8));
    }

    /// Returns `listFilePaths()` with the run ID and timestamp in archived names replaced by `*`.
    List<String> listNormalizedPaths() {
        return listFilePaths().stream()
                .map(fileName -> fileName.replaceFirst("_[0-9a-f]{10}_\\d{8}_\\d{6}", "_*"))
                .toList();
    }

    TestWorkspace.Output runCollect(Object... options) {
        return workspace.runCli(Stream.concat(
                        Stream.of("collect", getLocation(), "--table", "T", "--wait-seconds", 0), Stream.of(options))
                .toArray());
    }

    List<CollectedFile> runCollect(Json settings, Consumer<CollectedFile> statusListener) {
        LandingDirectory landingDirectory =
                LandingDirectory.of(settings.put("location", getLocation()).put("table", "T"));
        return new CollectFiles(workspace.dataDirectory)
                .run(
                        CollectFiles.Request.of(landingDirectory, workspace.getEmbeddedDatabase(), false, false),
                        ProgressListener.NONE,
                        statusListener,
                        new CancelSignal());
    }

    List<Run> listRuns() {
        return new History(workspace.getEmbeddedDatabase()).listRuns("T");
    }

    List<String> readTargetRows() {
        return workspace.readRows("SourceT");
    }

    @Test
    void importsMatchingFilesOldestFirstRecordsTimesAndArchives() {
        putFile("a_20240302_0900_00.csv", TWO_ROW_CSV);
        putFile("b_20240301_1730_05.TXT", ONE_ROW_CSV);
        putFile("notes.md", "Not data");
        putFile("a_20240303.csv.part", "ID,St");

        runCollect("--pattern", "a_*", "--suffix", ".txt,.psv", "--day-offset", -1)
                .assertSuccess();

        assertThat(readTargetRows()).containsExactly("1|b", "2|b");
        assertThat(listRuns())
                .extracting(
                        run -> run.input().name(),
                        run -> LocalDateTime.ofInstant(run.input().time(), ZoneId.systemDefault())
                                .toString())
                .containsExactly(
                        tuple("a_20240302_0900_00.csv", "2024-03-01T09:00"),
                        tuple("b_20240301_1730_05.TXT", "2024-02-29T17:30:05"));
        assertThat(listNormalizedPaths())
                .containsExactlyInAnyOrder(
                        "archive/a_20240302_0900_00_*.csv",
                        "archive/b_20240301_1730_05_*.TXT",
                        "notes.md",
                        "a_20240303.csv.part");
        runCollect("--pattern", "a_*").assertExitCode(0, "No files are waiting");
        runCollect("--pattern", "a_*", "--require-files").assertExitCode(3, "No files are ready");
    }

    @Test
    void blocksLaterFilesAfterFailure() {
        putFile("d_20240101.csv", ONE_ROW_CSV);
        putFile("d_20240102.csv", "ID,State\n2,b\n3,b,extra\n4,b\n");
        putFile("d_20240103.csv", TWO_ROW_CSV);

        runCollect("--after", "delete").assertExitCode(1, "Stopped at d_20240102.csv", "d_20240103.csv: Held back");

        assertThat(readTargetRows()).containsExactly("1|a");
        assertThat(listNormalizedPaths()).containsExactly("d_20240102.csv", "d_20240103.csv");
    }

    @Test
    void defersChangingFileAndBlocksLaterFiles() {
        putFile("d_20240101.csv", ONE_ROW_CSV);
        putFile("d_20240102.csv", "ID,State\n2,");
        putFile("d_20240103.csv", TWO_ROW_CSV);

        List<CollectedFile> files = runCollect(new Json().put("waitSeconds", 1), file -> {
            if (file.status() == Status.SETTLING) {
                putFile("d_20240102.csv", "ID,State\n2,a\n");
            }
        });

        assertThat(files)
                .extracting(CollectedFile::status)
                .containsExactly(Status.IMPORTED, Status.CHANGING, Status.HELD);
        assertThat(readTargetRows()).containsExactly("1|a");
    }

    @Test
    void waitsForFlagFileAndArchivesCompanionFiles() {
        putFile("a.csv", TWO_ROW_CSV);
        putFile("a.ctl", "Record count: 2\r\n");
        runCollect("--flag-suffix", ".ready").assertExitCode(0, "waits for a.csv.ready");
        assertThat(listRuns()).isEmpty();

        putFile("a.csv.ready", "");
        runCollect("--flag-suffix", ".ready").assertExitCode(0, "has the 2 records that a.ctl states");

        assertThat(listNormalizedPaths())
                .containsExactlyInAnyOrder("archive/a_*.csv", "archive/a_*.ctl", "archive/a.csv_*.ready");
    }

    @Test
    void selectsAndRequiresFilesInListFile() {
        putFile("files.lst", "a.csv\nb.csv\n");
        putFile("a.csv", ONE_ROW_CSV);
        putFile("other.csv", "ID,State\n9,x\n");
        runCollect("--list-file", "files.lst").assertExitCode(3, "lists files that are not in", "b.csv");

        putFile("b.csv", TWO_ROW_CSV);
        runCollect("--list-file", "files.lst", "--after", "delete").assertSuccess();

        assertThat(readTargetRows()).containsExactly("1|b", "2|b");
        assertThat(listNormalizedPaths()).containsExactly("other.csv");
    }

    @Test
    void retainsManifestUntilAllListedFilesAreImported() {
        putFile("batch.ctl", "file,records\na.csv,1\nb.csv,3\n");
        putFile("a.csv", ONE_ROW_CSV);
        runCollect().assertSuccess();
        putFile("b.csv", TWO_ROW_CSV);

        runCollect("--max-invalid-rows", 9).assertExitCode(1, "batch.ctl states 3 records, and b.csv has 2");

        assertThat(readTargetRows()).containsExactly("1|a");
        assertThat(listRuns().getFirst().detail()).isEqualTo("A control total does not match");
        assertThat(listNormalizedPaths()).containsExactlyInAnyOrder("archive/a_*.csv", "b.csv", "batch.ctl");
        putFile("b.csv", TWO_ROW_CSV + "3,b\n");
        runCollect().assertSuccess();
        assertThat(listNormalizedPaths())
                .containsExactlyInAnyOrder("archive/a_*.csv", "archive/b_*.csv", "archive/batch_*.ctl");
    }

    @Test
    void skipsKeptFileButImportsNewFileWithSameContent() {
        putFile("d_20240101.csv", ONE_ROW_CSV);
        runCollect("--after", "keep", "--mode", "append", "--no-key").assertSuccess();
        putFile("d_20240101.csv", ONE_ROW_CSV);
        runCollect("--after", "keep", "--mode", "append").assertExitCode(0, "1 file was already imported");
        assertThat(readTargetRows()).hasSize(1);

        putFile("d_20240102.csv", ONE_ROW_CSV);
        runCollect("--after", "keep", "--mode", "append", "--allow-duplicate-file")
                .assertSuccess();

        assertThat(readTargetRows()).hasSize(2);
        assertThat(listNormalizedPaths()).containsExactly("d_20240101.csv", "d_20240102.csv");
    }

    @Test
    void mergesZipEntriesInOneRunKeepingLatestRowPerKey() {
        putFile(
                "week.zip",
                createZip(
                        "in/d_20240102.csv", "ID,State\n1,b\n2," + "b".repeat(150) + "\n",
                        "in/d_20240101.csv", "ID,State\n1,a\n3,a\n",
                        "in/d_20240101.ctl", "2",
                        "readme.md", "Hello"));
        putFile("week.ctl", "4");
        putFile("other.zip", createZip("members.psv", ONE_ROW_CSV));

        TestWorkspace.Output output = runCollect("--pattern", "d_*.csv", "--after", "delete", "--json")
                .assertExitCode(0, "Skipped 1 row whose key", "readme.md", "other.zip: No match");

        assertThat(output.parseJson().getLong("read", 0)).isEqualTo(4);
        assertThat(readTargetRows()).containsExactly("1|b", "2|" + "b".repeat(150), "3|a");
        assertThat(listRuns()).hasSize(1);
        assertThat(listNormalizedPaths())
                .as("A zip with a file that was not loaded is archived, never deleted")
                .containsExactlyInAnyOrder("archive/week_*.zip", "archive/week_*.ctl", "other.zip");
    }

    @Test
    void importsZipAtomicallyAndDeletesTemporaryFiles() throws IOException {
        putFile("first.csv", ONE_ROW_CSV);
        runCollect("--after", "delete").assertSuccess();
        List<Path> initialTemporaryFiles = listTemporaryFiles();
        putFile("week.zip", createZip("a.csv", TWO_ROW_CSV, "b.csv", "ID,State\n3,c\nfour,c\n"));

        runCollect().assertExitCode(1, "Line 3, ID \"four\"", "(in b.csv)");

        assertThat(readTargetRows()).containsExactly("1|a");
        assertThat(listNormalizedPaths()).containsExactly("week.zip");
        assertThat(listTemporaryFiles()).isSubsetOf(initialTemporaryFiles);
    }

    private static List<Path> listTemporaryFiles() throws IOException {
        try (Stream<Path> paths = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return paths.filter(path -> path.getFileName().toString().matches("landfall\\d+\\.tmp"))
                    .toList();
        }
    }

    @Test
    void rejectsFileModifiedAfterListing() {
        putFile("a.csv", ONE_ROW_CSV);

        List<CollectedFile> files = runCollect(new Json().put("waitSeconds", 0), file -> {
            if (file.status() == Status.RUNNING) {
                putFile("a.csv", TWO_ROW_CSV);
            }
        });

        assertThat(files.getFirst().getDetailText()).contains("changed while it was being read");
        assertThat(listRuns()).extracting(Run::outcome).containsExactly(Run.Outcome.FAILED);
        assertThat(listNormalizedPaths()).containsExactly("a.csv");
    }
}
