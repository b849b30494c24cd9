package landfall.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import landfall.testing.ZipFixtures;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryValidatorTest extends AbstractWorkspaceTest {
    @BeforeEach
    void openDatabase() {
        keepEmbeddedDatabaseOpen();
    }

    private Path writeRows(String fileName, String... rows) {
        return workspace.writeFile(fileName, "ID,State", String.join("\n", rows));
    }

    private TestWorkspace.Output runImport(Object... arguments) {
        return workspace.runCli(Stream.concat(Stream.of("import", "--table", "T"), Stream.of(arguments))
                .toArray());
    }

    private List<String> readTargetRows() {
        return workspace.readRows("SourceT");
    }

    @Test
    void refusesOlderFileUnlessAllowed() {
        Path olderFile = writeRows("a_12312023.csv", "1,Open");
        runImport(writeRows("a_01152024.csv", "1,Paid")).assertSuccess();

        runImport(olderFile, "--dry-run").assertExitCode(1, "--allow-older-file");
        runImport(olderFile).assertExitCode(1, "is older than a_01152024.csv", "--allow-older-file");
        assertThat(readTargetRows()).containsExactly("1|Paid");

        runImport(olderFile, "--allow-older-file").assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|Open");
    }

    @Test
    void refusesOlderFileThatChangesRowConfirmedByNewerFile() {
        runImport(writeRows("a_20240101.csv", "1,Paid"), writeRows("a_20240103.csv", "1,Paid"))
                .assertSuccess();

        runImport(writeRows("a_20240102.csv", "1,Open")).assertExitCode(1, "--allow-older-file");
    }

    @Test
    void refusesOlderFileThatRestoresRowAbsentFromNewerDump() {
        runImport(writeRows("a_20240103.csv", "1,Paid"), "--mode", "hard-delete")
                .assertSuccess();

        runImport(writeRows("a_20240102.csv", "1,Paid", "2,Open"), "--mode", "insert-update")
                .assertExitCode(1, "--allow-older-file");
    }

    @Test
    void acceptsOlderFileThatChangesOnlyRowsCreatedAfterNewerFile() {
        runImport(writeRows("east_20240105.csv", "2,Paid"), writeRows("east_20240106.csv", "2,Paid"))
                .assertSuccess();

        runImport(writeRows("west_20240101.csv", "9,New"), writeRows("west_20240102.csv", "9,Open"))
                .assertExitCode(0, "has come late");
        assertThat(readTargetRows()).containsExactly("2|Paid", "9|Open");
    }

    @Test
    void ignoresUndoneRunsAndUndatedNames() {
        runImport(writeRows("first.csv", "1,New"), writeRows("a_20240103.csv", "1,Paid"))
                .assertSuccess();
        workspace.runCli("undo", "--table", "T").assertSuccess();

        runImport(writeRows("a_20240102.csv", "1,Open"), writeRows("fix.csv", "1,Void"))
                .assertSuccess();
        assertThat(readTargetRows()).containsExactly("1|Void");
    }

    @Test
    void reportsConflictBetweenFilesOfOneDryRun() {
        Path olderFile = writeRows("a_20240101.csv", "1,Open");
        Path newerFile = writeRows("a_20240102.csv", "1,Paid");

        runImport(olderFile, newerFile, "--dry-run").assertSuccess();
        runImport(newerFile, olderFile, "--dry-run").assertExitCode(1, "--allow-older-file");
        runImport(newerFile, newerFile, "--dry-run", "--mode", "append").assertExitCode(1, "--allow-duplicate-file");
    }

    @Test
    void refusesRepeatedAppendUnlessAllowedOrUndone() {
        Path file = writeRows("a.csv", "1,Open", "1,Open");
        runImport(writeRows("first.csv", "2,Open", "2,Open"), file, "--mode", "append", "--no-key")
                .assertSuccess();
        workspace.runCli("undo", "--table", "T").assertSuccess();
        runImport(file, "--mode", "append").assertSuccess();

        Path copy = writeRows("a (1).csv", "1,Open", "1,Open");
        runImport(copy, "--mode", "append").assertExitCode(1, "same bytes as a.csv", "--allow-duplicate-file");
        assertThat(readTargetRows()).hasSize(4);

        runImport(copy, "--mode", "append", "--allow-duplicate-file").assertSuccess();
        assertThat(readTargetRows()).hasSize(6);
    }

    @Test
    void acceptsAppendOfFileWhoseRowsWereReplaced() {
        Path file = writeRows("a.csv", "1,Open", "1,Open");
        runImport(file, "--mode", "append", "--no-key").assertSuccess();
        runImport(writeRows("b.csv", "2,Open"), "--mode", "replace", "--allow-mass-delete")
                .assertSuccess();

        runImport(file, "--mode", "append").assertSuccess();
    }

    @Test
    void distinguishesEntriesOfSameZip() {
        Path zip = workspace.writeFile(
                "a.zip", ZipFixtures.createZip("x.csv", "ID,State\n1,Open\n", "y.csv", "ID,State\n2,Open\n"));
        runImport(zip, "--entry", "x.csv", "--mode", "append", "--no-key").assertSuccess();
        runImport(zip, "--entry", "y.csv", "--mode", "append").assertSuccess();

        runImport(zip, "--entry", "y.csv", "--mode", "append").assertExitCode(1, "--allow-duplicate-file");
        runImport(zip, "--entry", "x.csv", "--mode", "append").assertExitCode(1, "--allow-duplicate-file");
        assertThat(readTargetRows()).containsExactly("1|Open", "2|Open");
    }
}
