package landfall.ui.connections;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import landfall.base.LandfallException;
import landfall.catalog.SavedConnection;
import landfall.db.registry.ServerKind;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerSettings;

/// View model of the connection being edited.
final class ConnectionDraft {
    static final String WAREHOUSE = "warehouse";
    static final String ROLE = "role";
    private static final String TRUST_SERVER_CERTIFICATE = "trustServerCertificate";

    final ObjectProperty<ServerKind> kind = new SimpleObjectProperty<>(ServerKind.SQL_SERVER);
    final ObjectProperty<AuthenticationMethod> authenticationMethod =
            new SimpleObjectProperty<>(AuthenticationMethod.PASSWORD);
    final StringProperty name = new SimpleStringProperty("");
    final StringProperty host = new SimpleStringProperty("");
    final StringProperty database = new SimpleStringProperty("");
    final StringProperty schema = new SimpleStringProperty("");
    final StringProperty user = new SimpleStringProperty("");
    final StringProperty secret = new SimpleStringProperty("");
    final StringProperty secretVariable = new SimpleStringProperty("");
    final StringProperty warehouse = new SimpleStringProperty("");
    final StringProperty role = new SimpleStringProperty("");
    final StringProperty keyFile = new SimpleStringProperty("");
    final BooleanProperty trustServerCertificate = new SimpleBooleanProperty();
    /// One `name=value` pair per line.
    final StringProperty driverOptions = new SimpleStringProperty("");

    void clear() {
        Stream.of(name, host, database, schema, user, secret, secretVariable, warehouse, role, keyFile, driverOptions)
                .forEach(property -> property.set(""));
        trustServerCertificate.set(false);
        authenticationMethod.set(kind.get().getAuthenticationMethods().getFirst());
    }

    void loadConnection(SavedConnection connection) {
        loadSettings(connection.settings(), "");
        name.set(connection.name());
        secretVariable.set(connection.secretVariable());
    }

    void loadSettings(ServerSettings settings, String initialSecret) {
        Map<String, String> remainingOptions = new TreeMap<>(settings.options());
        kind.set((ServerKind) settings.kind());
        authenticationMethod.set(settings.authenticationMethod());
        host.set(settings.host());
        database.set(settings.database());
        schema.set(settings.schema());
        user.set(settings.user());
        secret.set(initialSecret);
        warehouse.set(requireNonNullElse(remainingOptions.remove(WAREHOUSE), ""));
        role.set(requireNonNullElse(remainingOptions.remove(ROLE), ""));
        keyFile.set(requireNonNullElse(remainingOptions.remove(ServerSettings.KEY_FILE_OPTION), ""));
        trustServerCertificate.set(Boolean.parseBoolean(remainingOptions.remove(TRUST_SERVER_CERTIFICATE)));
        driverOptions.set(remainingOptions.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(joining("\n")));
    }

    /// Builds the connection from the entered values. Throws [LandfallException] if a required value is missing or
    /// a driver option is malformed.
    SavedConnection toSavedConnection() {
        Map<String, String> allOptions = new HashMap<>();
        driverOptions
                .get()
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> line.split("=", 2))
                .forEach(nameAndValue -> {
                    if (nameAndValue.length < 2) {
                        throw LandfallException.usage("Write each driver option as name=value, on a line of its own.");
                    }
                    allOptions.put(nameAndValue[0].strip(), nameAndValue[1].strip());
                });
        if (kind.get() == ServerKind.SNOWFLAKE) {
            allOptions.put(WAREHOUSE, warehouse.get().strip());
            allOptions.put(ROLE, role.get().strip());
        }
        if (authenticationMethod.get() == AuthenticationMethod.KEY_PAIR) {
            if (keyFile.get().isBlank()) {
                throw LandfallException.usage("Choose the private key's file.");
            }
            allOptions.put(ServerSettings.KEY_FILE_OPTION, keyFile.get().strip());
        }
        if (kind.get() == ServerKind.SQL_SERVER && trustServerCertificate.get()) {
            allOptions.put(TRUST_SERVER_CERTIFICATE, "true");
        }
        allOptions.values().removeIf(String::isEmpty);
        ServerSettings settings = new ServerSettings(
                kind.get(),
                host.get().strip(),
                database.get().strip(),
                requireNonNullElse(schema.get(), "").strip(),
                user.get().strip(),
                authenticationMethod.get(),
                allOptions);
        if (name.get().isBlank()) {
            throw LandfallException.usage("Give the connection a name.");
        }
        return new SavedConnection(
                name.get().strip(), settings, secretVariable.get().strip());
    }

    /// Returns the entered secret, or an empty string if `authenticationMethod` uses none, even if one was entered
    /// for another method.
    String getEnteredSecret() {
        return authenticationMethod.get().getSecretLabel().isEmpty() ? "" : secret.get();
    }
}
