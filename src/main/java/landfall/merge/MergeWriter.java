package landfall.merge;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.catalog.Catalog;
import landfall.catalog.TableMetadataStore;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.WorkTables;
import landfall.spec.ColumnNames;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;

/// Applies a plan with plain UPDATE, INSERT and DELETE statements, and checks each affected row count against the plan.
final class MergeWriter {
    /// Up to this row count, rows are inserted in file order, which users expect. Above it, the sort is too
    /// expensive.
    private static final long MAX_ORDERED_INSERT_ROWS = 200_000;

    private final Catalog catalog;
    private final MergeSql sql;
    private final Dialect dialect;
    private final Plan plan;
    private final String runId;
    private final String runTimeLiteral;
    private @Nullable Table prebuiltTable;

    MergeWriter(Catalog catalog, MergeSql sql, Plan plan, String runId, Instant time) {
        this.catalog = catalog;
        this.sql = sql;
        this.plan = plan;
        this.runId = runId;
        dialect = sql.dialect;
        runTimeLiteral = dialect.formatInstantLiteral(time);
    }

    /// Fills a large new table as a work table before the run's transaction, on databases where that is faster.
    /// `writeChanges` renames it within the transaction.
    void prebuildNewTable() {
        if (sql.target.table() == null
                && plan.inserted() > MAX_ORDERED_INSERT_ROWS
                && dialect.prefersCopyOutsideTransaction()) {
            Table table = sql.migration.createTable(
                    ScratchTables.reserveName(sql.db, WorkTables.ScratchTable.NEW_TABLE, sql.spec.baseTable()));
            checkRowCount(
                    plan.inserted(),
                    sql.db.copyOutsideTransaction(
                            buildInsertSql(table, MergeSql.Column::incomingValue, sql.importTable.ref() + " i"),
                            sql.importTable));
            prebuiltTable = table;
        }
    }

    /// Migrates the schema, then writes the rows and the undo data. DDL comes first, because in some databases it
    /// implicitly commits the preceding statements.
    ///
    /// @param changes null to insert every incoming row
    /// @param replacePredicate selects the target rows to delete before that insert; null to delete none
    void writeChanges(@Nullable ChangeSet changes, @Nullable String replacePredicate) {
        boolean isNewTable = sql.target.table() == null;
        if (isNewTable) {
            catalog.getTableMetadataStore().setKey(sql.target.name(), TableMetadataStore.MetadataKey.OWN_SOURCE, runId);
        }
        if (prebuiltTable != null) {
            sql.db.getSqlExecutor().execute(dialect.buildRenameTableSql(prebuiltTable, sql.target.name()));
            sql.migration.addDeferredPrimaryKey(sql.db.requireTable(sql.target.name()));
            return;
        }
        Table table = sql.migration.apply();
        UndoData.RowImageTables rowImages =
                isNewTable ? null : new UndoData(catalog).createRowImageTables(table, runId);
        if (changes != null) {
            writeByKey(table, changes, requireNonNull(rowImages));
        } else {
            if (replacePredicate != null) {
                requireNonNull(rowImages).saveBeforeImage(replacePredicate);
                executeAndCheckRowCount(plan.deleted(), "DELETE FROM " + table.ref() + " WHERE " + replacePredicate);
            }
            insertAllRows(table);
        }
        if (rowImages != null) {
            rowImages.saveAfterImage(quoteAuditColumn(table, ColumnNames.UPDATED_ON) + " = " + runTimeLiteral);
        }
        sql.migration.addDeferredPrimaryKey(table);
    }

    private void writeByKey(Table table, ChangeSet changes, UndoData.RowImageTables rowImages) {
        if (plan.updated() + plan.deleted() > 0) {
            rowImages.saveBeforeImage(
                    changes.buildExistsPredicate(table.ref(), ChangeSet.UPDATE, ChangeSet.RESTORE, ChangeSet.DELETE));
        }
        String updatedOnAssignment = quoteAuditColumn(table, ColumnNames.UPDATED_ON) + " = " + runTimeLiteral;
        if (plan.deleted() > 0) {
            String deleteWhereClause = " WHERE " + changes.buildExistsPredicate(table.ref(), ChangeSet.DELETE);
            executeAndCheckRowCount(
                    plan.deleted(),
                    sql.getMode() == MergeMode.INSERT_UPDATE_SOFT_DELETE
                            ? "UPDATE " + table.ref() + " SET " + updatedOnAssignment + ", "
                                    + quoteAuditColumn(table, ColumnNames.DELETED_ON) + " = " + runTimeLiteral
                                    + deleteWhereClause
                            : "DELETE FROM " + table.ref() + deleteWhereClause);
        }
        if (plan.updated() > 0) {
            List<String> assignments = new ArrayList<>(List.of(updatedOnAssignment));
            sql.listUpdatableColumns().stream()
                    .filter(column ->
                            plan.changedColumns().containsKey(column.spec().name()))
                    .forEach(column -> assignments.add(dialect.quoteIdentifier(
                                    column.targetColumn().getName()) + " = c." + column.getNewValueAlias()));
            table.findColumn(ColumnNames.DELETED_ON)
                    .ifPresent(column -> assignments.add(dialect.quoteIdentifier(column.getName()) + " = NULL"));
            String update = "UPDATE " + table.ref() + " SET " + String.join(", ", assignments) + " FROM "
                    + changes.tableRef + " c WHERE "
                    + changes.buildJoinPredicate(table.ref(), ChangeSet.UPDATE, ChangeSet.RESTORE);
            checkRowCount(plan.updated(), sql.db.executeBulkUpdate(update));
        }
        insertRows(
                table,
                MergeSql.Column::getNewValueAlias,
                changes.tableRef + " c WHERE " + ChangeSet.buildActionPredicate(ChangeSet.INSERT),
                "AtLine");
    }

    private void insertAllRows(Table table) {
        insertRows(table, MergeSql.Column::incomingValue, sql.importTable.ref() + " i", sql.lineExpression);
    }

    private void insertRows(
            Table table, Function<MergeSql.Column, String> valueExpression, String fromClause, String lineExpression) {
        if (plan.inserted() > 0) {
            executeAndCheckRowCount(
                    plan.inserted(),
                    buildInsertSql(table, valueExpression, fromClause)
                            + (plan.inserted() <= MAX_ORDERED_INSERT_ROWS ? " ORDER BY " + lineExpression : ""));
        }
    }

    private String buildInsertSql(Table table, Function<MergeSql.Column, String> valueExpression, String fromClause) {
        return "INSERT INTO " + table.ref() + " ("
                + MergeSql.joinMapped(
                        sql.columns,
                        column -> dialect.quoteIdentifier(column.targetColumn().getName()),
                        ", ")
                + ", "
                + quoteAuditColumn(table, ColumnNames.CREATED_ON) + ", "
                + quoteAuditColumn(table, ColumnNames.UPDATED_ON) + ") SELECT "
                + MergeSql.joinMapped(sql.columns, valueExpression, ", ") + ", " + runTimeLiteral + ", "
                + runTimeLiteral + " FROM " + fromClause;
    }

    private String quoteAuditColumn(Table table, String name) {
        return dialect.quoteIdentifier(table.requireColumn(name).getName());
    }

    private void executeAndCheckRowCount(long expectedRowCount, String statement) {
        checkRowCount(expectedRowCount, sql.db.getSqlExecutor().execute(statement));
    }

    private void checkRowCount(long expectedRowCount, long affectedRowCount) {
        if (affectedRowCount != expectedRowCount) {
            throw LandfallException.failed(sql.target.name() + " was modified concurrently: expected "
                    + MessageFormatter.formatCount(expectedRowCount, "affected row") + ", got "
                    + MessageFormatter.formatNumber(affectedRowCount)
                    + ". Nothing was merged. Try again.");
        }
    }
}
