package landfall.db;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import landfall.base.LandfallException;
import landfall.spec.ColumnSpec;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// An open database session. Not thread-safe: use it from one thread at a time.
public interface Database extends AutoCloseable {
    SqlExecutor getSqlExecutor();

    Dialect getDialect();

    /// Looks up the table `name`, ignoring case, in the session's schema unless `name` is schema-qualified. Returns
    /// empty if there is no such table.
    Optional<Table> findTable(String name);

    default Optional<Table> findTable(TableName name) {
        return findTable(name.toString());
    }

    /// Returns the canonical form of the table name `text`, on which locks and the catalog are keyed. The table
    /// need not exist.
    TableName resolveTableName(String text);

    /// Returns the names of the tables in `schema`, or in the session's schema if it is empty.
    List<String> listTableNames(String schema);

    default List<String> listTableNames() {
        return listTableNames("");
    }

    default WorkTables getWorkTables() {
        return WorkTables.DEFAULT;
    }

    /// Appends `batches` to `table`, whose first column is the line number and whose other columns are `columns`.
    ///
    /// @return the number of rows inserted
    long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches);

    /// Appends `batches` to `table` with `settings`, which only some databases use. The default implementation
    /// ignores them.
    default long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches, BulkSettings settings) {
        return bulkLoad(table, columns, batches);
    }

    /// Runs `statement`, a single statement that scans whole tables. An in-process database limits its memory while
    /// it runs.
    default <T> T runBulkStatement(Supplier<T> statement) {
        return statement.get();
    }

    /// Executes `statement`, which has no result set, through `runBulkStatement`. Returns the number of affected
    /// rows.
    default long executeBulkUpdate(String statement) {
        return runBulkStatement(() -> getSqlExecutor().execute(statement));
    }

    /// Runs `work`, which contains bulk statements, in a transaction. If the memory limit is too low, the
    /// transaction is rolled back and retried without it.
    default <T> T runBulkTransaction(Supplier<T> work) {
        return getSqlExecutor().callInTransaction(work);
    }

    /// Inserts the result of `select` into `tableRef`: an empty, short-lived and rarely read table that was created
    /// with the columns of `select`. Returns the number of rows inserted.
    default long populateWorkTable(String tableRef, String columnList, String select) {
        return getSqlExecutor().execute("INSERT INTO " + tableRef + " (" + columnList + ") " + select);
    }

    /// Copies all of `sourceTable` into a table that has no readers yet, outside any transaction. Returns the
    /// number of rows copied.
    ///
    /// @param insert an `INSERT ... SELECT` that ends with `sourceTable`, aliased as `i`
    default long copyOutsideTransaction(String insert, Table sourceTable) {
        return executeBulkUpdate(insert);
    }

    /// Streams the values of `textExpressions` to `rowConsumer`, one row at a time. SQL NULL is passed as null.
    ///
    /// @param fromClause the rest of the query, starting at `FROM`
    default void forEachRow(
            List<String> textExpressions, String fromClause, Consumer<List<@Nullable String>> rowConsumer) {
        // Some drivers stream results only inside a transaction.
        getSqlExecutor()
                .runInTransaction(() -> getSqlExecutor()
                        .forEachRow(
                                "SELECT " + String.join(", ", textExpressions) + fromClause,
                                resultSet -> rowConsumer.accept(SqlExecutor.readStrings(resultSet))));
    }

    /// Returns the result columns of `query` without executing it. Column names may repeat.
    default List<TableColumn> describeQuery(String query) {
        try (PreparedStatement statement = getSqlExecutor().getConnection().prepareStatement(query)) {
            return getDialect().describeColumns(statement.getMetaData());
        } catch (SQLException e) {
            throw getSqlExecutor().translateException(e);
        }
    }

    /// Stores the result of `select` in a table that is dropped when this session closes. Returns its quoted table
    /// reference.
    default String createScratchTable(TableName name, String select) {
        String tableRef = getDialect().getScratchTableRef(name);
        executeOnClose("DROP TABLE IF EXISTS " + tableRef);
        executeBulkUpdate(getDialect().buildCreateScratchTableSql(tableRef, select));
        return tableRef;
    }

    /// Registers a cleanup `statement` that `close()` executes, even after a failure or cancellation.
    void executeOnClose(String statement);

    /// Returns the statements that restore user-added objects, such as grants, after `table` is rebuilt. Throws if
    /// `table` has any that cannot be restored.
    default List<String> buildRestoreStatements(Table table) {
        return List.of();
    }

    /// Returns false if making a column nullable or adding a primary key requires rebuilding `table`.
    default boolean canAlterConstraints(Table table) {
        return true;
    }

    /// Indexes or analyzes a loaded Import table for joins on `keys`, in databases where that makes them faster.
    default void optimizeForKeyJoins(Table table, List<String> keys) {}

    /// Acquires the lock `name` and holds it until the session closes. Throws, naming the holder, after the
    /// [LockRetryPolicy] timeout.
    void acquireLock(TableName name);

    /// Returns the table `name`. Throws if it does not exist.
    default Table requireTable(TableName name) {
        return findTable(name).orElseThrow(() -> LandfallException.refused("There is no table " + name + "."));
    }

    default long countRows(Table table) {
        return getSqlExecutor().queryLong("SELECT " + getDialect().getCountExpression() + " FROM " + table.ref());
    }

    default void dropTableIfExists(TableName name) {
        findTable(name).ifPresent(table -> getSqlExecutor().execute("DROP TABLE " + table.ref()));
    }

    @Override
    void close();
}
