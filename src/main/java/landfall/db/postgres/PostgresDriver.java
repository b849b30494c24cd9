package landfall.db.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import landfall.db.Database;
import landfall.db.server.ServerDatabase;
import landfall.db.server.ServerDriver;
import landfall.db.server.ServerErrorKind;
import landfall.db.server.ServerSession;
import landfall.db.server.ServerSettings;

/// Connects to PostgreSQL.
public final class PostgresDriver implements ServerDriver {
    @Override
    public Driver createJdbcDriver() {
        // Load by reflection: the driver's package has annotations that are not on the class path, which causes
        // compiler warnings.
        try {
            return Class.forName("org.postgresql.Driver")
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String buildUrl(ServerSettings settings) {
        return settings.kind().getUrlPrefix() + settings.host() + "/" + URLEncoder.encode(settings.database(), UTF_8);
    }

    @Override
    public Map<String, String> buildProperties(ServerSettings settings, String secret) {
        // The driver's default sslmode does not verify the certificate, which is safe only for loopback connections.
        boolean isLoopback = settings.host().matches("(?i)(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?");
        String sslMode = settings.options()
                .getOrDefault(
                        "sslmode", isLoopback && !settings.options().containsKey("ssl") ? "prefer" : "verify-full");
        boolean usesJavaTrustStore =
                sslMode.startsWith("verify") && !settings.options().containsKey("sslrootcert");
        return Map.of(
                "user",
                settings.user(),
                "password",
                secret,
                "sslmode",
                sslMode,
                "sslfactory",
                usesJavaTrustStore ? "org.postgresql.ssl.DefaultJavaSSLFactory" : "",
                "ApplicationName",
                ServerDatabase.getApplicationName(),
                "tcpKeepAlive",
                "true");
    }

    @Override
    public List<String> getInitStatements(ServerSettings settings) {
        // With the default work_mem, a merge's joins spill to disk. JIT compilation costs more than it saves, and a low
        // statistics target is enough to plan them.
        return List.of(
                "SET TimeZone = 'UTC'; SET work_mem = '256MB'; SET maintenance_work_mem = '256MB'; SET jit = off; SET default_statistics_target = 10");
    }

    @Override
    public Optional<ServerErrorKind> classifyError(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return Optional.ofNullable(
                switch (String.valueOf(failure.getSQLState())) {
                    case "28P01", "28000" -> ServerErrorKind.AUTHENTICATION;
                    case "08004", "08006" ->
                        message.matches("(?s).*(SSL|hostname).*")
                                ? ServerErrorKind.CERTIFICATE
                                : message.contains("password") ? ServerErrorKind.AUTHENTICATION : null;
                    case "3D000" -> ServerErrorKind.DATABASE_NOT_FOUND;
                    case "42501" -> ServerErrorKind.PERMISSION_DENIED;
                    case "57P01", "57P02", "57P03" -> ServerErrorKind.HOST_UNREACHABLE;
                    default -> null;
                });
    }

    @Override
    public String getCertificateAdvice() {
        return "Use the host name in the certificate, and specify the CA certificate file with sslrootcert=FILE. A server without TLS needs sslmode=disable.";
    }

    @Override
    public String getSessionInfoQuery() {
        return "SELECT split_part(current_setting('server_version'), ' ', 1), current_user, current_schema()";
    }

    @Override
    public Database openDatabase(ServerSession session) {
        return new Postgres(session);
    }
}
