package landfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import landfall.Main;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.LocalPostgres;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/// Tests cancellation with SIGTERM. The JVM handles SIGINT (Ctrl-C) the same way, but Java can send only SIGTERM.
@DisabledOnOs(
        value = OS.WINDOWS,
        disabledReason = "Windows has no SIGTERM: destroying a process skips its shutdown hooks")
@Tag("integration")
class InterruptTest extends AbstractWorkspaceTest {
    private static final int SIGTERM_EXIT_STATUS = 143;

    @Test
    void rollsBackAndRecordsInterruptedDuckDbRun() throws Exception {
        interruptMergeInto(workspace.root.resolve("other.duckdb").toString());
    }

    @Test
    void keepsServerConnectionUntilInterruptedRunIsRecorded() throws Exception {
        LocalPostgres.executeSql("CREATE SCHEMA interrupted");
        interruptMergeInto(LocalPostgres.getUrl() + "&schema=interrupted");
    }

    private void interruptMergeInto(String database) throws Exception {
        Path file = workspace.writeFile("a.csv", "ID,Units", "1,5");
        workspace.runCli("import", file, "--table", "T").assertSuccess();
        workspace.runCli("import", file, "--table", "T", "--db", database).assertSuccess();
        String longRunningQuery = "SELECT i AS ID, 7 AS Units FROM range(1000000000000) r (i)";
        Process mergeProcess = workspace
                .createProcessBuilder(
                        List.of(),
                        Main.class,
                        "merge",
                        "--query",
                        longRunningQuery,
                        "--from",
                        "embedded",
                        "--into",
                        "SourceT",
                        "--key",
                        "ID",
                        "--db",
                        database)
                .start();
        try (BufferedReader err = mergeProcess.errorReader(UTF_8)) {
            assertThat(err.lines().filter(line -> line.startsWith("Loading: ")).findFirst())
                    .isPresent();
            // Uses the ProcessHandle, because Process.destroy would also close the streams.
            mergeProcess.toHandle().destroy();
            assertThat(err.lines().filter(line -> !line.startsWith("Loading: ")))
                    .containsExactly("Cancelled. Nothing was changed.");
            assertThat(mergeProcess.waitFor()).isEqualTo(SIGTERM_EXIT_STATUS);
        } finally {
            mergeProcess.destroyForcibly();
        }
        assertThat(workspace
                        .runCli("history", "--db", database)
                        .stdout()
                        .lines()
                        .skip(1)
                        .findFirst()
                        .orElseThrow())
                .contains("Cancelled");
        assertThat(workspace
                        .runCli("export", "SourceT", "--db", database)
                        .stdout()
                        .lines()
                        .skip(1))
                .singleElement()
                .asString()
                .startsWith("1,5,");
        assertThat(workspace.dataDirectory.file("log", "landfall.0.log"))
                .content()
                .contains(": Cancelled.");
    }
}
