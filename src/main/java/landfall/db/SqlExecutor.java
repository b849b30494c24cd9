package landfall.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import org.jspecify.annotations.Nullable;

/// Executes cancellable statements on one connection and translates each `SQLException` to a [LandfallException].
public final class SqlExecutor {
    @FunctionalInterface
    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    public interface RowConsumer {
        void accept(ResultSet row) throws SQLException;
    }

    /// Recovers the cause of a query failure that the driver reports without one.
    @FunctionalInterface
    public interface DiagnosticQuery {
        /// Returns a statement that fails like `query` but reports the cause; empty if `failure` already
        /// includes the cause.
        Optional<String> buildSql(String query, SQLException failure);
    }

    @FunctionalInterface
    private interface StatementCallback<T> {
        T apply(Statement statement, boolean hasResultSet) throws SQLException;
    }

    private static final int FETCH_SIZE = 5000;

    private final Connection connection;
    private final CancelSignal cancelSignal;
    private final Function<SQLException, LandfallException> exceptionTranslator;
    private final DiagnosticQuery diagnosticQuery;
    private boolean inTransaction;
    private boolean cancellable = true;

    public SqlExecutor(
            Connection connection,
            CancelSignal cancelSignal,
            Function<SQLException, LandfallException> exceptionTranslator) {
        this(connection, cancelSignal, exceptionTranslator, (_, _) -> Optional.empty());
    }

    public SqlExecutor(
            Connection connection,
            CancelSignal cancelSignal,
            Function<SQLException, LandfallException> exceptionTranslator,
            DiagnosticQuery diagnosticQuery) {
        this.diagnosticQuery = diagnosticQuery;
        this.connection = connection;
        this.cancelSignal = cancelSignal;
        this.exceptionTranslator = exceptionTranslator;
    }

    /// Executes `statement` and returns the number of affected rows; 0 if it reports no update count.
    public long execute(String statement, @Nullable Object... parameters) {
        return executeStatement(statement, parameters, 0, SqlExecutor::readLastUpdateCount);
    }

    /// Consumes all results and returns the last update count. A trigger's counts precede the statement's own, and
    /// an error can follow any of them.
    private static long readLastUpdateCount(Statement statement, boolean startsWithResultSet) throws SQLException {
        long lastUpdateCount = 0;
        for (boolean hasResultSet = startsWithResultSet; ; hasResultSet = statement.getMoreResults()) {
            if (!hasResultSet) {
                long updateCount = statement.getLargeUpdateCount();
                if (updateCount < 0) {
                    return lastUpdateCount;
                }
                lastUpdateCount = updateCount;
            }
        }
    }

    /// Executes `query` and passes the result set, positioned before its first row, to `reader`.
    public <T> T query(String query, RowMapper<T> reader, @Nullable Object... parameters) {
        return runWithDiagnostics(
                query, parameters, () -> executeStatement(query, parameters, 0, createResultSetCallback(reader)));
    }

    /// Like `query`, for a result of any size. Runs in a transaction, because some drivers stream only inside one.
    ///
    /// @param maxRows the row limit; 0 for no limit
    public <T> T streamQuery(String query, int maxRows, RowMapper<T> reader) {
        Object[] noParameters = {};
        return runWithDiagnostics(
                query,
                noParameters,
                () -> callInTransaction(
                        () -> executeStatement(query, noParameters, maxRows, createResultSetCallback(reader))));
    }

    private <T> T runWithDiagnostics(String query, @Nullable Object[] parameters, Supplier<T> queryAction) {
        try {
            return queryAction.get();
        } catch (LandfallException e) {
            // A failed transaction accepts no further statements.
            if (!inTransaction && e.getCause() instanceof SQLException failure) {
                diagnosticQuery.buildSql(query, failure).ifPresent(statement -> execute(statement, parameters));
            }
            throw e;
        }
    }

    private static <T> StatementCallback<T> createResultSetCallback(RowMapper<T> reader) {
        return (statement, startsWithResultSet) -> {
            // In a T-SQL batch, update counts can precede the result set.
            boolean hasResultSet = startsWithResultSet;
            while (!hasResultSet && statement.getLargeUpdateCount() >= 0) {
                hasResultSet = statement.getMoreResults();
            }
            try (ResultSet resultSet = statement.getResultSet()) {
                return reader.map(resultSet);
            }
        };
    }

    /// Executes `query` and calls `consumer` for each row.
    public void forEachRow(String query, RowConsumer consumer, @Nullable Object... parameters) {
        query(
                query,
                resultSet -> {
                    while (resultSet.next()) {
                        consumer.accept(resultSet);
                    }
                    return true;
                },
                parameters);
    }

    public <T> List<T> queryList(String query, RowMapper<T> mapper, @Nullable Object... parameters) {
        List<T> results = new ArrayList<>();
        forEachRow(query, row -> results.add(mapper.map(row)), parameters);
        return results;
    }

    /// Returns the first column of the first row; 0 if the value is NULL or there are no rows.
    public long queryLong(String query, @Nullable Object... parameters) {
        return queryList(query, row -> row.getLong(1), parameters).stream()
                .findFirst()
                .orElse(0L);
    }

    /// Returns every column of the current `row` as a string, or null for SQL NULL.
    public static List<@Nullable String> readStrings(ResultSet row) throws SQLException {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 1, columnCount = row.getMetaData().getColumnCount(); i <= columnCount; i++) {
            values.add(row.getString(i));
        }
        return values;
    }

    /// Runs `work` in a transaction and commits it, or rolls back if `work` throws. Joins the current transaction
    /// if one is open.
    public <T> T callInTransaction(Supplier<T> work) {
        if (inTransaction) {
            return work.get();
        }
        boolean committed = false;
        try {
            connection.setAutoCommit(false);
            inTransaction = true;
            T result = work.get();
            checkCancelled();
            connection.commit();
            committed = true;
            connection.setAutoCommit(true);
            return result;
        } catch (SQLException e) {
            throw translateException(e);
        } finally {
            inTransaction = false;
            // Also after an Error: the session's cleanup runs DDL, which on Snowflake commits an open transaction.
            if (!committed) {
                rollBack();
            }
        }
    }

    public boolean isInTransaction() {
        return inTransaction;
    }

    public void runInTransaction(Runnable work) {
        callInTransaction(() -> {
            work.run();
            return true;
        });
    }

    private void rollBack() {
        try {
            connection.rollback();
            connection.setAutoCommit(true);
        } catch (SQLException _) {
            // The connection is lost, so the database rolls back automatically.
        }
    }

    /// Makes this executor ignore `cancelSignal`, for statements that must always run, such as cleanup after a
    /// commit or recording a cancelled run.
    public void disableCancellation() {
        cancellable = false;
    }

    public void checkCancelled() {
        if (cancellable) {
            cancelSignal.check();
        }
    }

    /// Translates `failure` to a user-facing exception. If the run was cancelled, throws the cancellation exception
    /// instead.
    public LandfallException translateException(SQLException failure) {
        checkCancelled();
        return exceptionTranslator.apply(failure);
    }

    public Connection getConnection() {
        return connection;
    }

    private <T> T executeStatement(
            String sql, @Nullable Object[] parameters, int maxRows, StatementCallback<T> callback) {
        // Prepare only if there are parameters. In an unprepared statement `?` is not a parameter marker, and a SQL
        // Server temporary table outlives the statement.
        try (Statement statement =
                parameters.length == 0 ? connection.createStatement() : connection.prepareStatement(sql)) {
            statement.setFetchSize(FETCH_SIZE);
            if (maxRows > 0) {
                statement.setMaxRows(maxRows);
            }
            Runnable interrupter = () -> cancelStatement(statement);
            cancelSignal.addInterrupter(interrupter);
            try {
                checkCancelled();
                return callback.apply(
                        statement,
                        parameters.length == 0
                                ? statement.execute(sql)
                                : executePrepared((PreparedStatement) statement, parameters));
            } finally {
                cancelSignal.removeInterrupter(interrupter);
            }
        } catch (SQLException e) {
            throw translateException(e);
        }
    }

    private static boolean executePrepared(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i] == null) {
                statement.setNull(i + 1, Types.VARCHAR);
            } else {
                statement.setObject(i + 1, parameters[i]);
            }
        }
        return statement.execute();
    }

    private void cancelStatement(Statement statement) {
        try {
            if (cancellable) {
                statement.cancel();
            }
        } catch (SQLException _) {
            // The statement has already finished. The next statement checks cancelSignal.
        }
    }
}
