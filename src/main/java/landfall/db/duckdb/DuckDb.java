package landfall.db.duckdb;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import landfall.base.LandfallException;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.LockRetryPolicy;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.db.TableNameResolver;
import landfall.spec.ColumnSpec;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// A session on a DuckDB file.
final class DuckDb implements Database {
    /// The lock keys held in this process. Only one process can open the file, so locks need to exclude only its
    /// threads.
    private static final Set<String> LOCKS = ConcurrentHashMap.newKeySet();

    /// The driver's error message, which omits the cause, when a streamed query fails before its first row.
    static final String STREAM_FAILURE_MESSAGE = "Invalid result set";

    private static final String TABLE_FILTER_SQL =
            " WHERE database_name = current_database() AND schema_name = current_schema() AND table_name = $1";
    private static final String STORED_NAME_FILTER_SQL =
            " WHERE database_name = current_database() AND schema_name = $1 AND table_name = $2";

    private final Path path;
    private final ProgressMonitor monitor;
    private final SqlExecutor sql;
    private final MemoryLimiter memoryLimiter;
    private final DuckDbDialect dialect;
    private final TableNameResolver nameResolver;
    private final Set<String> heldLocks = new HashSet<>();
    private final List<String> cleanupStatements = new ArrayList<>();

    DuckDb(Path path, Connection connection, ProgressMonitor monitor) {
        this.path = path;
        this.monitor = monitor;
        sql = new SqlExecutor(
                connection,
                monitor.cancelSignal(),
                e -> LandfallException.failed("The database reported an error", e),
                DuckDb::buildDiagnosticQuery);
        memoryLimiter = new MemoryLimiter(sql);
        try {
            sql.execute("SET TimeZone = 'UTC'");
            dialect = new DuckDbDialect(sql.queryList("SELECT current_schema()", row -> row.getString(1))
                    .getFirst());
        } catch (RuntimeException e) {
            disconnect();
            throw e;
        }
        nameResolver = new TableNameResolver(dialect, this::findTables);
    }

    /// Wraps `query` in `EXPLAIN ANALYZE`, which is not streamed and so reports the cause. Returns empty unless
    /// `failure` has `STREAM_FAILURE_MESSAGE`.
    private static Optional<String> buildDiagnosticQuery(String query, SQLException failure) {
        return String.valueOf(failure.getMessage()).contains(STREAM_FAILURE_MESSAGE)
                ? Optional.of("EXPLAIN ANALYZE " + query)
                : Optional.empty();
    }

    @Override
    public SqlExecutor getSqlExecutor() {
        return sql;
    }

    @Override
    public Dialect getDialect() {
        return dialect;
    }

    @Override
    public Optional<Table> findTable(String name) {
        return nameResolver
                .findStoredName(name)
                .map(storedName -> new Table(
                        storedName.name(),
                        dialect.getStoredTableRef(storedName),
                        readColumns(storedName),
                        sql.queryList(
                                "SELECT unnest(constraint_column_names) FROM duckdb_constraints()"
                                        + STORED_NAME_FILTER_SQL + " AND constraint_type = 'PRIMARY KEY'",
                                row -> row.getString(1),
                                storedName.schema(),
                                storedName.name())));
    }

    @Override
    public TableName resolveTableName(String text) {
        return nameResolver.resolve(text);
    }

    private List<TableName> findTables(String schema, String name) {
        return sql.queryList(
                "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = current_database()"
                        + " AND lower(schema_name) = lower($1) AND lower(table_name) = lower($2)",
                row -> new TableName(row.getString(1), row.getString(2)),
                schema,
                name);
    }

    private List<TableColumn> readColumns(TableName storedName) {
        return sql.queryList(
                "SELECT column_name, data_type, is_nullable, is_generated, column_default IS NOT NULL FROM duckdb_columns()"
                        + STORED_NAME_FILTER_SQL + " ORDER BY column_index",
                row -> TableColumn.of(
                        row.getString(1),
                        row.getString(2),
                        DuckDbDialect.toColumnSpec(row.getString(2)),
                        row.getBoolean(3),
                        row.getBoolean(4)
                                ? TableColumn.ValueSource.COMPUTED
                                : row.getBoolean(5) ? TableColumn.ValueSource.DEFAULT : TableColumn.ValueSource.USER),
                storedName.schema(),
                storedName.name());
    }

    @Override
    public List<String> listTableNames(String schema) {
        return sql.queryList(
                "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database() AND schema_name = ? ORDER BY 1",
                row -> row.getString(1),
                schema.isEmpty() ? dialect.schema() : schema);
    }

    @Override
    public long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches) {
        return memoryLimiter.runLoadWithLimit(
                columns,
                () -> runWithoutTextCompression(() -> new BatchTableFunction(columns, batches).insertInto(table, sql)));
    }

    @Override
    public long populateWorkTable(String tableRef, String columnList, String select) {
        return runBulkStatement(
                () -> runWithoutTextCompression(() -> Database.super.populateWorkTable(tableRef, columnList, select)));
    }

    @Override
    public void forEachRow(
            List<String> textExpressions, String fromClause, Consumer<List<@Nullable String>> rowConsumer) {
        sql.forEachRow(
                "SELECT " + PackedRowCodec.buildPackSql(textExpressions) + fromClause,
                resultSet -> rowConsumer.accept(PackedRowCodec.unpackRow(resultSet.getString(1))));
    }

    @Override
    public <T> T runBulkTransaction(Supplier<T> work) {
        return memoryLimiter.runWithUnlimitedRetry(() -> sql.callInTransaction(work));
    }

    @Override
    public <T> T runBulkStatement(Supplier<T> statement) {
        return memoryLimiter.runWithLimitIfLarge(statement);
    }

    /// Runs `insert` with text compression disabled, which would take a third of the time to populate a working
    /// table. If `insert` throws, the setting lasts at most until the session closes.
    private long runWithoutTextCompression(LongSupplier insert) {
        sql.execute("SET disabled_compression_methods = 'dict_fsst,fsst,zstd'");
        long rowCount = insert.getAsLong();
        sql.execute("RESET disabled_compression_methods");
        return rowCount;
    }

    /// Returns false if `table` has a user-created index, which makes DuckDB reject constraint changes.
    @Override
    public boolean canAlterConstraints(Table table) {
        return sql.queryLong("SELECT COUNT(*) FROM duckdb_indexes()" + TABLE_FILTER_SQL, table.name()) == 0;
    }

    @Override
    public List<String> buildRestoreStatements(Table table) {
        if (sql.queryLong(
                        "SELECT (SELECT COUNT(*) FROM duckdb_constraints()" + TABLE_FILTER_SQL
                                + " AND constraint_type NOT IN ('NOT NULL', 'PRIMARY KEY'))"
                                + " + (SELECT COUNT(*) FROM duckdb_tables()" + TABLE_FILTER_SQL
                                + " AND regexp_replace(sql, '\"[^\"]*\"', '', 'g') LIKE '% COLLATE %')",
                        table.name())
                > 0) {
            throw LandfallException.refused(
                    table.name()
                            + " would have to be rebuilt, which would lose its constraints or collations. Change its columns yourself.");
        }
        List<String> statements = new ArrayList<>();
        BiConsumer<String, Function<String, String>> addCommentStatements = (query, targetFormatter) -> sql.forEachRow(
                query + TABLE_FILTER_SQL + " AND comment <> ''",
                row -> statements.add("COMMENT ON " + targetFormatter.apply(dialect.quoteIdentifier(row.getString(1)))
                        + " IS '" + row.getString(2).replace("'", "''") + "'"),
                table.name());
        addCommentStatements.accept("SELECT table_name, comment FROM duckdb_tables()", name -> "TABLE " + name);
        addCommentStatements.accept(
                "SELECT column_name, comment FROM duckdb_columns()", name -> "COLUMN " + table.ref() + "." + name);
        statements.addAll(sql.queryList(
                "SELECT sql FROM duckdb_indexes()" + TABLE_FILTER_SQL + " UNION ALL SELECT sql FROM duckdb_triggers()"
                        + TABLE_FILTER_SQL,
                row -> row.getString(1),
                table.name()));
        addCommentStatements.accept("SELECT index_name, comment FROM duckdb_indexes()", name -> "INDEX " + name);
        return statements;
    }

    @Override
    public void acquireLock(TableName name) {
        String key = path + "\n" + name.toLookupKey();
        if (!heldLocks.contains(key)) {
            LockRetryPolicy.acquireLock(monitor, name, () -> LOCKS.add(key), () -> "another run in this process");
            heldLocks.add(key);
            memoryLimiter.registerWriter();
        }
    }

    @Override
    public void executeOnClose(String statement) {
        cleanupStatements.add(statement);
    }

    @Override
    public void close() {
        try (memoryLimiter) {
            disconnect();
        }
    }

    private void disconnect() {
        try {
            try {
                sql.disableCancellation();
                cleanupStatements.forEach(sql::execute);
            } finally {
                synchronized (DuckDbFile.OPEN_CLOSE_LOCK) {
                    sql.getConnection().close();
                }
            }
        } catch (SQLException e) {
            throw LandfallException.failed("Could not close the database " + path, e);
        } finally {
            LOCKS.removeAll(heldLocks);
            heldLocks.clear();
        }
    }
}
