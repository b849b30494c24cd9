package landfall.db.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;

/// The connection settings of a server database, excluding the secret.
///
/// @param host the host name, with an optional port or instance; for Snowflake, the account identifier is also accepted
/// @param schema the schema of Landfall's tables; empty for the user's default schema
/// @param options additional JDBC driver properties, keyed by the driver's property names
public record ServerSettings(
        ServerType kind,
        String host,
        String database,
        String schema,
        String user,
        AuthenticationMethod authenticationMethod,
        Map<String, String> options) {
    public static final String KEY_FILE_OPTION = "private_key_file";

    public ServerSettings {
        options = Collections.unmodifiableMap(new TreeMap<>(options));
        // Reject a password before an @, or a setting after a separator, which would be saved and displayed as part of
        // host.
        if (!host.matches("[\\w.:,\\[\\]\\\\$-]+")) {
            throw LandfallException.usage(
                    host.isEmpty()
                            ? "Give the " + kind.getHostLabel() + "."
                            : "The server must be a host name or address, optionally with a port or an instance name.");
        }
        if (!kind.getAuthenticationMethods().contains(authenticationMethod)) {
            throw LandfallException.usage(
                    kind + " does not support the authentication method " + authenticationMethod + ". It supports "
                            + MessageFormatter.formatList(kind.getAuthenticationMethods().stream()
                                    .map(AuthenticationMethod::toString)
                                    .toList())
                            + ".");
        }
    }

    /// Returns true if the driver `property` holds a secret, which must not be saved or displayed.
    public static boolean isSecret(String property) {
        return property.matches("(?i).*(password|pwd|secret|token|passcode|private_?key(_base64)?)");
    }

    public ServerSettings withSchema(String schemaName) {
        return new ServerSettings(kind, host, database, schemaName, user, authenticationMethod, options);
    }

    public ServerSettings withAuthenticationMethod(AuthenticationMethod method) {
        return new ServerSettings(kind, host, database, schema, user, method, options);
    }

    public boolean needsSecret() {
        if (authenticationMethod != AuthenticationMethod.KEY_PAIR) {
            return !authenticationMethod.getSecretLabel().isEmpty();
        }
        String keyFile = options.get(KEY_FILE_OPTION);
        try {
            return keyFile != null && new String(Files.readAllBytes(Path.of(keyFile)), UTF_8).contains("ENCRYPTED");
        } catch (IOException e) {
            throw LandfallException.failed("Could not read the private key " + keyFile, e);
        }
    }

    /// Returns the database and host for display, such as `Claims on db1:1433`; only the host if `database` is
    /// empty.
    public String formatLocation() {
        return database.isEmpty() ? host : database + " on " + host;
    }

    /// Returns a JDBC URL, without secrets, that `ConnectionStringParser` can parse.
    @Override
    public String toString() {
        Map<String, String> pairs = new LinkedHashMap<>();
        pairs.put("database", database);
        pairs.put("schema", schema);
        pairs.put("user", user);
        pairs.put(
                "signIn", authenticationMethod == AuthenticationMethod.PASSWORD ? "" : authenticationMethod.toString());
        pairs.putAll(options);
        pairs.entrySet().removeIf(pair -> pair.getValue().isEmpty() || isSecret(pair.getKey()));
        boolean usesSemicolons = kind.usesSemicolonsInUrl();
        return kind.getUrlPrefix()
                + host
                + (usesSemicolons ? ";" : "/?")
                + pairs.entrySet().stream()
                        .map(pair -> pair.getKey() + "="
                                + (usesSemicolons
                                        ? quoteWithBraces(pair.getValue())
                                        : URLEncoder.encode(pair.getValue(), UTF_8)))
                        .collect(joining(usesSemicolons ? ";" : "&"));
    }

    private static String quoteWithBraces(String value) {
        return value.matches("[^;={}'\"]*") ? value : "{" + value.replace("}", "}}") + "}";
    }
}
