package landfall.catalog;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import landfall.base.DataFolder;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.DatabaseAddress;
import landfall.db.duckdb.DuckDbFile;
import landfall.db.registry.ConnectionStringParser;
import landfall.db.server.ServerAddress;
import landfall.db.server.ServerSettings;
import landfall.storage.SettingsFile;

/// Stores the user's saved connections, and resolves a connection name, file path, JDBC URL or connection string to a
/// [DatabaseAddress].
public final class ConnectionStore {
    private static final String DUCKDB_URL_PREFIX = "jdbc:duckdb:";

    /// Prompts the user for a secret that is not stored. Called on the thread that opens the database.
    @FunctionalInterface
    public interface SecretPrompt {
        SecretPrompt NONE = _ -> Optional.empty();

        /// Returns the secret that the user entered, or empty if there is none.
        ///
        /// @param question the prompt text, such as "Password for ann on Warehouse"
        Optional<String> requestSecret(String question);
    }

    private final DataFolder dataDirectory;
    private final Keychain keychain;
    private final SecretPrompt prompt;

    public ConnectionStore(DataFolder dataDirectory) {
        this(dataDirectory, new SystemKeychain(), SecretPrompt.NONE);
    }

    public ConnectionStore(DataFolder dataDirectory, Keychain keychain, SecretPrompt prompt) {
        this.dataDirectory = dataDirectory;
        this.keychain = keychain;
        this.prompt = prompt;
    }

    public DatabaseAddress getEmbeddedAddress() {
        return DuckDbFile.embeddedIn(dataDirectory);
    }

    /// Resolves `name` to a database address.
    ///
    /// @param name a saved connection, a .duckdb file, a JDBC URL or a connection string; empty for the embedded
    ///     database
    public DatabaseAddress resolve(String name) {
        return resolve(name, Map.of());
    }

    /// Resolves `name` to a database address, substituting `parameters`.
    ///
    /// @param parameters values for the `{Name}` placeholders in a URL or connection string
    public DatabaseAddress resolve(String name, Map<String, String> parameters) {
        if (name.isEmpty() || name.equalsIgnoreCase("embedded")) {
            return getEmbeddedAddress();
        }
        if (name.startsWith(DUCKDB_URL_PREFIX)) {
            String file = name.substring(DUCKDB_URL_PREFIX.length());
            if (file.isEmpty() || file.contains(":memory:")) {
                throw LandfallException.usage(MessageFormatter.quote(name) + " is not a .duckdb file.");
            }
            return DuckDbFile.of(Path.of(file));
        }
        if (ConnectionStringParser.isConnectionString(name)) {
            ConnectionStringParser parser = new ConnectionStringParser(name, parameters);
            return new ServerAddress(
                    "",
                    parser.getSettings(),
                    () -> parser.getSecret()
                            .or(() -> resolveUnstoredSecret(
                                    parser.getSettings(), parser.getSettings().formatLocation())));
        }
        return name.matches("(?i)(?!.*://).*\\.(duckdb|ddb|db)")
                ? DuckDbFile.of(Path.of(name))
                : createAddress(
                        requireConnection(
                                name, "a .duckdb file, a JDBC URL, a connection string or a saved connection"),
                        "");
    }

    /// Returns the address of `connection`.
    ///
    /// @param secretOverride a secret to use instead of the stored one; empty for no override
    public ServerAddress createAddress(SavedConnection connection, String secretOverride) {
        return new ServerAddress(
                connection.name(),
                connection.settings(),
                () -> secretOverride.isEmpty() ? resolveSecret(connection) : Optional.of(secretOverride));
    }

    private Optional<String> resolveSecret(SavedConnection connection) {
        String variable = connection.secretVariable();
        if (variable.isEmpty()) {
            return keychain.findSecret(connection.getKeychainAccount())
                    .or(() -> resolveUnstoredSecret(connection.settings(), connection.name()));
        }
        return Optional.of(Optional.ofNullable(System.getenv(variable))
                .orElseThrow(() -> LandfallException.failed("The connection " + connection.name()
                        + " reads its secret from the environment variable " + variable + ", which is not set.")));
    }

    private Optional<String> resolveUnstoredSecret(ServerSettings settings, String label) {
        return Optional.ofNullable(System.getenv(ServerAddress.SECRET_VARIABLE))
                .or(() -> prompt.requestSecret(settings.authenticationMethod().getSecretLabel() + " for "
                        + (settings.user().isEmpty() ? "" : settings.user() + " on ") + label));
    }

    public List<String> listNames() {
        return listConnections().stream().map(SavedConnection::name).toList();
    }

    /// Returns the saved connections, sorted by name.
    public List<SavedConnection> listConnections() {
        return getSettingsFile()
                .read(json -> json.getObjectList("connections").stream()
                        .map(SavedConnection::of)
                        .toList());
    }

    public Optional<SavedConnection> find(String name) {
        return listConnections().stream()
                .filter(saved -> saved.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public SavedConnection requireConnection(String name) {
        return requireConnection(name, "a saved connection");
    }

    private SavedConnection requireConnection(String name, String expected) {
        // `name` may be a mistyped URL that contains a password, so it is not echoed if it contains `=` or `@`.
        return find(name)
                .orElseThrow(() ->
                        LandfallException.usage((name.matches("(?s).*[=@].*") ? "That" : MessageFormatter.quote(name))
                                + " is not " + expected + "."
                                + (listNames().isEmpty()
                                        ? ""
                                        : " The saved connections are " + MessageFormatter.formatList(listNames())
                                                + ".")));
    }

    /// Adds `connection`, replacing any connection with the same name.
    ///
    /// @param secret the secret to store in the keychain; empty to keep the stored secret
    /// @return false if no keychain is available for `secret`; the user is then prompted on each connection
    public boolean save(SavedConnection connection, String secret) {
        Optional<SavedConnection> existing = find(connection.name());
        writeConnections(Stream.concat(streamAllExcept(connection.name()), Stream.of(connection)));
        existing.filter(previous -> !previous.getKeychainAccount().equals(connection.getKeychainAccount())
                        || !connection.secretVariable().isEmpty())
                .ifPresent(this::deleteSecret);
        return secret.isEmpty()
                || !connection.secretVariable().isEmpty()
                || keychain.storeSecret(connection.getKeychainAccount(), secret);
    }

    public void remove(String name) {
        SavedConnection existing = requireConnection(name);
        writeConnections(streamAllExcept(name));
        deleteSecret(existing);
    }

    private void deleteSecret(SavedConnection connection) {
        if (connection.secretVariable().isEmpty()
                && !connection
                        .settings()
                        .authenticationMethod()
                        .getSecretLabel()
                        .isEmpty()) {
            keychain.deleteSecret(connection.getKeychainAccount());
        }
    }

    private Stream<SavedConnection> streamAllExcept(String name) {
        return listConnections().stream().filter(saved -> !saved.name().equalsIgnoreCase(name));
    }

    private void writeConnections(Stream<SavedConnection> connections) {
        getSettingsFile()
                .write(new Json()
                        .put(
                                "connections",
                                connections
                                        .sorted(Comparator.comparing(
                                                SavedConnection::name, String.CASE_INSENSITIVE_ORDER))
                                        .map(SavedConnection::toJson)
                                        .toList()));
    }

    private SettingsFile getSettingsFile() {
        return new SettingsFile(dataDirectory.file("connections.json"));
    }
}
