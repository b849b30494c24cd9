package landfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import landfall.Main;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.LockRetryPolicy;
import landfall.task.SpecLibrary;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Tests that need a separate process: heap limits and the database file lock.
@Tag("integration")
class SubprocessTest extends AbstractWorkspaceTest {
    private Map<String, Long> countRowsByState() {
        return workspace.readRows("SourceT").stream()
                .collect(Collectors.groupingBy(row -> row.substring(row.indexOf('|') + 1), Collectors.counting()));
    }

    @Test
    void importsTwoMillionRowsWith512MbHeap() {
        Path file = workspace.writeFile(
                "big.csv",
                "ClaimID,Zip,Day,Charge,Note",
                2_000_000,
                i -> (i * 7919L % 2_000_003) + ",0" + (1000 + i % 9000) + ",2026-03-" + (10 + i % 19) + "," + i % 5000
                        + ".25,\"seen, visit " + i + "\"");

        TestWorkspace.Output output = workspace
                .runProcess(workspace.createProcessBuilder(
                        List.of("-Xmx512m"), Main.class, "import", file, "--table", "Claims", "--json"))
                .assertSuccess();

        assertThat(output.parseJson().getLong("inserted", 0)).isEqualTo(2_000_000);
        assertThat(output.stderr()).contains("Loading: 10,000 rows", "Loading: 1,990,000 rows");
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase())
                        .getActiveVersion("Claims")
                        .spec()
                        .keyNames())
                .containsExactly("ClaimID");
    }

    @Test
    void rejectsOversizedInputWith256MbHeap() {
        Map<Path, String> expectedMessages = Map.of(
                workspace.writeFile("line.csv", "a,b", "1,2", "3," + "x".repeat(40 << 20)),
                        "line 3 of line.csv is longer than 16 MB",
                workspace.writeFile("wide.csv", "c,".repeat(5000), "1,".repeat(5000)), "more than 4,096 columns",
                workspace.writeFile("open.csv", "a,b\n1,\"never closed", 2_500_000, i -> i + ",plain text"),
                        "Line 2: A quote is not closed");
        expectedMessages.forEach((file, expectedMessage) -> workspace
                .runProcess(workspace.createProcessBuilder(List.of("-Xmx256m"), Main.class, "scan", file))
                .assertExitCode(1, expectedMessage));
    }

    @Test
    void loadsNoLibraryOfAnotherFormat() {
        TestWorkspace.Output output = workspace.runProcess(workspace.createProcessBuilder(
                List.of("-verbose:class"), Main.class, "preview", workspace.writeFile("a.csv", "ID", "5")));

        assertThat(output.assertSuccess()
                        .stdout()
                        .lines()
                        .filter(line -> line.matches(".*\\] (com.univocity|org.dhatim)\\..*")))
                .isNotEmpty()
                .noneMatch(line -> line.contains("org.dhatim"));
    }

    @Test
    void reportsProcessHoldingDatabaseLock() {
        Path file = workspace.writeFile("a.csv", "ID", "5");
        try (Database database = workspace.getEmbeddedDatabase().open(ProgressMonitor.createSilent())) {
            workspace
                    .runProcess(workspace.createProcessBuilder(
                            List.of("-D" + LockRetryPolicy.TIMEOUT_PROPERTY + "=1"),
                            Main.class,
                            "import",
                            file,
                            "--table",
                            "T"))
                    .assertExitCode(
                            3, "is in use by", "PID " + ProcessHandle.current().pid());
            assertThat(database.listTableNames()).isEmpty();
        }
    }

    @Test
    void serializesConcurrentImportsIntoOneTable() {
        List<CompletableFuture<TestWorkspace.Output>> runs = Stream.of("a", "b")
                .map(name -> workspace.createProcessBuilder(
                        List.of(),
                        Main.class,
                        "import",
                        workspace.writeFile(name + ".csv", "ID,State", 30_000, i -> i + "," + name),
                        "--table",
                        "T"))
                .map(process -> CompletableFuture.supplyAsync(
                        () -> workspace.runProcess(process), task -> new Thread(task).start()))
                .toList();
        runs.forEach(run -> run.join().assertSuccess());
        assertThat(countRowsByState()).isIn(Map.of("a", 30_000L), Map.of("b", 30_000L));
    }

    @Test
    @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
    void reportsMissingDisplay() {
        ProcessBuilder process = workspace.createProcessBuilder(List.of(), Main.class);
        process.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY"));
        workspace.runProcess(process).assertExitCode(3, "no display", "--help");
    }
}
