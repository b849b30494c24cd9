package landfall.task;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.catalog.TableMetadataStore;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.Table;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.db.duckdb.DuckDbFile;
import landfall.load.FieldMapping;
import landfall.load.InvalidRows;
import landfall.merge.ImportTable;
import landfall.read.RowSource;
import landfall.scan.FileScan;
import landfall.spec.DataFileSpec;

/// Speculatively loads a large file into a work table while the user is still in the import wizard. If the column
/// mapping does not change, the work table is renamed to the Import table. Only the embedded database is used, so no
/// rows are sent to a server before the user confirms.
public final class EarlyLoad {
    private static final TableName TABLE_NAME = WorkTables.DEFAULT.locate(WorkTables.SharedTable.EARLY_LOAD);

    private final String loadId = Run.newId();
    private final RowSource source;
    private final DataFileSpec spec;
    private final DatabaseAddress database;
    private final DataFolder dataDirectory;
    private final CompletableFuture<Optional<FileLoader.Result>> loadResult = new CompletableFuture<>();
    private volatile ProgressListener progressListener = ProgressListener.NONE;
    private volatile boolean claimed;

    public EarlyLoad(FileScan scan, DataFileSpec spec, DataFolder dataDirectory) {
        source = scan.getSource();
        this.spec = spec;
        database = DuckDbFile.embeddedIn(dataDirectory);
        this.dataDirectory = dataDirectory;
    }

    /// Returns the work table's invalid rows. Like the table, they belong to the load whose ID is in the table's
    /// `OWN_IMPORT` metadata.
    private static InvalidRows getInvalidRows(DataFolder dataDirectory) {
        return InvalidRows.of(dataDirectory, TABLE_NAME.name());
    }

    /// Returns the marker file that indicates `LandfallEarly` may exist. Checking it avoids opening the database.
    private static File getMarkerFile(DataFolder dataDirectory) {
        return dataDirectory.file("database", "early-load").toFile();
    }

    /// Drops the work table and invalid rows that a killed process left behind.
    public static void dropOrphanedTable(DataFolder dataDirectory, ProgressMonitor monitor) {
        if (getMarkerFile(dataDirectory).exists()) {
            CatalogAccess.callForWriting(
                    DuckDbFile.embeddedIn(dataDirectory), monitor, catalog -> dropWorkTable(catalog, dataDirectory));
        }
    }

    private static boolean dropWorkTable(Catalog catalog, DataFolder dataDirectory) {
        catalog.getDatabase().acquireLock(TABLE_NAME);
        catalog.getDatabase().dropTableIfExists(TABLE_NAME);
        catalog.getTableMetadataStore().removeKey(TABLE_NAME, TableMetadataStore.MetadataKey.OWN_IMPORT);
        getInvalidRows(dataDirectory).delete();
        return getMarkerFile(dataDirectory).delete();
    }

    /// Returns whether the file is large and local, and `spec` does not target an existing table, which would
    /// determine the column types.
    public static boolean isApplicable(FileScan scan, DataFileSpec spec) {
        return scan.getFile().isLarge() && scan.getFile().getFile().path().isPresent() && spec.existingTable() == null;
    }

    /// Returns whether a run with `scan` and `otherSpec` would load exactly the same values as this load.
    public boolean isCompatibleWith(FileScan scan, DataFileSpec otherSpec) {
        return scan.getSource().equals(source)
                && FieldMapping.of(otherSpec, source).equals(FieldMapping.of(spec, source));
    }

    /// Loads the work table, then blocks until `cancel` is signalled. Drops the table at that point unless a run
    /// has claimed it.
    public void run(CancelSignal cancel) {
        CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
        cancel.addInterrupter(() -> cancelled.complete(true));
        try {
            loadResult.complete(
                    loadWorkTable(new ProgressMonitor(progress -> progressListener.onProgress(progress), cancel)));
            cancel.check();
            ParallelTasks.awaitResult(cancelled);
        } finally {
            loadResult.complete(Optional.empty());
            if (!claimed) {
                CatalogAccess.readOrDefault(
                        database,
                        false,
                        catalog -> findOwnedTable(catalog).isPresent() && dropWorkTable(catalog, dataDirectory));
            }
        }
    }

    private Optional<FileLoader.Result> loadWorkTable(ProgressMonitor monitor) {
        return CatalogAccess.callForWriting(database, monitor, catalog -> {
            Database db = catalog.getDatabase();
            FileLoader loader = new FileLoader(catalog, List.of(source), getInvalidRows(dataDirectory), monitor);
            dropWorkTable(catalog, dataDirectory);
            try {
                Files.createFile(getMarkerFile(dataDirectory).toPath());
            } catch (IOException e) {
                throw LandfallException.failed("Could not create the marker file " + getMarkerFile(dataDirectory), e);
            }
            catalog.getTableMetadataStore().setKey(TABLE_NAME, TableMetadataStore.MetadataKey.OWN_IMPORT, loadId);
            return loader.loadInto(
                    ImportTable.createTable(
                            db, TABLE_NAME, loader.createFieldMapping(spec).columns()),
                    spec,
                    false);
        });
    }

    /// Locks and returns the work table. Returns empty if it no longer belongs to this load, such as after another
    /// process has replaced it.
    private Optional<Table> findOwnedTable(Catalog catalog) {
        return ImportTable.findByRun(catalog, TABLE_NAME, loadId).flatMap(_ -> {
            catalog.getDatabase().acquireLock(TABLE_NAME);
            return ImportTable.findByRun(catalog, TABLE_NAME, loadId);
        });
    }

    /// Blocks until the load succeeds, fails or is cancelled, and forwards its progress to `monitor`.
    void awaitLoad(ProgressMonitor monitor) {
        progressListener = monitor.listener();
        try {
            while (!loadResult.isDone()) {
                monitor.cancelSignal().check();
                ParallelTasks.sleep(Duration.ofMillis(10));
            }
        } finally {
            progressListener = ProgressListener.NONE;
        }
    }

    /// Renames the work table to the Import table in place of running `loader`. Returns empty unless the load has
    /// completed, still owns the table, and used the file and field mapping that `loader` would use for
    /// `effectiveSpec`.
    Optional<FileLoader.Result> transferTo(FileLoader loader, DataFileSpec effectiveSpec) {
        Catalog catalog = loader.catalog();
        return loadResult
                .getNow(Optional.empty())
                .filter(result -> loader.sources().equals(List.of(source))
                        && result.fields().equals(loader.createFieldMapping(effectiveSpec)))
                .flatMap(result -> findOwnedTable(catalog).map(table -> {
                    ImportTable.replaceWith(catalog, effectiveSpec, table);
                    loader.invalidRows().replaceWith(getInvalidRows(dataDirectory));
                    dropWorkTable(catalog, dataDirectory);
                    claimed = true;
                    return result;
                }));
    }
}
