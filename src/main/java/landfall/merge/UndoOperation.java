package landfall.merge;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.spec.ColumnNames;
import org.jspecify.annotations.Nullable;

/// Reverts one run, restoring both the values and the audit columns. Schema changes are not reverted. The caller holds
/// the table locks.
public final class UndoOperation {
    private static final int MAX_REPORTED_ROWS = 10;

    private final Catalog catalog;
    private final SqlExecutor sql;
    private final Dialect dialect;
    private final Run run;
    private final Table table;
    private final Table afterImage;
    private final @Nullable Table beforeImage;
    private final List<TableColumn> keyColumns;
    private final String writtenByRunPredicate;

    public UndoOperation(Catalog catalog, Run run) {
        this.catalog = catalog;
        this.run = run;
        sql = catalog.getDatabase().getSqlExecutor();
        dialect = catalog.getDatabase().getDialect();
        UndoData undoData = new UndoData(catalog);
        table = catalog.getDatabase().requireTable(catalog.getDatabase().resolveTableName(run.table()));
        beforeImage = undoData.findBeforeTable(run).orElse(null);
        afterImage = undoData.findAfterTable(run)
                .filter(_ -> run.undoKept()
                        && (beforeImage != null
                                || run.counts().updated() + run.counts().deleted() == 0))
                .orElseThrow(() -> LandfallException.refused("The run of " + Run.localTime(run.time())
                        + " cannot be undone, since its undo data is gone." + " It is kept for a table's last "
                        + UndoData.MAX_RETAINED_RUNS + " merges, unless it is purged."));
        keyColumns = run.keys().stream().map(table::requireColumn).toList();
        writtenByRunPredicate = buildColumnRef(table, table.requireColumn(ColumnNames.UPDATED_ON)) + " = "
                + dialect.formatInstantLiteral(run.time());
    }

    public void apply() {
        Database db = catalog.getDatabase();
        db.runBulkTransaction(() -> {
            requireRowsUnchanged();
            if (beforeImage != null && isKeyed()) {
                List<TableColumn> restoredColumns = table.columns().stream()
                        .filter(column -> column.isWritable()
                                && beforeImage.findColumn(column.getName()).isPresent())
                        .filter(column -> !keyColumns.contains(column) || !dialect.comparesTextExactly())
                        .toList();
                db.executeBulkUpdate("UPDATE " + table.ref() + " SET "
                        + MergeSql.joinMapped(
                                restoredColumns,
                                column -> dialect.quoteIdentifier(column.getName()) + " = "
                                        + buildImageValue(beforeImage, column),
                                ", ")
                        + " FROM " + beforeImage.ref() + " k WHERE " + buildKeyMatchPredicate(beforeImage) + " AND "
                        + writtenByRunPredicate);
            }
            sql.execute("DELETE FROM " + table.ref() + " WHERE " + writtenByRunPredicate);
            if (beforeImage != null && run.counts().deleted() > 0) {
                reinsertDeletedRows(beforeImage);
            }
            catalog.getRunHistory().markUndone(run);
            new UndoData(catalog).dropTables(run);
            return true;
        });
    }

    private boolean isKeyed() {
        return run.mode().matchesByKey() && !keyColumns.isEmpty();
    }

    private void reinsertDeletedRows(Table imageTable) {
        List<TableColumn> columns = UndoData.listStoredColumns(table).stream()
                .filter(column -> imageTable.findColumn(column.getName()).isPresent())
                .toList();
        String columnList = MergeSql.joinMapped(columns, column -> dialect.quoteIdentifier(column.getName()), ", ");
        String select = "SELECT " + MergeSql.joinMapped(columns, column -> buildImageValue(imageTable, column), ", ")
                + " FROM " + imageTable.ref() + " k"
                + (isKeyed()
                        ? " WHERE NOT EXISTS (SELECT 1 FROM " + table.ref() + " WHERE "
                                + buildKeyMatchPredicate(imageTable) + ")"
                        : "");
        if (columns.stream().allMatch(TableColumn::isWritable)) {
            sql.execute("INSERT INTO " + table.ref() + " (" + columnList + ") " + select);
        } else {
            dialect.buildIdentityInsertSql(table, columnList, select).forEach(sql::execute);
        }
    }

    /// Throws unless the rows with the run's `UpdatedOn` timestamp equal the after image, and no key that the run
    /// deleted has been inserted again.
    private void requireRowsUnchanged() {
        List<TableColumn> comparedColumns = UndoData.listStoredColumns(table).stream()
                .filter(column -> afterImage.findColumn(column.getName()).isPresent()
                        || column.valueSource() == TableColumn.ValueSource.USER)
                .toList();
        List<TableColumn> identifyingColumns =
                keyColumns.isEmpty() ? comparedColumns.subList(0, Math.min(3, comparedColumns.size())) : keyColumns;
        String unionQuery = buildComparisonSelect(
                        comparedColumns, identifyingColumns, column -> buildImageValue(afterImage, column), 1)
                + " FROM " + afterImage.ref()
                + " k UNION ALL "
                + buildComparisonSelect(
                        comparedColumns, identifyingColumns, column -> buildColumnRef(table, column), -1)
                + " FROM " + table.ref()
                + " WHERE " + writtenByRunPredicate;
        Set<String> changedKeys = new LinkedHashSet<>(queryFormattedKeys(
                "SELECT " + joinIndexedAliases("MIN(K", ")", identifyingColumns) + " FROM (" + unionQuery
                        + ") b GROUP BY " + joinIndexedAliases("V", "", comparedColumns) + " HAVING SUM(Side) <> 0"));
        if (beforeImage != null && !keyColumns.isEmpty() && (isKeyed() || table.hasPrimaryKey(run.keys()))) {
            changedKeys.addAll(queryFormattedKeys("SELECT "
                    + MergeSql.joinMapped(keyColumns, key -> dialect.castToText(buildColumnRef(table, key), key), ", ")
                    + " FROM " + table.ref() + " JOIN " + beforeImage.ref() + " k ON "
                    + buildKeyMatchPredicate(beforeImage)
                    + " WHERE CASE WHEN " + writtenByRunPredicate + " THEN 1 ELSE 0 END = 0"));
        }
        if (!changedKeys.isEmpty()) {
            throw LandfallException.refused(
                    "Nothing was undone, since something else has changed rows of " + table.name() + " after that run: "
                            + MergeSql.joinMapped(identifyingColumns, TableColumn::getName, ", ") + " "
                            + changedKeys.stream().limit(MAX_REPORTED_ROWS).collect(joining("; "))
                            + (changedKeys.size() > MAX_REPORTED_ROWS ? "; and more." : "."));
        }
    }

    private List<String> queryFormattedKeys(String query) {
        String limitedQuery = dialect.addRowLimit(query + " ORDER BY 1", 2L * MAX_REPORTED_ROWS + 2);
        return catalog.getDatabase()
                .runBulkStatement(
                        () -> sql.queryList(limitedQuery, row -> MergeSql.formatKey(SqlExecutor.readStrings(row))));
    }

    private String buildComparisonSelect(
            List<TableColumn> comparedColumns,
            List<TableColumn> identifyingColumns,
            Function<TableColumn, String> valueExpression,
            int sign) {
        return "SELECT " + sign + " AS Side, "
                + IntStream.range(0, identifyingColumns.size())
                        .mapToObj(i -> dialect.castToText(
                                        valueExpression.apply(identifyingColumns.get(i)), identifyingColumns.get(i))
                                + " AS K" + i)
                        .collect(joining(", "))
                + ", "
                + IntStream.range(0, comparedColumns.size())
                        .mapToObj(i -> dialect.toExactComparand(
                                        valueExpression.apply(comparedColumns.get(i)), comparedColumns.get(i))
                                + " AS V" + i)
                        .collect(joining(", "));
    }

    private static String joinIndexedAliases(String prefix, String suffix, List<TableColumn> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> prefix + i + suffix)
                .collect(joining(", "));
    }

    private String buildKeyMatchPredicate(Table imageTable) {
        return MergeSql.joinMapped(
                keyColumns, key -> buildColumnRef(table, key) + " = " + buildImageValue(imageTable, key), " AND ");
    }

    private String buildColumnRef(Table owningTable, TableColumn column) {
        return owningTable.ref() + "." + dialect.quoteIdentifier(column.getName());
    }

    /// Returns the expression for the value of `column` in `imageTable`, aliased `k`, converted to the column's
    /// current type.
    private String buildImageValue(Table imageTable, TableColumn column) {
        TableColumn imageColumn = imageTable.findColumn(column.getName()).orElse(null);
        if (imageColumn == null) {
            // An Import table has no audit columns, so use the run's time. A column added after the run was null.
            boolean isRunTimestamp = Stream.of(ColumnNames.CREATED_ON, ColumnNames.UPDATED_ON)
                    .anyMatch(column.getName()::equalsIgnoreCase);
            return isRunTimestamp ? dialect.formatInstantLiteral(run.time()) : "CAST(NULL AS " + column.sqlType() + ")";
        }
        String value = "k." + dialect.quoteIdentifier(imageColumn.getName());
        return imageColumn.sqlType().equals(column.sqlType()) || !column.exactType()
                ? value
                : dialect.buildCastSql(value, imageColumn, column.spec());
    }
}
