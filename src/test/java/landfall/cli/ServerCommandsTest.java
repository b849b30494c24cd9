package landfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.Main;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.LocalPostgres;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class ServerCommandsTest extends AbstractWorkspaceTest {
    private static final String PASSWORD = "s3cret;word";

    @BeforeAll
    static void createUser() {
        LocalPostgres.executeSql("CREATE USER ann PASSWORD '" + PASSWORD
                + "'; CREATE SCHEMA hers AUTHORIZATION ann; CREATE SCHEMA shown; GRANT USAGE ON SCHEMA shown TO ann");
    }

    private static String buildConnectionString(String extraProperties) {
        return "Host=" + LocalPostgres.getHostAndPort() + ";Database=postgres;Username=ann;Password='" + PASSWORD + "';"
                + extraProperties;
    }

    @Test
    void readsSavedConnectionPasswordFromEnvironment() {
        workspace
                .runCli(
                        "connection",
                        "add",
                        "Main",
                        buildConnectionString(""),
                        "--schema",
                        "hers",
                        "--password-env",
                        "MAIN_PASSWORD")
                .assertSuccess();
        workspace.runCli("connection", "add", "main", buildConnectionString("")).assertExitCode(2, "--replace");
        assertThat(workspace.runCli("connection", "list").stdout()).contains("Main", "PostgreSQL", "hers");
        assertThat(workspace.dataDirectory.file("connections.json")).content().doesNotContain("s3cret");
        workspace.runCli("connection", "test", "Main").assertExitCode(3, "MAIN_PASSWORD, which is not set");

        ProcessBuilder testProcess =
                workspace.createProcessBuilder(List.of(), Main.class, "connection", "test", "Main");
        testProcess.environment().put("MAIN_PASSWORD", PASSWORD);
        TestWorkspace.Output output = workspace.runProcess(testProcess).assertSuccess();
        assertThat(output.stdout()).contains("PostgreSQL 1", "as ann, in the schema hers");
        assertThat(output.stderr()).isEmpty();

        workspace.runCli("connection", "remove", "Main").assertSuccess();
        workspace.runCli("history", "--db", "Main").assertExitCode(2, "or a saved connection");
    }

    @Test
    void reportsConnectionFailuresWithoutSecret() throws IOException {
        int closedPort;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }
        Map.of(
                        buildConnectionString("").replace(LocalPostgres.getHostAndPort(), "127.0.0.1:" + closedPort),
                        "Could not reach PostgreSQL",
                        "Server=127.0.0.1," + closedPort + ";User Id=ann;Password=s3cret;Connect Timeout=1",
                        "Could not reach SQL Server",
                        buildConnectionString("").replace("word'", "ward'"),
                        "did not accept the sign-in of ann",
                        buildConnectionString("Database=nowhere"),
                        "has no database nowhere",
                        buildConnectionString("Schema=nowhere"),
                        "has no schema nowhere",
                        buildConnectionString("sslmode=verify-full"),
                        "Could not verify the certificate")
                .forEach((connectionString, expectedMessage) -> assertThat(workspace
                                .runCli("connection", "test", connectionString)
                                .assertExitCode(3, expectedMessage)
                                .stderr())
                        .doesNotContain("s3cret"));
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "ID", "1"),
                        "--table",
                        "T",
                        "--db",
                        buildConnectionString("Schema=shown"))
                .assertExitCode(3, "denied permission to ann");
    }

    @Test
    void mergesFromConnectionStringWithPlaceholders() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,Name", "1,Ann", "2,Bo"), "--table", "People")
                .assertSuccess();
        List<String> mergeArguments = List.of(
                "merge",
                "--query",
                "SELECT 2 AS id, 'Bob' AS name UNION ALL SELECT 3, 'Cy'",
                "--into",
                "SourcePeople",
                "--key",
                "ID",
                "--json",
                "--from",
                "Host={Server};Database=postgres;Username=ann;Password={Secret}",
                "--param",
                "Server=" + LocalPostgres.getHostAndPort());
        Function<List<String>, TestWorkspace.Output> runMerge = extraArguments -> workspace.runCli(
                Stream.concat(mergeArguments.stream(), extraArguments.stream()).toArray());

        runMerge.apply(List.of()).assertExitCode(2, "no parameter fills");
        assertThat(runMerge.apply(List.of("--param", "Secret=" + PASSWORD, "--dry-run"))
                        .assertSuccess()
                        .parseJson()
                        .getLong("updated", 0))
                .isOne();
        assertThat(workspace.readRows("SourcePeople")).containsExactly("1|Ann", "2|Bo");
        assertThat(runMerge.apply(List.of("--param", "Secret=" + PASSWORD))
                        .assertSuccess()
                        .parseJson()
                        .getLong("inserted", 0))
                .isOne();
        assertThat(workspace.readRows("SourcePeople")).containsExactly("1|Ann", "2|Bob", "3|Cy");
        assertThat(workspace.runCli("history", "--json").stdout())
                .contains("Query on postgres on 127.0.0.1")
                .doesNotContain("s3cret", "Bob");
    }

    @Test
    void loadsNoServerLibraryForDuckDbImport() {
        TestWorkspace.Output output = workspace
                .runProcess(workspace.createProcessBuilder(
                        List.of("-verbose:class"),
                        Main.class,
                        "import",
                        workspace.writeFile("a.csv", "ID", "1"),
                        "--table",
                        "T"))
                .assertSuccess();
        assertThat(output.stdout().lines().map(line -> line.replaceFirst(" source: .*", "")))
                .anyMatch(line -> line.contains("org.duckdb."))
                .noneMatch(
                        line -> line.matches(
                                ".* (com\\.zaxxer|org\\.postgresql|com\\.microsoft|net\\.snowflake|org\\.slf4j|ch\\.qos|com\\.github\\.javakeyring)\\..*"));
    }
}
