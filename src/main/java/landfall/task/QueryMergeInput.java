package landfall.task;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.catalog.RunCounts;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.Query;
import landfall.db.Table;
import landfall.load.InvalidRowWriter;
import landfall.load.InvalidRows;
import landfall.load.QueryBatchSource;
import landfall.merge.ImportTable;
import landfall.merge.QueryColumnMapping;
import landfall.merge.QueryLoader;
import landfall.merge.TargetTable;
import landfall.read.InvalidRow;
import landfall.spec.DataFileSpec;
import landfall.task.resolve.ApprovalPolicy;
import org.jspecify.annotations.Nullable;

/// A [MergeInput] that reads the result of a query.
final class QueryMergeInput implements MergeInput {
    private final QueryRequest request;
    private @Nullable RunIdentifiers identifiers;

    QueryMergeInput(QueryRequest request) {
        this.request = request;
    }

    /// Opens the database at `address`, or throws if it does not exist. Opening a missing DuckDB file would create
    /// it.
    static Database openExistingDatabase(DatabaseAddress address, ProgressMonitor monitor) {
        if (!address.exists()) {
            throw LandfallException.refused(address.getLabel() + " has no tables yet.");
        }
        return address.open(monitor);
    }

    @Override
    public DatabaseAddress getDatabase() {
        return request.database();
    }

    /// Validates the whole request before anything is written, including the run history.
    @Override
    public void prepareInput(ProgressMonitor monitor) {
        if (identifiers != null) {
            return;
        }
        if (!request.database().exists()) {
            throw LandfallException.refused("There is no table " + request.table() + ", since "
                    + request.database().getLabel() + " has no tables yet.");
        }
        try (Database sourceDb = openExistingDatabase(request.source(), monitor)) {
            Query query = Query.of(sourceDb, request.query());
            identifiers = CatalogAccess.callForReading(request.database(), monitor, catalog -> {
                DataFileSpec spec = createColumnMapping(catalog, query).spec();
                return new RunIdentifiers(
                        spec.baseTable(),
                        catalog.resolveSourceTable(spec),
                        request.getLabel(),
                        spec.settings().mode());
            });
        }
    }

    private QueryColumnMapping createColumnMapping(Catalog catalog, Query query) {
        QueryColumnMapping columnMapping =
                QueryColumnMapping.of(catalog, query, request.table(), request.keyColumns(), request.settings());
        ApprovalPolicy.requireApprovalOptional(
                catalog, catalog.resolveSourceTable(columnMapping.spec()), "a query has no spec");
        return columnMapping;
    }

    @Override
    public RunIdentifiers resolveIdentifiers(Catalog catalog) {
        return requireNonNull(identifiers);
    }

    @Override
    public StagedImport stageRows(Catalog catalog, InvalidRows invalidRows, ProgressMonitor monitor, boolean dryRun) {
        StagedImport stagedImport;
        try (Database sourceDb = request.source().open(monitor);
                InvalidRowWriter invalidRowWriter = invalidRows.createWriter()) {
            QueryColumnMapping columnMapping = createColumnMapping(catalog, Query.of(sourceDb, request.query()));
            List<Notice> notices = new ArrayList<>(columnMapping.notices());
            Table importTable = ImportTable.recreateTable(
                    catalog, columnMapping.spec(), columnMapping.fields().columns());
            ProgressMonitor.RowCounter progress = monitor.beginCountedStage(Progress.Stage.LOADING);
            QueryLoader loader = new QueryLoader(
                    catalog.getDatabase(),
                    importTable,
                    columnMapping,
                    request.bulkSettings(),
                    invalidRowWriter,
                    progress);
            long loadedRowCount = request.source().equals(request.database())
                    ? loader.loadFromSameDatabase(sourceDb, notices::add)
                    : loader.loadFromOtherDatabase(sourceDb);
            stagedImport = new StagedImport(
                    columnMapping.spec(),
                    null,
                    columnMapping.fields(),
                    RunCounts.ofLoad(loadedRowCount, invalidRowWriter.getRowCount(), 0, 0),
                    false,
                    new Run.Input(request.getLabel(), "", null),
                    notices,
                    List.of(),
                    List.of(),
                    List.of());
        }
        if (request.invalidRowsFile() != null) {
            invalidRows.exportCsv(request.invalidRowsFile());
        }
        return stagedImport;
    }

    /// Treats the target as an external table: a query never alters its columns or key, even if Landfall created
    /// it.
    @Override
    public TargetTable getTargetTable(Catalog catalog, DataFileSpec spec) {
        return TargetTable.of(catalog, spec).asUnmanaged();
    }

    /// Adds the key value to `row`, because a query result has no line numbers that the user could look up.
    @Override
    public InvalidRow annotateInvalidRow(InvalidRow row, StagedImport stagedImport) {
        String key = QueryBatchSource.formatKey(row, stagedImport.fields());
        return key.isEmpty() ? row : row.withReasonDetail(key);
    }
}
