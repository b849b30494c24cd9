package landfall.db.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.server.ServerSession;

/// Opens additional connections for one operation, because the server uses one core per connection and writing rows is
/// CPU-bound. They see only committed data, so none are opened inside a transaction.
final class ParallelConnections implements AutoCloseable {
    private static final int MAX_CONNECTIONS = Math.min(4, ParallelTasks.THREAD_COUNT);

    private final ServerSession mainSession;
    private final List<ServerSession> additionalSessions = new ArrayList<>();
    private boolean exhausted;

    ParallelConnections(ServerSession mainSession) {
        this.mainSession = mainSession;
        exhausted = mainSession.getSqlExecutor().isInTransaction();
    }

    /// Opens an additional connection. Returns empty inside a transaction, at `MAX_CONNECTIONS`, or if the server
    /// refuses it; the operation then runs on fewer connections.
    synchronized Optional<SqlExecutor> tryOpenConnection() {
        if (exhausted || additionalSessions.size() + 1 >= MAX_CONNECTIONS) {
            return Optional.empty();
        }
        try {
            ServerSession session = mainSession.openParallelSession();
            additionalSessions.add(session);
            // This connection could queue behind a session that waits for mainSession: a deadlock that the server
            // cannot detect.
            session.getSqlExecutor().execute("SET lock_timeout = '3s'");
            return Optional.of(session.getSqlExecutor());
        } catch (LandfallException _) {
            exhausted = true;
            return Optional.empty();
        }
    }

    /// Executes `statement` in parallel, on one range of the pages of `table` per connection. Returns the total
    /// number of affected rows.
    ///
    /// @param statement a statement that reads `table` under the alias `i` and to which a `WHERE` clause can be
    ///     appended
    long executeByPageRange(String statement, Table table) {
        List<SqlExecutor> executors = new ArrayList<>(List.of(mainSession.getSqlExecutor()));
        for (Optional<SqlExecutor> executor = tryOpenConnection();
                executor.isPresent();
                executor = tryOpenConnection()) {
            executors.add(executor.get());
        }
        long pageCount = mainSession
                .getSqlExecutor()
                .queryLong(
                        "SELECT pg_relation_size(CAST(? AS regclass)) / CAST(current_setting('block_size') AS int)",
                        table.ref());
        long pagesPerConnection = pageCount / executors.size() + 1;
        List<Callable<Long>> tasks = new ArrayList<>();
        for (SqlExecutor executor : executors) {
            long firstPage = tasks.size() * pagesPerConnection;
            tasks.add(() -> executor.execute(statement + " WHERE i.ctid >= '(" + firstPage + ",0)' AND i.ctid < '("
                    + (firstPage + pagesPerConnection) + ",0)'"));
        }
        return ParallelTasks.invokeAll(tasks).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public synchronized void close() {
        additionalSessions.forEach(
                session -> session.close(() -> session.getSqlExecutor().execute("RESET lock_timeout")));
    }
}
