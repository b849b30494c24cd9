package landfall.merge;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.WorkTables;
import landfall.spec.ColumnNames;
import org.jspecify.annotations.Nullable;

/// The rows that a keyed merge inserts, updates and deletes, each with its new and old values. They are computed once
/// into a work table, aliased `c`, from which the plan is both built and applied.
final class ChangeSet {
    static final int INSERT = 1;
    static final int UPDATE = 2;
    /// An update of a soft-deleted row, which also clears its `DeletedOn`.
    static final int RESTORE = 3;

    static final int DELETE = 4;
    private static final int MAX_PREVIEW_ROWS = 200;

    private final MergeSql sql;
    final String tableRef;

    /// Compares the Import table with the target table and stores the differences in the work table.
    ///
    /// @param deletePredicate selects the target rows that may be deleted; empty if none may be
    ChangeSet(MergeSql sql, Optional<String> deletePredicate) {
        this.sql = sql;

        String targetRef = sql.getTargetTable().ref();
        String isNew = sql.buildCurrentValue(sql.keyColumns.getFirst()) + " IS NULL";
        String isChanged = Stream.concat(
                        Stream.of(isNew, "NOT (" + sql.buildNotDeletedPredicate() + ")"),
                        sql.listUpdatableColumns().stream()
                                .map(column -> sql.dialect.buildDistinctPredicate(
                                        column.incomingValue(), sql.buildCurrentValue(column), column.targetColumn())))
                .collect(joining(" OR "));
        String oldValues = MergeSql.joinMapped(
                sql.columns, column -> sql.buildCurrentValue(column) + " AS " + column.getOldValueAlias(), ", ");
        String select = "SELECT CASE WHEN " + isNew + " THEN " + INSERT + " WHEN " + sql.buildNotDeletedPredicate()
                + " THEN " + UPDATE
                + " ELSE " + RESTORE + " END AS Act, "
                + sql.lineExpression + " AS AtLine, "
                + MergeSql.joinMapped(
                        sql.columns, column -> column.incomingValue() + " AS " + column.getNewValueAlias(), ", ")
                + ", "
                + oldValues
                + " FROM " + sql.importTable.ref() + " i LEFT JOIN " + targetRef + " ON "
                + sql.buildKeyMatchPredicate(sql.keyColumns) + " WHERE "
                + isChanged;
        if (deletePredicate.isPresent()) {
            select +=
                    " UNION ALL SELECT " + DELETE + ", 0, " + MergeSql.joinMapped(sql.columns, _ -> "NULL", ", ") + ", "
                            + oldValues + " FROM " + targetRef + " WHERE " + deletePredicate.get()
                            + " AND NOT EXISTS (SELECT 1 FROM "
                            + sql.importTable.ref() + " i WHERE " + sql.buildKeyMatchPredicate(sql.keyColumns) + ")";
        }
        tableRef = sql.db.createScratchTable(
                sql.db.getWorkTables().locate(WorkTables.ScratchTable.CHANGE_SET, sql.spec.baseTable()), select);
    }

    /// Returns a predicate that is true for the rows of `targetRef` whose key is in the change set with one of
    /// `actions`.
    String buildExistsPredicate(String targetRef, int... actions) {
        return "EXISTS (SELECT 1 FROM " + tableRef + " c WHERE " + buildJoinPredicate(targetRef, actions) + ")";
    }

    String buildJoinPredicate(String targetRef, int... actions) {
        return buildActionPredicate(actions) + " AND "
                + MergeSql.joinMapped(
                        sql.keyColumns,
                        key -> targetRef + "."
                                + sql.dialect.quoteIdentifier(key.targetColumn().getName()) + " = c."
                                + key.getOldValueAlias(),
                        " AND ");
    }

    static String buildActionPredicate(int... actions) {
        return "c.Act IN (" + IntStream.of(actions).mapToObj(String::valueOf).collect(joining(", ")) + ")";
    }

    long countRows(int... actions) {
        return sql.countRows(tableRef + " c WHERE " + buildActionPredicate(actions));
    }

    /// Counts the updated rows, except those with `CreatedOn > createdAfter` or `UpdatedOn < updatedBefore`.
    long countUpdatesExcept(Instant createdAfter, Instant updatedBefore) {
        long exemptCount = sql.countRows(sql.getTargetTable().ref() + " WHERE ("
                + buildAuditPredicate(ColumnNames.CREATED_ON, ">", createdAfter) + " OR "
                + buildAuditPredicate(ColumnNames.UPDATED_ON, "<", updatedBefore) + ") AND EXISTS (SELECT 1 FROM "
                + tableRef + " c WHERE " + buildActionPredicate(UPDATE, RESTORE) + " AND "
                + MergeSql.joinMapped(
                        sql.keyColumns, key -> sql.buildCurrentValue(key) + " = c." + key.getOldValueAlias(), " AND ")
                + ")");
        return countRows(UPDATE, RESTORE) - exemptCount;
    }

    private String buildAuditPredicate(String columnName, String operator, Instant time) {
        Table table = sql.getTargetTable();
        return table.findColumn(columnName)
                .map(column -> table.ref() + "." + sql.dialect.quoteIdentifier(column.getName()) + " " + operator + " "
                        + sql.dialect.formatInstantLiteral(time))
                .orElse("1 = 0");
    }

    Map<String, Long> countChangesByColumn() {
        Map<String, Long> counts = new LinkedHashMap<>();
        List<MergeSql.Column> columns = sql.listUpdatableColumns();
        if (!columns.isEmpty()) {
            sql.db
                    .getSqlExecutor()
                    .forEachRow(
                            "SELECT "
                                    + MergeSql.joinMapped(
                                            columns,
                                            column -> "SUM(CASE WHEN "
                                                    + sql.dialect.buildDistinctPredicate(
                                                            column.getNewValueAlias(),
                                                            column.getOldValueAlias(),
                                                            column.targetColumn())
                                                    + " THEN 1 ELSE 0 END)",
                                            ", ")
                                    + " FROM " + tableRef + " c WHERE " + buildActionPredicate(UPDATE, RESTORE),
                            row -> {
                                for (int i = 0; i < columns.size(); i++) {
                                    counts.put(columns.get(i).spec().name(), row.getLong(i + 1));
                                }
                            });
        }
        counts.values().removeIf(changeCount -> changeCount == 0);
        return counts;
    }

    List<Plan.CellChange> listFirstChangedCells(Set<String> changedColumns) {
        List<MergeSql.Column> columns = sql.columns.stream()
                .filter(column -> changedColumns.contains(column.spec().name()))
                .toList();
        String textExpressions = Stream.concat(
                        sql.keyColumns.stream().map(key -> sql.buildTextExpression(key.getNewValueAlias(), key)),
                        columns.stream()
                                .flatMap(column -> Stream.of(
                                        sql.buildTextExpression(column.getOldValueAlias(), column),
                                        sql.buildTextExpression(column.getNewValueAlias(), column))))
                .collect(joining(", "));
        List<Plan.CellChange> cells = new ArrayList<>();
        String firstRowsQuery = sql.dialect.addRowLimit(
                "SELECT * FROM " + tableRef + " c WHERE " + buildActionPredicate(UPDATE, RESTORE) + " ORDER BY AtLine",
                MAX_PREVIEW_ROWS);
        sql.db
                .getSqlExecutor()
                .forEachRow(
                        "SELECT AtLine, Act, " + textExpressions + " FROM (" + firstRowsQuery + ") f ORDER BY AtLine",
                        row -> {
                            List<@Nullable String> values = SqlExecutor.readStrings(row);
                            int valueIndex = 2 + sql.keyColumns.size();
                            String key = MergeSql.formatKey(values.subList(2, valueIndex));
                            if (row.getInt(2) == RESTORE) {
                                cells.add(new Plan.CellChange(
                                        row.getLong(1), key, ColumnNames.DELETED_ON, "deleted", null));
                            }
                            for (MergeSql.Column column : columns) {
                                if (!Objects.equals(values.get(valueIndex), values.get(valueIndex + 1))) {
                                    cells.add(new Plan.CellChange(
                                            row.getLong(1),
                                            key,
                                            column.spec().name(),
                                            values.get(valueIndex),
                                            values.get(valueIndex + 1)));
                                }
                                valueIndex += 2;
                            }
                        });
        return cells;
    }

    List<String> listFirstDeletedKeys() {
        return sql.db
                .getSqlExecutor()
                .queryList(
                        sql.dialect.addRowLimit(
                                "SELECT "
                                        + MergeSql.joinMapped(
                                                sql.keyColumns,
                                                key -> sql.buildTextExpression(key.getOldValueAlias(), key),
                                                ", ")
                                        + " FROM " + tableRef + " c WHERE " + buildActionPredicate(DELETE)
                                        + " ORDER BY "
                                        + MergeSql.joinMapped(sql.keyColumns, MergeSql.Column::getOldValueAlias, ", "),
                                MAX_PREVIEW_ROWS),
                        row -> MergeSql.formatKey(SqlExecutor.readStrings(row)));
    }

    String computeChecksum() {
        List<String> checksumExpressions = Stream.concat(
                        Stream.of("Act"),
                        sql.columns.stream()
                                .flatMap(column -> Stream.of(column.getNewValueAlias(), column.getOldValueAlias())
                                        .map(value -> sql.dialect.toChecksumInput(value, column.targetColumn()))))
                .toList();
        return String.valueOf(sql.db
                .getSqlExecutor()
                .queryList(
                        "SELECT " + sql.dialect.buildChecksumSql(checksumExpressions) + " FROM " + tableRef,
                        SqlExecutor::readStrings));
    }
}
