package landfall.cli;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import landfall.catalog.ConnectionStore;
import landfall.catalog.SystemKeychain;
import landfall.db.DatabaseAddress;
import picocli.CommandLine.Option;

/// The `--db` and `--param` options, which select the database of a command.
final class DatabaseOption {
    @Option(
            names = "--db",
            order = 1,
            paramLabel = "DATABASE",
            description =
                    "A saved connection, a .duckdb file, a JDBC URL or a connection string. Default: the embedded database.")
    String nameOrAddress = "";

    @Option(
            names = "--param",
            order = 1,
            paramLabel = "NAME=VALUE",
            description = "Fills {NAME} in a URL or connection string.")
    Map<String, String> parameters = new HashMap<>();

    DatabaseAddress resolveAddress(Cli cli) {
        return createConnectionStore(cli).resolve(nameOrAddress, parameters);
    }

    static ConnectionStore createConnectionStore(Cli cli) {
        return new ConnectionStore(cli.dataDirectory, new SystemKeychain(), prompt -> promptForSecret(cli, prompt));
    }

    /// Reads a secret from the console without echo. Returns empty if the terminal is not interactive or input has
    /// ended.
    static Optional<String> promptForSecret(Cli cli, String prompt) {
        return cli.terminal.interactive()
                ? Optional.ofNullable(System.console())
                        .map(console -> console.readPassword("%s: ", prompt))
                        .map(String::new)
                : Optional.empty();
    }
}
