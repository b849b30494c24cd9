package landfall.db.sqlserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.db.BulkSettings;
import landfall.db.LockRetryPolicy;
import landfall.db.Query;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.db.server.ServerDatabase;
import landfall.db.server.ServerSession;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.value.BatchSource;

/// A SQL Server session. Reads the system catalog with `NOLOCK`, because another run's open transaction may be creating
/// a table.
final class SqlServer extends ServerDatabase {
    private static final String FROM_TABLES_SQL =
            " FROM sys.tables t WITH (NOLOCK) JOIN sys.schemas s WITH (NOLOCK) ON s.schema_id = t.schema_id";

    SqlServer(ServerSession session) {
        super(
                session,
                "SELECT name FROM sys.schemas WHERE name NOT IN ('sys', 'INFORMATION_SCHEMA', 'guest') AND name NOT LIKE 'db[_]%' ORDER BY name",
                SqlServerDialect::new);
    }

    @Override
    protected List<TableName> findTables(String schema, String name) {
        return sql.queryList(
                "SELECT s.name, t.name" + FROM_TABLES_SQL
                        + " WHERE LOWER(s.name) = LOWER(?) AND LOWER(t.name) = LOWER(?)",
                row -> new TableName(row.getString(1), row.getString(2)),
                schema,
                name);
    }

    @Override
    protected Table readTableMetadata(TableName tableName, String tableRef) {
        long objectId = sql.queryLong(
                "SELECT t.object_id" + FROM_TABLES_SQL + " WHERE s.name = ? AND t.name = ?",
                tableName.schema(),
                tableName.name());
        List<TableColumn> columns = sql.queryList(
                """
                SELECT CAST(c.name AS NVARCHAR(128)), COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)), c.max_length, c.precision, c.scale, c.is_nullable,
                  CASE WHEN c.is_computed = 1 OR c.generated_always_type <> 0 THEN 'COMPUTED' WHEN c.is_identity = 1 THEN 'IDENTITY'
                    WHEN c.default_object_id <> 0 THEN 'DEFAULT' ELSE 'USER' END,
                  NULLIF(c.collation_name, CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS NVARCHAR(128)))
                FROM sys.columns c WITH (NOLOCK) WHERE c.object_id = ? ORDER BY c.column_id""",
                row -> {
                    String type = row.getString(2);
                    int size = type.matches("n(var)?char")
                            ? row.getInt(3) / 2
                            : type.matches("(var)?(char|binary)") ? row.getInt(3) : row.getInt(4);
                    return dialect.describeColumn(
                                    row.getString(1),
                                    type,
                                    size,
                                    row.getInt(5),
                                    row.getBoolean(6),
                                    TableColumn.ValueSource.valueOf(row.getString(7)))
                            .withCollation(requireNonNullElse(row.getString(8), ""));
                },
                (int) objectId);
        return new Table(
                tableName.name(),
                tableRef,
                columns,
                sql.queryList("""
                SELECT CAST(c.name AS NVARCHAR(128)) FROM sys.indexes i WITH (NOLOCK)
                JOIN sys.index_columns k WITH (NOLOCK) ON k.object_id = i.object_id AND k.index_id = i.index_id
                JOIN sys.columns c WITH (NOLOCK) ON c.object_id = k.object_id AND c.column_id = k.column_id
                WHERE i.object_id = {id} AND k.object_id = {id} AND c.object_id = {id} AND i.is_primary_key = 1 AND k.key_ordinal > 0
                ORDER BY k.key_ordinal""".replace("{id}", Long.toString(objectId)), row -> row.getString(1)));
    }

    @Override
    protected List<String> queryTableNames(String schema) {
        return sql.queryList(
                "SELECT t.name" + FROM_TABLES_SQL + " WHERE s.name = ? ORDER BY t.name",
                row -> row.getString(1),
                schema);
    }

    @Override
    public long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches) {
        return bulkLoad(table, columns, batches, BulkSettings.DEFAULT);
    }

    @Override
    public long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches, BulkSettings settings) {
        long initialRowCount = countRows(table);
        boolean hasNoQuotesInNames = Stream.concat(
                        Stream.of(table.name()), columns.stream().map(ColumnSpec::name))
                .noneMatch(name -> name.matches(".*[]\"'].*"));
        if (hasNoQuotesInNames
                && columns.stream().noneMatch(column -> column.type().isTemporal())) {
            BulkCopyAdapter.copyBatches(sql, table.ref(), columns, batches, settings);
        } else {
            copyViaScratchTable(table, columns, batches, settings);
        }
        return countRows(table) - initialRowCount;
    }

    /// Bulk-copies into a scratch table, with dates and times as ISO 8601 text, then casts them on the server. Bulk
    /// copy's own date types depend on the JVM's time zone and calendar. This also keeps names that contain quotes
    /// out of the statements that the driver generates.
    private void copyViaScratchTable(
            Table table, List<ColumnSpec> columns, BatchSource batches, BulkSettings settings) {
        List<String> scratchExpressions = new ArrayList<>(List.of(Query.ROW_NUMBER_COLUMN));
        List<String> castExpressions = new ArrayList<>(scratchExpressions);
        for (int i = 0; i < columns.size(); i++) {
            ColumnSpec column = columns.get(i);
            String name = dialect.formatIdentifier(column.name());
            scratchExpressions.add((column.type().isTemporal()
                            ? "CAST(NULL AS NVARCHAR(" + BulkCopyAdapter.MAX_TIMESTAMP_LENGTH + "))"
                            : name)
                    + " AS " + Query.getColumnAlias(i));
            castExpressions.add(
                    column.type().isTemporal()
                            ? "CAST(" + Query.getColumnAlias(i) + " AS " + dialect.getTypeName(column) + ")"
                            : Query.getColumnAlias(i));
        }
        scratchExpressions.set(0, dialect.formatIdentifier(ColumnNames.LINE_NUMBER) + " AS " + Query.ROW_NUMBER_COLUMN);
        String scratchRef = createScratchTable(
                TableName.of(WorkTables.createUniqueName("Load")),
                "SELECT " + String.join(", ", scratchExpressions) + " FROM " + table.ref() + " WHERE 1 = 0");
        BulkCopyAdapter.copyBatches(sql, scratchRef, columns, batches, settings);
        sql.execute("INSERT INTO " + table.ref() + (settings.tableLock() ? " WITH (TABLOCK)" : "") + " SELECT "
                + String.join(", ", castExpressions) + " FROM " + scratchRef);
    }

    @Override
    public void optimizeForKeyJoins(Table table, List<String> keys) {
        List<TableColumn> columns = keys.stream().map(table::requireColumn).toList();
        List<ColumnSpec> keySpecs = columns.stream().map(TableColumn::spec).toList();
        if (!keys.isEmpty()
                && columns.stream().noneMatch(column -> column.sqlType().endsWith("(MAX)"))
                && SqlServerDialect.computeMaxKeyBytes(keySpecs) <= SqlServerDialect.MAX_CLUSTERED_KEY_BYTES
                && sql.queryLong(
                                "SELECT COUNT(*) FROM sys.indexes WITH (NOLOCK) WHERE object_id = OBJECT_ID(?) AND type > 0",
                                table.ref())
                        == 0) {
            sql.execute("CREATE CLUSTERED INDEX " + WorkTables.createUniqueName("Key") + " ON " + table.ref() + " ("
                    + dialect.formatColumnList(keySpecs)
                    + ")");
        }
    }

    @Override
    public List<String> buildRestoreStatements(Table table) {
        if (table.columns().stream().anyMatch(column -> !column.collation().isEmpty())
                || sql.queryLong("""
                DECLARE @id INT = OBJECT_ID(?);
                SELECT (SELECT COUNT(*) FROM sys.indexes WHERE object_id = @id AND type > 0 AND is_primary_key = 0)
                  + (SELECT COUNT(*) FROM sys.objects WHERE parent_object_id = @id AND type IN ('TR', 'C', 'F'))
                  + (SELECT COUNT(*) FROM sys.columns WHERE object_id = @id AND is_masked = 1)
                  + (SELECT COUNT(*) FROM sys.extended_properties WHERE class = 1 AND major_id = @id)
                  + (SELECT COUNT(*) FROM sys.database_permissions WHERE class = 1 AND major_id = @id)""", table.ref()) > 0) {
            throw LandfallException.refused(
                    table.name()
                            + " would have to be rebuilt, which would lose the indexes, constraints, triggers, permissions,"
                            + " masks, collations or extended properties that were added to it. Change its columns yourself, or remove those for this run.");
        }
        return List.of();
    }

    @Override
    protected boolean tryLock(String key) {
        return tryAcquireAppLock(key, 0);
    }

    @Override
    protected boolean retryLock(String key) {
        return tryAcquireAppLock(key, LockRetryPolicy.getTimeoutSeconds() * 1000);
    }

    private boolean tryAcquireAppLock(String key, long timeoutMillis) {
        // sp_getapplock reports failure with a negative return code, not an error.
        return sql.queryLong("DECLARE @code INT; EXEC @code = sp_getapplock @Resource = " + formatLockResource(key)
                        + ", @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = " + timeoutMillis
                        + "; SELECT @code")
                >= 0;
    }

    /// Returns a 32-character digest of `key`, because the server reports only the first 32 characters of a lock's
    /// name.
    private static String hashLockKey(String key) {
        return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString().replace("-", "");
    }

    private static String formatLockResource(String key) {
        return SqlServerDialect.formatStringLiteral(hashLockKey(key));
    }

    @Override
    protected String getLockHolder(String key) {
        try {
            return sql.queryList("""
                    SELECT CONCAT(s.program_name, ' on ', s.host_name, ', signed in as ', s.login_name)
                    FROM sys.dm_tran_locks l JOIN sys.dm_exec_sessions s ON s.session_id = l.request_session_id
                    WHERE l.resource_type = 'APPLICATION' AND l.resource_database_id = DB_ID() AND CHARINDEX(?, l.resource_description) > 0""", row -> row.getString(1), hashLockKey(key)).stream()
                    .findFirst()
                    .orElse("another run");
        } catch (LandfallException _) {
            // Querying other sessions requires the VIEW SERVER STATE permission.
            return "another run";
        }
    }

    @Override
    protected void releaseLocks(Set<String> keys) {
        keys.forEach(key -> sql.execute(
                "EXEC sp_releaseapplock @Resource = " + formatLockResource(key) + ", @LockOwner = 'Session'"));
    }
}
