package landfall.db.postgres;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.db.server.ServerDatabase;
import landfall.db.server.ServerSession;
import landfall.spec.ColumnSpec;
import landfall.value.BatchSource;

/// A PostgreSQL session.
final class Postgres extends ServerDatabase {
    private static final String FROM_TABLES_SQL =
            " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p')";

    Postgres(ServerSession session) {
        super(
                session,
                "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(oid, 'USAGE') ORDER BY 1",
                PostgresDialect::new);
        // Prepend the selected schema to search_path, so that unqualified names in a user's query resolve to its
        // tables.
        sql.execute("RESET search_path");
        sql.execute(
                "SELECT set_config('search_path', ? || ', ' || current_setting('search_path'), false)",
                dialect.quoteIdentifier(dialect.schema()));
    }

    @Override
    protected List<TableName> findTables(String schema, String name) {
        return sql.queryList(
                "SELECT n.nspname, c.relname" + FROM_TABLES_SQL
                        + " AND lower(n.nspname) = lower(? COLLATE \"C\") AND lower(c.relname) = lower(? COLLATE \"C\")",
                row -> new TableName(row.getString(1), row.getString(2)),
                schema,
                name);
    }

    @Override
    protected Table readTableMetadata(TableName tableName, String tableRef) {
        // A domain is described by its base type.
        List<TableColumn> columns = sql.queryList(
                """
                SELECT a.attname, b.typname,
                  COALESCE(information_schema._pg_char_max_length(b.oid, m.mod), information_schema._pg_numeric_precision(b.oid, m.mod), 0),
                  COALESCE(information_schema._pg_numeric_scale(b.oid, m.mod), information_schema._pg_datetime_precision(b.oid, m.mod), 0),
                  NOT (a.attnotnull OR t.typnotnull),
                  CASE WHEN a.attgenerated <> '' THEN 'COMPUTED' WHEN a.attidentity = 'a' THEN 'IDENTITY'
                    WHEN a.atthasdef OR a.attidentity = 'd' THEN 'DEFAULT' ELSE 'USER' END,
                  format_type(b.oid, m.mod),
                  COALESCE((SELECT collname FROM pg_collation WHERE oid = a.attcollation AND NOT collisdeterministic), '')
                FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
                JOIN pg_type b ON b.oid = information_schema._pg_truetypid(a, t),
                LATERAL (SELECT information_schema._pg_truetypmod(a, t) AS mod) m
                WHERE a.attrelid = CAST(? AS regclass) AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""",
                row -> {
                    TableColumn column = dialect.describeColumn(
                            row.getString(1),
                            row.getString(2),
                            row.getInt(3),
                            row.getInt(4),
                            row.getBoolean(5),
                            TableColumn.ValueSource.valueOf(row.getString(6)));
                    return new TableColumn(
                            row.getString(7),
                            column.spec(),
                            column.exactType(),
                            column.valueSource(),
                            row.getString(8));
                },
                tableRef);
        return new Table(tableName.name(), tableRef, columns, sql.queryList("""
                SELECT a.attname FROM pg_constraint k JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = ANY (k.conkey)
                WHERE k.conrelid = CAST(? AS regclass) AND k.contype = 'p' ORDER BY array_position(k.conkey, a.attnum)""", row -> row.getString(1), tableRef));
    }

    @Override
    protected List<String> queryTableNames(String schema) {
        return sql.queryList(
                "SELECT c.relname" + FROM_TABLES_SQL + " AND n.nspname = ? ORDER BY 1",
                row -> row.getString(1),
                schema);
    }

    /// Executes `query` with `LIMIT 0`. Preparing it would treat the `?` in `jsonb` operators as a parameter
    /// marker.
    @Override
    public List<TableColumn> describeQuery(String query) {
        return sql.query(
                "SELECT * FROM (" + query + ") q LIMIT 0",
                resultSet -> dialect.describeColumns(resultSet.getMetaData()));
    }

    @Override
    public long bulkLoad(Table table, List<ColumnSpec> columns, BatchSource batches) {
        try (ParallelConnections parallelConnections = new ParallelConnections(session)) {
            return new CopyLoader(sql, parallelConnections, table, columns).load(batches);
        }
    }

    @Override
    public long copyOutsideTransaction(String insert, Table sourceTable) {
        try (ParallelConnections parallelConnections = new ParallelConnections(session)) {
            return parallelConnections.executeByPageRange(insert, sourceTable);
        }
    }

    /// Recreates the table, because the server parallelizes `CREATE TABLE AS` but never `INSERT`.
    @Override
    public long populateWorkTable(String tableRef, String columnList, String select) {
        return runWithParallelWorkers(
                () -> sql.execute("DROP TABLE " + tableRef + "; CREATE TABLE " + tableRef + " AS " + select));
    }

    /// Runs `ANALYZE` on `keys`. Hash joins need no index, but the planner chooses them only if it has size
    /// statistics.
    @Override
    public void optimizeForKeyJoins(Table table, List<String> keys) {
        if (!keys.isEmpty()) {
            sql.execute("ANALYZE " + table.ref() + " ("
                    + keys.stream().map(dialect::formatIdentifier).collect(joining(", ")) + ")");
        }
    }

    /// Runs `work` in a transaction with settings that favour parallel workers. Lowers `parallel_tuple_cost`,
    /// because the planner expects most rows to have changed and would not parallelize the join. Lowers `work_mem`,
    /// because the workers use shared memory, of which a container has only 64 MB.
    private <T> T runWithParallelWorkers(Supplier<T> work) {
        return sql.callInTransaction(() -> {
            String previousWorkMem =
                    sql.queryList("SHOW work_mem", row -> row.getString(1)).getFirst();
            sql.execute("SET LOCAL parallel_tuple_cost = 0.001; SET LOCAL work_mem = '8MB'");
            T result = work.get();
            sql.execute("SELECT set_config('work_mem', ?, true)", previousWorkMem);
            return result;
        });
    }

    @Override
    public String createScratchTable(TableName name, String select) {
        String tableRef = runWithParallelWorkers(() -> super.createScratchTable(name, select));
        sql.execute("ANALYZE " + tableRef);
        return tableRef;
    }

    @Override
    public List<String> buildRestoreStatements(Table table) {
        rejectRebuildIf(table, "row or column security", """
                c.relrowsecurity OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attacl IS NOT NULL)""");
        rejectRebuildIf(table, "collations", """
                EXISTS (SELECT FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
                  WHERE a.attrelid = c.oid AND NOT a.attisdropped AND a.attcollation <> t.typcollation)""");
        // The new primary key has a different name and may have different columns.
        rejectRebuildIf(table, "primary key's comment", """
                EXISTS (SELECT FROM pg_constraint k WHERE k.conrelid = c.oid AND k.contype = 'p'
                  AND COALESCE(obj_description(k.oid, 'pg_constraint'), obj_description(k.conindid, 'pg_class')) IS NOT NULL)""");
        return Stream.concat(buildDependentObjectStatements(table).stream(), buildCommentStatements(table).stream())
                .toList();
    }

    /// Throws if `condition` is true, because rebuilding `table` would lose `lostFeature`.
    ///
    /// @param condition a predicate on the table's `pg_class` row, aliased as `c`
    private void rejectRebuildIf(Table table, String lostFeature, String condition) {
        if (sql.queryLong(
                        "SELECT COUNT(*) FROM pg_class c WHERE c.oid = CAST(? AS regclass) AND (" + condition + ")",
                        table.ref())
                > 0) {
            throw LandfallException.refused(table.name() + " would have to be rebuilt, which would lose its "
                    + lostFeature + ". Change its columns yourself.");
        }
    }

    private List<String> buildCommentStatements(Table table) {
        return sql.queryList("""
                WITH t AS (SELECT CAST(? AS regclass) AS id), parts (class, part) AS (
                  SELECT 'pg_class', CAST(id AS oid) FROM t
                  UNION ALL SELECT 'pg_class', indexrelid FROM t JOIN pg_index ON indrelid = id
                  UNION ALL SELECT 'pg_constraint', oid FROM t JOIN pg_constraint ON conrelid = id AND contype IN ('c', 'f', 'u', 'x')
                  UNION ALL SELECT 'pg_trigger', oid FROM t JOIN pg_trigger ON tgrelid = id)
                SELECT format('COMMENT ON %s %s IS %L', replace(o.type, 'table ', ''), o.identity, d.description)
                FROM parts JOIN pg_description d ON d.classoid = CAST(class AS regclass) AND d.objoid = part,
                  pg_identify_object(d.classoid, d.objoid, d.objsubid) o""", row -> row.getString(1), table.ref());
    }

    /// Returns the statements that recreate the constraints, indexes, triggers and grants of `table`.
    private List<String> buildDependentObjectStatements(Table table) {
        return sql.queryList("""
                WITH t AS (SELECT CAST(? AS regclass) AS id)
                SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s', id, conname, pg_get_constraintdef(oid))
                  FROM t JOIN pg_constraint ON conrelid = id WHERE contype IN ('c', 'f', 'u', 'x')
                UNION ALL SELECT pg_get_indexdef(indexrelid) FROM t JOIN pg_index ON indrelid = id
                  WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND conrelid = id)
                UNION ALL SELECT pg_get_triggerdef(oid) FROM t JOIN pg_trigger ON tgrelid = id WHERE NOT tgisinternal
                UNION ALL SELECT format('GRANT %s ON %s TO %s', g.privilege_type, id,
                    CASE WHEN g.grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(g.grantee AS regrole) AS text) END)
                  FROM t JOIN pg_class c ON c.oid = id, aclexplode(c.relacl) g""", row -> row.getString(1), table.ref());
    }

    @Override
    protected boolean tryLock(String key) {
        return sql.queryList("SELECT pg_try_advisory_lock(hashtextextended(?, 0))", row -> row.getBoolean(1), key)
                .getFirst();
    }

    @Override
    protected String getLockHolder(String key) {
        return sql.queryList("""
                SELECT format('%s, signed in as %s (process %s)', a.application_name, a.usename, a.pid)
                FROM pg_locks l JOIN pg_stat_activity a ON a.pid = l.pid
                WHERE l.locktype = 'advisory' AND l.granted AND a.datname = current_database()
                  AND (CAST(l.classid AS bigint) << 32 | CAST(l.objid AS bigint)) = hashtextextended(?, 0)""", row -> row.getString(1), key).stream()
                .findFirst()
                .orElse("another run");
    }

    @Override
    protected void releaseLocks(Set<String> keys) {
        sql.execute("SELECT pg_advisory_unlock_all()");
    }
}
