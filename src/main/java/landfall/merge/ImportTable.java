package landfall.merge;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.catalog.Catalog;
import landfall.catalog.TableMetadataStore;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.TableName;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;

/// Creates, replaces and looks up the staging tables. The first column of each holds the row's line number.
public final class ImportTable {
    private ImportTable() {}

    /// Drops and creates `Import<Base>`. Throws if a table of that name exists and Landfall did not create it.
    public static Table recreateTable(Catalog catalog, DataFileSpec spec, List<ColumnSpec> columns) {
        return replaceTable(
                catalog,
                catalog.getDatabase().getWorkTables().locateImportTable(spec.baseTable()),
                name -> createTable(catalog.getDatabase(), name, columns));
    }

    /// Replaces `Import<Base>` by renaming the work table `loadedTable`. Throws if a table of that name exists and
    /// Landfall did not create it.
    public static void replaceWith(Catalog catalog, DataFileSpec spec, Table loadedTable) {
        Database db = catalog.getDatabase();
        replaceTable(catalog, catalog.getDatabase().getWorkTables().locateImportTable(spec.baseTable()), name -> {
            db.getSqlExecutor().execute(db.getDialect().buildRenameTableSql(loadedTable, name));

            return db.requireTable(name);
        });
    }

    private static Table replaceTable(Catalog catalog, TableName name, Function<TableName, Table> tableFactory) {
        Database db = catalog.getDatabase();
        Optional<Table> existingTable = db.findTable(name);
        if (existingTable.isPresent()
                && !(catalog.getTableMetadataStore().hasKey(name, TableMetadataStore.MetadataKey.OWN_IMPORT)
                        && existingTable
                                .get()
                                .findColumn(ColumnNames.LINE_NUMBER)
                                .isPresent())) {
            throw LandfallException.refused(
                    "Another table has the name of the Import table",
                    "The table " + existingTable.get().name()
                            + " exists, and Landfall did not create it, so it will not"
                            + " replace it. Choose another base name, or rename that table.");
        }
        return db.getSqlExecutor().callInTransaction(() -> {
            if (existingTable.isPresent() && !new UndoData(catalog).retainAsAfterImage(existingTable.get(), name)) {
                db.getSqlExecutor().execute("DROP TABLE " + existingTable.get().ref());
            }
            // The owning run ID stays empty until markLoaded is called.
            catalog.getTableMetadataStore().setKey(name, TableMetadataStore.MetadataKey.OWN_IMPORT, "");
            return tableFactory.apply(name);
        });
    }

    public static Table createTable(Database db, TableName name, List<ColumnSpec> columns) {
        Dialect dialect = db.getDialect();
        String definitions = Stream.concat(
                        Stream.of(ColumnSpec.of(ColumnNames.LINE_NUMBER, ColumnType.INTEGER)), columns.stream())
                .map(column -> dialect.formatIdentifier(column.name()) + " " + dialect.getTypeName(column))
                .collect(joining(", "));
        db.getSqlExecutor()
                .execute(dialect.getCreateStagingTablePrefix() + " " + dialect.getTableRef(name) + " (" + definitions
                        + ")");
        return db.requireTable(name);
    }

    /// Throws unless `loadedRowCount`, as reported by the database, equals `sentRowCount`.
    public static void requireAllRowsLoaded(long loadedRowCount, long sentRowCount) {
        if (loadedRowCount != sentRowCount) {
            throw LandfallException.failed("Row count mismatch: sent "
                    + MessageFormatter.formatCount(sentRowCount, "row") + ", but the database loaded "
                    + MessageFormatter.formatNumber(loadedRowCount) + ". Nothing was merged.");
        }
    }

    /// Records that the Import table of `spec` holds all rows of the run `runId`.
    public static void markLoaded(Catalog catalog, DataFileSpec spec, String runId) {
        catalog.getTableMetadataStore()
                .setKey(
                        catalog.getDatabase().getWorkTables().locateImportTable(spec.baseTable()),
                        TableMetadataStore.MetadataKey.OWN_IMPORT,
                        runId);
    }

    /// Returns the Import table `name`, or empty if it does not exist or does not hold the rows of the run `runId`.
    public static Optional<Table> findByRun(Catalog catalog, TableName name, String runId) {
        return catalog.getTableMetadataStore()
                .findRunId(name, TableMetadataStore.MetadataKey.OWN_IMPORT)
                .filter(runId::equals)
                .flatMap(_ -> catalog.getDatabase().findTable(name));
    }
}
