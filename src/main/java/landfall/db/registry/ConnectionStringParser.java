package landfall.db.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Remedy;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerSettings;

/// Parses a JDBC URL or a `Server=…;Database=…` or `account=…;warehouse=…` connection string. Error messages never
/// include a setting's value, which may be a secret.
public final class ConnectionStringParser {
    private static final Pattern PAIR = Pattern.compile(
            "[\\s;]*([^=;]+?)\\s*=\\s*(\\{(?:[^}]|}})*+}|\"(?:[^\"]|\"\")*+\"|'(?:[^']|'')*+'|[^;]*?)\\s*(?:;[\\s;]*|$)");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([A-Za-z_]\\w*)}");
    /// Maps the folded option names that other tools use to the SQL Server driver's property names.
    private static final Map<String, String> SQL_SERVER_OPTION_NAMES = Map.of(
            "connecttimeout",
            "loginTimeout",
            "connectiontimeout",
            "loginTimeout",
            "applicationname",
            "applicationName",
            "trustservercertificate",
            "trustServerCertificate",
            "applicationintent",
            "applicationIntent");

    private final Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> pairs = new LinkedHashMap<>();
    private final ServerSettings settings;
    private final String secret;

    /// Parses `text`.
    ///
    /// @param parameters the values of the `{Name}` placeholders. Each is substituted as one literal value, even if
    ///     it contains separators.
    public ConnectionStringParser(String text, Map<String, String> parameters) {
        this.parameters.putAll(parameters);
        ServerKind kind = Stream.of(ServerKind.values())
                .filter(candidate -> text.startsWith(candidate.getUrlPrefix()))
                .findFirst()
                .orElse(null);
        if (kind != null) {
            parseUrl(kind, text.substring(kind.getUrlPrefix().length()));
        } else if (text.startsWith("jdbc:")) {
            throw LandfallException.usage(
                    "A JDBC URL must start with jdbc:sqlserver://, jdbc:snowflake://, jdbc:postgresql:// or jdbc:duckdb:.");
        } else {
            parsePairs(text, false);
            kind = hasSetting("account")
                    ? ServerKind.SNOWFLAKE
                    : hasSetting("host") ? ServerKind.POSTGRESQL : ServerKind.SQL_SERVER;
        }
        String host = removeSetting("host", "server", "servername", "datasource", "address")
                .replaceFirst("(?i)^tcp:", "")
                .replace(',', ':');
        String instance = removeSetting("instancename");
        String port = removeSetting("port", "portnumber");
        host = (host.isEmpty()
                        ? removeSetting("account")
                        : host.replaceFirst("(?i)^(\\.|\\(local\\))(?=$|[\\\\:])", "localhost"))
                + (instance.isEmpty() ? "" : "\\" + instance)
                + (port.isEmpty() ? "" : ":" + port);
        String database = removeSetting("database", "databasename", "db", "initialcatalog");
        String schema = removeSetting("schema", "currentschema");
        String user = removeSetting("user", "userid", "uid", "username");
        AuthenticationMethod authenticationMethod = parseAuthenticationMethod(kind);
        secret = removeSetting("password", "pwd", "token", "privatekeypwd", "privatekeyfilepwd");
        Map<String, String> options = new HashMap<>();
        boolean isSqlServer = kind == ServerKind.SQL_SERVER;
        pairs.forEach((name, value) -> options.put(
                MessageFormatter.normalizeName(name).equals("privatekeyfile")
                        ? ServerSettings.KEY_FILE_OPTION
                        : isSqlServer
                                ? SQL_SERVER_OPTION_NAMES.getOrDefault(MessageFormatter.normalizeName(name), name)
                                : name,
                value));
        settings = new ServerSettings(kind, host, database, schema, user, authenticationMethod, options);
    }

    /// Returns true if `text` is a connection string, and false if it is the name of a saved connection or a file.
    public static boolean isConnectionString(String text) {
        return text.startsWith("jdbc:")
                || text.matches("(?is)(.*;)?\\s*(server|data source|address|account|host)\\s*=.*");
    }

    public ServerSettings getSettings() {
        return settings;
    }

    /// Returns the password, token or passphrase in the connection string; empty if it has none.
    public Optional<String> getSecret() {
        return Optional.of(secret).filter(value -> !value.isEmpty());
    }

    private void parseUrl(ServerKind kind, String urlAfterPrefix) {
        String[] parts = urlAfterPrefix.split(kind.usesSemicolonsInUrl() ? ";" : "\\?", 2);
        String[] hostAndDatabase = parts[0].split("/", 2);
        pairs.put("host", substitutePlaceholders("host", hostAndDatabase[0]));
        if (hostAndDatabase.length > 1) {
            pairs.put("database", substitutePlaceholders("database", decodeUrlComponent(hostAndDatabase[1])));
        }
        if (parts.length > 1 && kind.usesSemicolonsInUrl()) {
            parsePairs(parts[1], true);
        } else if (parts.length > 1) {
            Pattern.compile("&")
                    .splitAsStream(parts[1])
                    .filter(pair -> !pair.isEmpty())
                    .map(pair -> pair.split("=", 2))
                    .forEach(pair -> {
                        if (pair.length < 2) {
                            throw createSyntaxException();
                        }
                        pairs.put(pair[0], substitutePlaceholders(pair[0], decodeUrlComponent(pair[1])));
                    });
        }
    }

    private static String decodeUrlComponent(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException _) {
            throw LandfallException.usage("In a JDBC URL, write a percent sign as %25.");
        }
    }

    private void parsePairs(String text, boolean isJdbcUrl) {
        Matcher pair = PAIR.matcher(text);
        for (int offset = 0; !text.substring(offset).isBlank(); offset = pair.end()) {
            if (!pair.region(offset, text.length()).lookingAt()) {
                throw createSyntaxException();
            }
            String value = pair.group(2);
            String unquotedValue = value.length() < 2 ? "" : value.substring(1, value.length() - 1);
            // Braces also quote a value, which a JDBC URL requires for a password that contains a semicolon.
            boolean isPlaceholder =
                    PLACEHOLDER.matcher(value).matches() && (!isJdbcUrl || parameters.containsKey(unquotedValue));
            boolean isQuoted = !isPlaceholder
                    && value.matches(isJdbcUrl ? "(?s)\\{([^}]|}})*+}" : "(?s)\\{([^}]|}})*+}|\".*\"|'.*'");
            String closingQuote = isQuoted ? value.substring(value.length() - 1) : "";
            pairs.put(
                    pair.group(1),
                    isQuoted
                            ? unquotedValue.replace(closingQuote + closingQuote, closingQuote)
                            : substitutePlaceholders(pair.group(1), value));
        }
    }

    private static LandfallException createSyntaxException() {
        return LandfallException.usage("Each setting of a connection must be written as name=value.");
    }

    private String substitutePlaceholders(String settingName, String value) {
        return PLACEHOLDER.matcher(value).replaceAll(match -> {
            String replacement = parameters.get(match.group(1));
            if (replacement == null) {
                throw LandfallException.usage("The connection's " + settingName + " has a placeholder"
                                + (ServerSettings.isSecret(settingName) ? "" : ", " + match.group() + ",")
                                + " that no parameter fills.")
                        .withRemedy(Remedy.Action.SET_CONNECTION_PARAMETER);
            }
            return Matcher.quoteReplacement(replacement);
        });
    }

    private boolean hasSetting(String foldedName) {
        return pairs.keySet().stream()
                .anyMatch(name -> MessageFormatter.normalizeName(name).equals(foldedName));
    }

    /// Removes every setting whose folded name is in `foldedNames`. Returns the last non-empty value, or the empty
    /// string if there is none.
    private String removeSetting(String... foldedNames) {
        String value = "";
        for (String name : List.copyOf(pairs.keySet())) {
            if (List.of(foldedNames).contains(MessageFormatter.normalizeName(name))) {
                String removedValue = requireNonNull(pairs.remove(name));
                value = removedValue.isEmpty() ? value : removedValue;
            }
        }
        return value;
    }

    private AuthenticationMethod parseAuthenticationMethod(ServerKind kind) {
        boolean integratedSecurity =
                removeSetting("integratedsecurity", "trustedconnection").matches("(?i)true|yes|sspi");
        if (pairs.entrySet()
                .removeIf(pair -> pair.getKey().equalsIgnoreCase("authenticationScheme")
                        && pair.getValue().equalsIgnoreCase("NTLM"))) {
            return AuthenticationMethod.NTLM;
        }
        String methodName = removeSetting("signin", "authentication", "authenticator");
        return switch (MessageFormatter.normalizeName(methodName)) {
            case "" ->
                integratedSecurity
                        ? AuthenticationMethod.WINDOWS
                        : hasSetting("privatekeyfile") ? AuthenticationMethod.KEY_PAIR : AuthenticationMethod.PASSWORD;
            case "sqlpassword", "snowflake" -> AuthenticationMethod.PASSWORD;
            case "activedirectoryinteractive" -> AuthenticationMethod.ENTRA;
            case "activedirectoryserviceprincipal" -> AuthenticationMethod.ENTRA_APP;
            case "snowflakejwt" -> AuthenticationMethod.KEY_PAIR;
            case "externalbrowser" -> AuthenticationMethod.BROWSER;
            case "programmaticaccesstoken" -> AuthenticationMethod.TOKEN;
            default ->
                Stream.of(AuthenticationMethod.values())
                        .filter(method -> method.toString().equalsIgnoreCase(methodName))
                        .findFirst()
                        .orElseGet(() -> {
                            // Pass any other authentication method through to the driver, with the secret as its
                            // password.
                            pairs.put(
                                    kind == ServerKind.SNOWFLAKE ? "authenticator" : "authentication",
                                    methodName.replace(" ", ""));
                            return AuthenticationMethod.PASSWORD;
                        });
        };
    }
}
