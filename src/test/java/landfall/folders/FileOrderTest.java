package landfall.folders;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import landfall.task.History;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import landfall.testing.ZipFixtures;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Tests how `collect` treats late, repeated and placeholder files.
class FileOrderTest extends AbstractWorkspaceTest {
    @BeforeEach
    void openDatabase() {
        keepEmbeddedDatabaseOpen();
    }

    private Path putRows(String fileName, String... rows) {
        return workspace.writeFile("in/" + fileName, "ID,State", String.join("\n", rows));
    }

    private TestWorkspace.Output runCollect(Object... options) {
        return workspace.runCli(Stream.concat(
                        Stream.of("collect", workspace.root.resolve("in"), "--table", "T", "--wait-seconds", 0),
                        Stream.of(options))
                .toArray());
    }

    private List<String> readTargetRows() {
        return workspace.readRows("SourceT");
    }

    @Test
    void refusesOlderFileWithoutBlockingNewerFiles() {
        workspace
                .runCli("import", workspace.writeFile("d_20240102.csv", "ID,State", "1,Paid"), "--table", "T")
                .assertSuccess();
        Path olderFile = putRows("d_20240101.csv", "1,Open");
        putRows("d_20240103.csv", "2,Paid");

        assertThat(runCollect("--dry-run")
                        .assertExitCode(1, "--allow-older-file")
                        .stdout())
                .contains("Dry run of d_20240103.csv");
        runCollect().assertExitCode(1, "--allow-older-file", "does not block later files");
        assertThat(readTargetRows()).containsExactly("1|Paid", "2|Paid");
        assertThat(olderFile).exists();

        runCollect("--allow-older-file").assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|Open", "2|Paid");
    }

    @Test
    void comparesModificationTimesOfUndatedNames() throws IOException {
        putRows("a.csv", "1,Paid");
        runCollect().assertSuccess();
        Files.setLastModifiedTime(putRows("a.csv", "1,Open"), FileTime.from(Instant.parse("2024-01-01T00:00:00Z")));
        runCollect().assertExitCode(1, "--allow-older-file");

        putRows("a.csv", "1,Void");
        runCollect().assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|Void");
    }

    @Test
    void refusesUndatedZipWithOlderEntry() {
        putRows("d_20240102.csv", "1,Paid");
        runCollect().assertSuccess();
        workspace.writeFile("in/resend.zip", ZipFixtures.createZip("d_20240101.csv", "ID,State\n1,Open\n"));

        runCollect().assertExitCode(1, "--allow-older-file");
    }

    @Test
    void ordersMonthFirstNamesByDate() {
        putRows("d_02012024.csv", "1,Paid");
        putRows("d_01022024.csv", "1,Open");
        putRows("d_12312023.csv", "1,New");

        runCollect().assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|Paid");
    }

    @Test
    void requiresNameDateOrderIfOrderOfFilesIsAmbiguous() {
        Path firstFile = putRows("d_01022024.csv", "1,Paid");
        Path secondFile = putRows("d_02012024.csv", "1,Open");
        runCollect().assertExitCode(1, "--name-date-order");
        assertThat(List.of(firstFile, secondFile)).allMatch(Files::exists);

        workspace
                .runCli("folder", "save", "Acme", firstFile.getParent(), "--table", "T", "--name-date-order", "dmy")
                .assertSuccess();
        workspace.runCli("collect", "Acme", "--wait-seconds", 0).assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|Paid");
    }

    @Test
    void refusesRepeatedAppendWithoutBlockingNewerFiles() {
        putRows("d_20240101.csv", "1,a");
        Path repeatedFile = putRows("d_20240102.csv", "1,a");
        putRows("d_20240103.csv", "2,b");

        runCollect("--mode", "append", "--no-key", "--dry-run").assertExitCode(1, "--allow-duplicate-file");
        runCollect("--mode", "append", "--no-key").assertExitCode(1, "--allow-duplicate-file");
        assertThat(readTargetRows()).containsExactly("1|a", "2|b");
        assertThat(repeatedFile).exists();
    }

    @Test
    void archivesPlaceholderWithoutRun() {
        Path placeholder = workspace.writeFile("in/none.csv", "");
        Path listFile = workspace.writeFile("in/list.txt", "NONE.csv");

        runCollect("--list-file", "list.txt", "--dry-run", "--require-files").assertExitCode(3, "No files are ready");
        assertThat(placeholder).exists();
        runCollect("--list-file", "list.txt", "--mode", "replace").assertExitCode(0, "No delivery");
        assertThat(List.of(placeholder, listFile)).noneMatch(Files::exists);
        assertThat(new History(workspace.getEmbeddedDatabase()).listRuns("T")).isEmpty();
    }

    @Test
    void refusesEmptyFileThatShouldHaveRows() {
        workspace.writeFile("in/a.csv", new byte[0]);
        putRows("b.csv", "1,a");
        workspace.writeFile("in/list.txt", "a.csv", "b.csv");
        runCollect("--list-file", "list.txt").assertExitCode(1, "Stopped at a.csv");

        workspace.writeFile("in/list.txt", "a.csv");
        workspace.writeFile("in/a.ctl", "12");
        runCollect("--list-file", "list.txt").assertExitCode(1, "Stopped at a.csv");
    }
}
