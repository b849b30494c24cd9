package landfall.db.snowflake;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.db.server.ParallelBatchWriter;
import landfall.db.server.ServerDatabase;
import landfall.db.server.ServerSession;
import landfall.spec.ColumnSpec;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// A Snowflake session.
final class Snowflake extends ServerDatabase {
    private static final String FROM_TABLES_SQL = " FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_TYPE = 'BASE TABLE'";

    private static final Pattern SIZED_TYPE = Pattern.compile("(\\w+)\\((\\d+)(?:,(\\d+))?\\)(?: COLLATE '(.*)')?");

    /// Matches the `GET_DDL` clauses that a rebuild would lose. Tags are included because a tag can apply a masking
    /// policy.
    private static final Pattern UNRESTORABLE_CLAUSE = Pattern.compile(
            "(?i)\\b(?:WITH (?:(?:\\w+ ){1,2}POLICY |TAG ?\\()|(?:CLUSTER BY(?: LINEAR)?|UNIQUE|FOREIGN KEY|CHECK) ?\\()");

    private static final String QUOTED = "\"[^\"]*+\"|'(?:[^'\\\\]++|\\\\.)*+'";

    private @Nullable LeaseLockTable lockTable;

    Snowflake(ServerSession session) {
        super(
                session,
                "SELECT SCHEMA_NAME FROM INFORMATION_SCHEMA.SCHEMATA WHERE SCHEMA_NAME <> 'INFORMATION_SCHEMA' ORDER BY 1",
                SnowflakeDialect::new);
        sql.execute("USE SCHEMA " + dialect.quoteIdentifier(dialect.schema()));
    }

    @Override
    protected List<TableName> findTables(String schema, String name) {
        // Filtering on exact schema names avoids a scan of the whole database's metadata.
        return sql.queryList(
                "SELECT TABLE_SCHEMA, TABLE_NAME" + FROM_TABLES_SQL
                        + " AND TABLE_SCHEMA IN (?, ?) AND UPPER(TABLE_NAME) = UPPER(?)",
                row -> new TableName(row.getString(1), row.getString(2)),
                schema,
                dialect.normalizeIdentifier(schema),
                name);
    }

    @Override
    protected Table readTableMetadata(TableName tableName, String tableRef) {
        List<String> primaryKey = new ArrayList<>();
        List<TableColumn> columns = sql.queryList("DESCRIBE TABLE " + tableRef, row -> {
            if (row.getString("primary key").equals("Y")) {
                primaryKey.add(row.getString("name"));
            }
            return readColumn(row);
        });
        return new Table(tableName.name(), tableRef, columns, List.copyOf(primaryKey));
    }

    private TableColumn readColumn(ResultSet row) throws SQLException {
        String defaultExpression = requireNonNullElse(row.getString("default"), "");
        TableColumn.ValueSource valueSource = row.getString("kind").startsWith("VIRTUAL")
                ? TableColumn.ValueSource.COMPUTED
                : defaultExpression.startsWith("IDENTITY")
                        ? TableColumn.ValueSource.IDENTITY
                        : defaultExpression.isEmpty() ? TableColumn.ValueSource.USER : TableColumn.ValueSource.DEFAULT;
        Matcher typeMatcher = SIZED_TYPE.matcher(row.getString("type"));
        boolean nullable = row.getString("null?").equals("Y");
        if (!typeMatcher.matches()) {
            return dialect.describeColumn(row.getString("name"), row.getString("type"), 0, 0, nullable, valueSource);
        }
        int size = Integer.parseInt(typeMatcher.group(2));
        return dialect.describeColumn(
                        row.getString("name"),
                        typeMatcher.group(1),
                        size,
                        typeMatcher.group(3) == null ? size : Integer.parseInt(typeMatcher.group(3)),
                        nullable,
                        valueSource)
                .withCollation(requireNonNullElse(typeMatcher.group(4), ""));
    }

    @Override
    protected List<String> queryTableNames(String schema) {
        return sql.queryList(
                "SELECT TABLE_NAME" + FROM_TABLES_SQL + " AND TABLE_SCHEMA = ? ORDER BY 1",
                row -> row.getString(1),
                schema);
    }

    @Override
    public long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches) {
        long initialRowCount = countRows(table);
        // The stage is temporary, so that Snowflake drops it and its files even if this process is killed.
        String stage = dialect.normalizeIdentifier(WorkTables.createUniqueName("Stage"));
        sql.execute("CREATE TEMPORARY STAGE " + stage);
        executeOnClose("DROP STAGE IF EXISTS " + stage);
        AtomicLong chunkCounter = new AtomicLong();
        long stagedRowCount = ParallelBatchWriter.writeBatches(
                batches, sql, () -> new StageUploader(sql, stage, columns, chunkCounter));
        if (stagedRowCount > 0) {
            sql.execute("COPY INTO " + table.ref() + " FROM @" + stage + " FILE_FORMAT = (" + StageUploader.FILE_FORMAT
                    + ") ON_ERROR = ABORT_STATEMENT PURGE = TRUE");
        }
        long loadedRowCount = countRows(table) - initialRowCount;
        if (loadedRowCount != stagedRowCount) {
            throw LandfallException.failed(
                    "Snowflake loaded " + MessageFormatter.formatCount(loadedRowCount, "row") + " of the "
                            + MessageFormatter.formatNumber(stagedRowCount) + " that were staged. Nothing was merged.");
        }
        return loadedRowCount;
    }

    /// Restores only comments, because replacing the table copies its grants. Detects policies with `GET_DDL`,
    /// which reveals a policy even to an owner who lacks the privilege to see it in `POLICY_REFERENCES`.
    @Override
    public List<String> buildRestoreStatements(Table table) {
        String definition = sql.queryList(
                        "SELECT GET_DDL('TABLE', " + formatStringLiteral(table.ref()) + ")", row -> row.getString(1))
                .getFirst();
        if (UNRESTORABLE_CLAUSE.matcher(definition.replaceAll(QUOTED, "")).find() || hasNonDefaultCollation(table)) {
            throw LandfallException.refused(
                    table.name()
                            + " would have to be rebuilt, which would lose its policies, tags, constraints, clustering key or collations. Change its columns yourself.");
        }
        Map<String, @Nullable String> comments = new LinkedHashMap<>();
        sql.forEachRow(
                "SELECT COMMENT" + FROM_TABLES_SQL + " AND TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                row -> comments.put("TABLE " + table.ref(), row.getString(1)),
                dialect.schema(),
                table.name());
        sql.forEachRow(
                "DESCRIBE TABLE " + table.ref(),
                row -> comments.put(
                        "COLUMN " + table.ref() + "." + dialect.quoteIdentifier(row.getString("name")),
                        row.getString("comment")));
        return comments.entrySet().stream()
                .flatMap(entry -> Stream.ofNullable(entry.getValue())
                        .map(text -> "COMMENT ON " + entry.getKey() + " IS " + formatStringLiteral(text)))
                .toList();
    }

    /// Returns true if a text column of `table` has a collation other than the schema's default for new tables.
    private boolean hasNonDefaultCollation(Table table) {
        List<String> defaultCollations = sql.queryList(
                "SHOW PARAMETERS LIKE 'DEFAULT_DDL_COLLATION' IN SCHEMA " + dialect.quoteIdentifier(dialect.schema()),
                row -> requireNonNullElse(row.getString("value"), ""));
        return table.columns().stream()
                .filter(column -> column.sqlType().startsWith("VARCHAR"))
                .anyMatch(column -> defaultCollations.stream().noneMatch(column.collation()::equalsIgnoreCase));
    }

    private static String formatStringLiteral(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    private LeaseLockTable getLockTable() {
        if (lockTable == null) {
            lockTable = new LeaseLockTable(
                    session, dialect.getTableRef(getWorkTables().locate(WorkTables.SharedTable.LOCKS)));
        }
        return lockTable;
    }

    @Override
    protected boolean tryLock(String key) {
        return getLockTable().tryAcquireLease(key);
    }

    @Override
    protected String getLockHolder(String key) {
        return getLockTable().getLockHolder(key);
    }

    @Override
    protected void releaseLocks(Set<String> keys) {
        if (lockTable != null) {
            lockTable.close();
            lockTable = null;
        }
    }
}
