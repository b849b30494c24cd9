package landfall.db.snowflake;

import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import landfall.db.Database;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerDriver;
import landfall.db.server.ServerErrorKind;
import landfall.db.server.ServerSession;
import landfall.db.server.ServerSettings;

/// Connects to Snowflake.
public final class SnowflakeDriver implements ServerDriver {
    /// Disabled because the driver logs statements and their values. A logger keeps its level only while it is
    /// strongly referenced.
    private static final java.util.logging.Logger DRIVER_LOGGER = java.util.logging.Logger.getLogger("net.snowflake");

    @Override
    public Driver createJdbcDriver() {
        DRIVER_LOGGER.setLevel(java.util.logging.Level.OFF);
        return new net.snowflake.client.api.driver.SnowflakeDriver();
    }

    @Override
    public String buildUrl(ServerSettings settings) {
        boolean isFullHostName = settings.host().matches("(?i).*(\\.snowflakecomputing\\.\\w+|:\\d+)");
        return settings.kind().getUrlPrefix() + settings.host() + (isFullHostName ? "" : ".snowflakecomputing.com")
                + "/";
    }

    @Override
    public Map<String, String> buildProperties(ServerSettings settings, String secret) {
        // By default the driver probes cloud metadata endpoints to detect its platform, and sends telemetry.
        Map<String, String> properties = new HashMap<>(Map.of(
                "disablePlatformDetection",
                "true",
                "CLIENT_TELEMETRY_ENABLED",
                "false",
                "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED",
                "false",
                "db",
                settings.database(),
                "schema",
                settings.schema(),
                "user",
                settings.user(),
                "application",
                "Landfall",
                "loginTimeout",
                settings.authenticationMethod() == AuthenticationMethod.BROWSER ? "120" : "30",
                "CLIENT_MEMORY_LIMIT",
                "256"));
        properties.putAll(
                switch (settings.authenticationMethod()) {
                    case KEY_PAIR -> Map.of("authenticator", "snowflake_jwt", "private_key_pwd", secret);
                    case BROWSER -> Map.of("authenticator", "externalbrowser");
                    case TOKEN -> Map.of("authenticator", "programmatic_access_token", "token", secret);
                    case OAUTH -> Map.of("authenticator", "oauth", "token", secret);
                    default -> Map.of("password", secret);
                });
        return properties;
    }

    @Override
    public List<String> getInitStatements(ServerSettings settings) {
        return List.of(
                "ALTER SESSION SET AUTOCOMMIT = TRUE, TIMEZONE = 'UTC', QUOTED_IDENTIFIERS_IGNORE_CASE = FALSE, TIMESTAMP_INPUT_FORMAT = 'AUTO', DATE_INPUT_FORMAT = 'AUTO', TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF'");
    }

    @Override
    public Optional<ServerErrorKind> classifyError(SQLException failure) {
        // The driver reports every authentication failure with SQL state 08001, which otherwise means an unreachable
        // host.
        boolean isAuthenticationFailure = failure.getErrorCode() >= 390_000 && "08001".equals(failure.getSQLState());
        return Optional.ofNullable(
                switch (failure.getErrorCode()) {
                    case 200_011, 200_012, 390_100, 390_101, 390_102, 390_144, 390_303, 390_318, 394_400 ->
                        ServerErrorKind.AUTHENTICATION;
                    case 200_015, 390_111, 390_112, 390_114 -> ServerErrorKind.HOST_UNREACHABLE;
                    case 90_105 -> ServerErrorKind.DATABASE_NOT_FOUND;
                    case 3001, 390_186, 390_189, 390_201 -> ServerErrorKind.PERMISSION_DENIED;
                    default -> isAuthenticationFailure ? ServerErrorKind.AUTHENTICATION : null;
                });
    }

    @Override
    public String getCertificateAdvice() {
        return "Check the account name. If a proxy inspects TLS traffic, exempt Snowflake's hosts from inspection.";
    }

    @Override
    public String getSessionInfoQuery() {
        return "SELECT CURRENT_VERSION(), CURRENT_USER(), CURRENT_SCHEMA()";
    }

    @Override
    public Database openDatabase(ServerSession session) {
        return new Snowflake(session);
    }
}
