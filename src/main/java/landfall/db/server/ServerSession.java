package landfall.db.server;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import landfall.base.LandfallException;
import landfall.base.ProgressMonitor;
import landfall.db.SqlExecutor;

/// Holds one connection borrowed from a [ConnectionPool].
public final class ServerSession {
    private final ServerSettings settings;
    private final String secret;
    private final ProgressMonitor monitor;
    private final ConnectionPool pool;
    private final SqlExecutor sql;

    ServerSession(ServerSettings settings, String secret, ProgressMonitor monitor) {
        this.settings = settings;
        this.secret = secret;
        this.monitor = monitor;
        pool = ConnectionPool.of(settings, secret);
        try {
            sql = new SqlExecutor(pool.borrowConnection(), monitor.cancelSignal(), e -> translateException(e, false));
        } catch (SQLException e) {
            throw translateException(
                    e instanceof SQLTransientConnectionException && e.getCause() instanceof SQLException cause
                            ? cause
                            : e,
                    true);
        }
    }

    public SqlExecutor getSqlExecutor() {
        return sql;
    }

    public ProgressMonitor getMonitor() {
        return monitor;
    }

    public ServerSettings getSettings() {
        return settings;
    }

    /// Opens a second session for work that must not be cancelled with this session or join its transaction.
    public ServerSession openIndependentSession() {
        return new ServerSession(settings, secret, ProgressMonitor.createSilent());
    }

    /// Opens a second session that shares this session's cancel signal.
    public ServerSession openParallelSession() {
        return new ServerSession(settings, secret, monitor);
    }

    /// Runs `cleanup` and returns the connection to the pool. If that fails, evicts the connection, which makes the
    /// server release the session's resources.
    public void close(Runnable cleanup) {
        sql.disableCancellation();
        try {
            cleanup.run();
            sql.getConnection().close();
        } catch (LandfallException | SQLException _) {
            pool.evictConnection(sql.getConnection());
        }
    }

    /// Translates `failure` to a user-facing exception with secrets redacted. `failure` is not attached as the
    /// cause, because its message can contain credentials.
    private LandfallException translateException(SQLException failure, boolean connecting) {
        String driverMessage = String.valueOf(failure.getMessage());
        List<String> secrets = new ArrayList<>(List.of(secret));
        settings.options().forEach((name, value) -> secrets.add(ServerSettings.isSecret(name) ? value : ""));
        for (String secretValue : secrets) {
            driverMessage = secretValue.isEmpty()
                    ? driverMessage
                    : driverMessage.replaceAll("(?<!\\w)" + Pattern.quote(secretValue) + "(?!\\w)", "***");
        }
        // Snowflake reports the reason on the second line. PostgreSQL indents its detail lines, which contain data
        // values.
        driverMessage = driverMessage
                .lines()
                .takeWhile(line -> !line.startsWith("  "))
                .limit(2)
                .collect(joining(" "));
        ServerErrorKind errorKind = ServerErrorKind.of(settings.kind().createDriver(), failure, connecting);
        return LandfallException.failed(
                errorKind.formatMessage(settings, driverMessage.replaceFirst("\\s*ClientConnectionId:.*", ""))
                        + (errorKind == ServerErrorKind.AUTHENTICATION
                                        && secret.isEmpty()
                                        && settings.authenticationMethod() != AuthenticationMethod.KEY_PAIR
                                        && settings.needsSecret()
                                ? "\nNo "
                                        + settings.authenticationMethod()
                                                .getSecretLabel()
                                                .toLowerCase(Locale.ROOT)
                                        + " was given. Commands read it from the environment variable "
                                        + ServerAddress.SECRET_VARIABLE + "."
                                : ""));
    }
}
