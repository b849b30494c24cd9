package landfall.db.server;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.sql.DataSource;
import landfall.base.ShutdownHooks;
import org.jspecify.annotations.Nullable;

/// Pools the connections for one set of credentials and one database. Pools are shared across the process and close
/// idle connections after `IDLE_TIMEOUT`.
final class ConnectionPool {
    private static final int MAX_CONNECTIONS = 16;
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);
    private static final Map<List<Object>, ConnectionPool> POOLS = new ConcurrentHashMap<>();

    static {
        // Snowflake keeps an unclosed session, and its temporary stage, for hours.
        ShutdownHooks.addLast(ConnectionPool::closeAll);
    }

    private final ServerSettings settings;
    private final ServerDriver driver;
    private final Properties properties = new Properties();
    private final Queue<Connection> preopenedConnections = new ConcurrentLinkedQueue<>();
    private final HikariDataSource pool;

    private ConnectionPool(ServerSettings settings, String secret) {
        this.settings = settings;
        driver = settings.kind().createDriver();
        Map<String, String> mergedProperties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        mergedProperties.putAll(driver.buildProperties(settings, secret));
        mergedProperties.putAll(settings.options());
        mergedProperties.values().removeIf(String::isEmpty);
        properties.putAll(mergedProperties);
        HikariConfig config = new HikariConfig();
        config.setDataSource(new DriverDataSource());
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        config.setMinimumIdle(0);
        config.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        config.setInitializationFailTimeout(-1);
        pool = new HikariDataSource(config);
    }

    /// Closes all pools with a 3 s timeout, so that an unreachable server cannot block JVM shutdown.
    private static void closeAll() {
        CompletableFuture.runAsync(() -> POOLS.values().forEach(connectionPool -> connectionPool.pool.close()))
                .completeOnTimeout(null, 3, TimeUnit.SECONDS)
                .join();
    }

    static ConnectionPool of(ServerSettings settings, String secret) {
        return POOLS.computeIfAbsent(List.of(settings, secret), _ -> new ConnectionPool(settings, secret));
    }

    static int getPoolCount() {
        return POOLS.size();
    }

    Connection borrowConnection() throws SQLException {
        // Connect directly first. HikariCP would retry a wrong password until its timeout, which could lock the
        // account.
        if (pool.getHikariPoolMXBean().getIdleConnections() == 0 && preopenedConnections.isEmpty()) {
            try {
                preopenedConnections.add(openConnection());
            } catch (SQLException e) {
                closeIfUnused();
                throw e;
            }
        }
        return pool.getConnection();
    }

    /// Discards this pool and its secret after a failed connection attempt, unless a session still uses it.
    private void closeIfUnused() {
        if (pool.getHikariPoolMXBean().getTotalConnections() == 0
                && POOLS.values().remove(this)) {
            pool.close();
        }
    }

    /// Closes `connection` instead of reusing it, because it may still hold state from its last session.
    void evictConnection(Connection connection) {
        pool.evictConnection(connection);
    }

    private Connection openConnection() throws SQLException {
        Connection connection = driver.createJdbcDriver().connect(driver.buildUrl(settings), properties);
        if (connection == null) {
            throw new SQLException(
                    "The " + settings.kind() + " driver rejected the JDBC URL for host \"" + settings.host() + "\".",
                    "08001");
        }
        try (Statement statement = connection.createStatement()) {
            for (String initStatement : driver.getInitStatements(settings)) {
                statement.execute(initStatement);
            }
            return connection;
        } catch (SQLException e) {
            try (connection) {
                throw e;
            }
        }
    }

    /// Calls the configured driver directly, because `DriverManager` would load all four drivers.
    private final class DriverDataSource implements DataSource {
        @Override
        public Connection getConnection() throws SQLException {
            Connection preopenedConnection = preopenedConnections.poll();
            return preopenedConnection == null ? openConnection() : preopenedConnection;
        }

        @Override
        public Connection getConnection(String user, String password) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public @Nullable PrintWriter getLogWriter() {
            return null;
        }

        @Override
        public void setLogWriter(PrintWriter out) {}

        @Override
        public void setLoginTimeout(int seconds) {}

        @Override
        public int getLoginTimeout() {
            return 0;
        }

        @Override
        public Logger getParentLogger() throws SQLFeatureNotSupportedException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public <T> T unwrap(Class<T> type) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public boolean isWrapperFor(Class<?> type) {
            return false;
        }
    }
}
