package landfall.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.ConnectionStore;
import landfall.catalog.SavedConnection;
import landfall.db.registry.ConnectionStringParser;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerAddress;
import landfall.db.server.ServerSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Saves, lists, tests and removes connections to servers.",
        subcommands = {
            ConnectionCommand.AddCommand.class,
            ConnectionCommand.ListCommand.class,
            ConnectionCommand.TestCommand.class,
            ConnectionCommand.RemoveCommand.class
        },
        footer = {
            ConnectionCommand.AddCommand.EXAMPLE,
            "  landfall connection test Warehouse",
            "  landfall import claims.csv --table Claims --db Warehouse"
        })
final class ConnectionCommand implements CliCommand {
    @Override
    public int run(Cli cli) {
        throw LandfallException.usage("Say what to do: add, list, test or remove. See landfall connection --help.");
    }

    @Command(
            name = "add",
            description = "Saves a connection. Its password goes to the system keychain, never into a file.",
            footer = {AddCommand.EXAMPLE, "  landfall connection add Lake \"jdbc:postgresql://db2/claims?user=ann\""})
    static final class AddCommand implements CliCommand {
        static final String EXAMPLE = "  landfall connection add Warehouse \"Server=db1;Database=Claims;User Id=ann\"";

        @Parameters(index = "0", paramLabel = "NAME", description = "The name that the connection is saved under.")
        String name = "";

        @Parameters(
                index = "1",
                paramLabel = "ADDRESS",
                description = "A JDBC URL, Server=…;Database=… or account=…;warehouse=….")
        String address = "";

        @Option(
                names = "--schema",
                paramLabel = "SCHEMA",
                description = "Where Landfall's tables go. Default: the user's own.")
        @Nullable String schema;

        @Option(
                names = "--sign-in",
                paramLabel = "WAY",
                converter = EnumConverter.AuthenticationConverter.class,
                description = "One of ${COMPLETION-CANDIDATES}. Default: what the address says.")
        @Nullable AuthenticationMethod authenticationMethod;

        @Option(
                names = "--password-env",
                paramLabel = "VARIABLE",
                description = "Take the password or token from this environment variable each time.")
        String passwordVariable = "";

        @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Fills {NAME} in the address.")
        Map<String, String> parameters = new HashMap<>();

        @Option(names = "--replace", description = "Replace the connection of that name.")
        boolean replace;

        @Override
        public int run(Cli cli) {
            ConnectionStringParser parser = new ConnectionStringParser(address, parameters);
            ServerSettings settings = parser.getSettings()
                    .withSchema(requireNonNullElse(schema, parser.getSettings().schema()))
                    .withAuthenticationMethod(requireNonNullElse(
                            authenticationMethod, parser.getSettings().authenticationMethod()));
            SavedConnection connection = new SavedConnection(name, settings, passwordVariable);
            ConnectionStore connections = DatabaseOption.createConnectionStore(cli);
            if (!replace && connections.find(name).isPresent()) {
                throw LandfallException.usage(
                        "A connection is already saved as " + name + ". Choose another name, or add --replace.");
            }
            boolean needsSecret = passwordVariable.isEmpty() && settings.needsSecret();
            String secret = needsSecret
                    ? parser.getSecret()
                            .or(() -> DatabaseOption.promptForSecret(
                                    cli,
                                    settings.authenticationMethod().getSecretLabel()
                                            + " (empty to be asked each time)"))
                            .orElse("")
                    : "";
            boolean secretSaved = connections.save(connection, secret);
            if (needsSecret && (!secretSaved || secret.isEmpty())) {
                cli.terminal.printNotices(List.of(Notice.of(
                        (secretSaved ? "No secret was given" : "There is no keychain here, so the secret is not saved")
                                + ". It is asked for each time, unless " + ServerAddress.SECRET_VARIABLE
                                + " has it (or see --password-env).")));
            }
            cli.terminal.print("Saved " + name + ": " + settings.kind() + ", " + settings.formatLocation() + ".");
            return 0;
        }
    }

    @Command(name = "list", description = "Lists the saved connections.", footer = "  landfall connection list")
    static final class ListCommand extends JsonCommand {
        @Override
        public int run(Cli cli) {
            List<SavedConnection> connections =
                    DatabaseOption.createConnectionStore(cli).listConnections();
            if (jsonOutput) {
                connections.forEach(connection -> cli.terminal.print(connection.toJson()));
            } else if (connections.isEmpty()) {
                cli.terminal.printDiagnostic("No connections are saved. Add one with landfall connection add.");
            } else {
                cli.terminal.printTable(
                        List.of("Name", "Kind", "Database", "Schema", "User", "Sign-in"),
                        connections.stream().map(ListCommand::formatRow));
            }
            return 0;
        }

        private static List<String> formatRow(SavedConnection connection) {
            ServerSettings settings = connection.settings();
            return List.of(
                    connection.name(),
                    settings.kind().toString(),
                    settings.formatLocation(),
                    settings.schema(),
                    settings.user(),
                    settings.authenticationMethod().toString());
        }
    }

    @Command(
            name = "test",
            description = "Signs in and runs a SELECT.",
            footer = "  landfall connection test Warehouse")
    static final class TestCommand extends JsonCommand {
        @Parameters(paramLabel = "CONNECTION", description = "A saved connection, a JDBC URL or a connection string.")
        String nameOrAddress = "";

        @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Fills {NAME} in the address.")
        Map<String, String> parameters = new HashMap<>();

        @Override
        public int run(Cli cli) {
            if (!(DatabaseOption.createConnectionStore(cli).resolve(nameOrAddress, parameters)
                    instanceof ServerAddress server)) {
                throw LandfallException.usage("CONNECTION names a DuckDB file. Only server connections can be tested.");
            }
            ServerAddress.ServerInfo serverInfo =
                    server.testConnection(new ProgressMonitor(ProgressListener.NONE, cli.cancelSignal));
            cli.terminal.print(
                    jsonOutput
                            ? new Json()
                                    .put("version", serverInfo.version())
                                    .put("user", serverInfo.user())
                                    .put("schema", serverInfo.schema())
                                    .put("schemas", serverInfo.schemas())
                                    .toCompactString()
                            : serverInfo.formatSummary());
            return 0;
        }
    }

    @Command(
            name = "remove",
            description = "Removes a saved connection, and its password from the keychain.",
            footer = "  landfall connection remove Warehouse")
    static final class RemoveCommand implements CliCommand {
        @Parameters(paramLabel = "NAME", description = "The name that the connection is saved under.")
        String name = "";

        @Override
        public int run(Cli cli) {
            DatabaseOption.createConnectionStore(cli).remove(name);
            cli.terminal.print("Removed " + name + ".");
            return 0;
        }
    }
}
