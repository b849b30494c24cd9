package landfall.merge;

import java.util.List;
import java.util.Optional;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.catalog.TableMetadataStore;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.db.WorkTables;

/// Manages the tables from which a run is undone: the before image (rows that it updated or deleted) and the after
/// image (rows that it wrote). A run that created its table has no before image, and its Import table is retained as
/// the after image instead of a copy.
public final class UndoData {
    public static final int MAX_RETAINED_RUNS = 3;

    private final Catalog catalog;
    private final Database db;

    public UndoData(Catalog catalog) {
        this.catalog = catalog;
        db = catalog.getDatabase();
    }

    /// Copies the rows that a run affects from the target table to the before-image and after-image tables.
    record RowImageTables(
            Database db, String selectSql, String columnList, String beforeTableRef, String afterTableRef) {
        void saveBeforeImage(String condition) {
            copyRows(beforeTableRef, condition);
        }

        void saveAfterImage(String condition) {
            copyRows(afterTableRef, condition);
        }

        private void copyRows(String imageTableRef, String condition) {
            db.populateWorkTable(imageTableRef, columnList, selectSql + " WHERE " + condition);
        }
    }

    private TableName getBeforeTableName(String runId) {
        return db.getWorkTables().locate(WorkTables.UndoTable.BEFORE, runId);
    }

    private TableName getAfterTableName(String runId) {
        return db.getWorkTables().locate(WorkTables.UndoTable.AFTER, runId);
    }

    static List<TableColumn> listStoredColumns(Table table) {
        return table.columns().stream()
                .filter(column -> column.valueSource() != TableColumn.ValueSource.COMPUTED)
                .toList();
    }

    RowImageTables createRowImageTables(Table table, String runId) {
        Dialect dialect = db.getDialect();
        String columnList = MergeSql.joinMapped(
                listStoredColumns(table), column -> dialect.quoteIdentifier(column.getName()), ", ");
        RowImageTables images = new RowImageTables(
                db,
                "SELECT " + columnList + " FROM " + table.ref(),
                columnList,
                dialect.getTableRef(getBeforeTableName(runId)),
                dialect.getTableRef(getAfterTableName(runId)));
        db.getSqlExecutor().execute(dialect.buildCreateEmptyTableSql(images.beforeTableRef, images.selectSql));
        db.getSqlExecutor().execute(dialect.buildCreateEmptyTableSql(images.afterTableRef, images.selectSql));
        return images;
    }

    /// Renames `importTable`, which is about to be dropped, to its run's after-image table if an undo needs it.
    /// Returns whether it was renamed.
    boolean retainAsAfterImage(Table importTable, TableName name) {
        Optional<Run> run = catalog.getTableMetadataStore()
                .findRunId(name, TableMetadataStore.MetadataKey.OWN_IMPORT)
                .flatMap(catalog.getRunHistory()::find)
                .filter(owningRun -> owningRun.undoKept()
                        && db.findTable(getAfterTableName(owningRun.id())).isEmpty());
        run.ifPresent(owningRun -> db.getSqlExecutor()
                .execute(db.getDialect().buildRenameTableSql(importTable, getAfterTableName(owningRun.id()))));
        return run.isPresent();
    }

    Optional<Table> findBeforeTable(Run run) {
        return db.findTable(getBeforeTableName(run.id()));
    }

    Optional<Table> findAfterTable(Run run) {
        return db.findTable(getAfterTableName(run.id()))
                .or(() -> ImportTable.findByRun(
                        catalog, db.getWorkTables().locateImportTable(run.baseTable()), run.id()));
    }

    /// Drops the undo data of all but the newest `retainedRunCount` runs into `tableName`. Returns the number of
    /// runs whose data was dropped.
    public int retainNewestRuns(int retainedRunCount, TableName tableName) {
        List<Run> expiredRuns = catalog.getRunHistory().listByTable(tableName).stream()
                .filter(Run::undoKept)
                .skip(retainedRunCount)
                .toList();
        for (Run run : expiredRuns) {
            db.getSqlExecutor().runInTransaction(() -> {
                catalog.getRunHistory().markUndoUnavailable(run);
                dropTables(run);
            });
        }
        return expiredRuns.size();
    }

    void dropTables(Run run) {
        db.dropTableIfExists(getBeforeTableName(run.id()));
        db.dropTableIfExists(getAfterTableName(run.id()));
    }
}
