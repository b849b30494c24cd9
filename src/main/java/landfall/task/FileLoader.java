package landfall.task;

import java.util.List;
import java.util.Optional;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.RunCounts;
import landfall.db.Database;
import landfall.db.Table;
import landfall.load.ColumnLoadStatistics;
import landfall.load.FieldMapping;
import landfall.load.FileBatchSource;
import landfall.load.InvalidRowWriter;
import landfall.load.InvalidRows;
import landfall.load.MultiFileBatchSource;
import landfall.merge.ImportTable;
import landfall.merge.MergeViolation;
import landfall.read.RowSource;
import landfall.scan.KeyHashTracker;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// Loads a file, or the entries of a zip archive, into the Import table in a single pass.
record FileLoader(Catalog catalog, List<RowSource> sources, InvalidRows invalidRows, ProgressMonitor monitor) {
    /// The result of a completed load.
    ///
    /// @param parts the read statistics of each file
    /// @param columnStatistics null for multiple files, which are always scanned before they are loaded
    /// @param supersededRowCount the number of rows deleted because a later file has the same key
    record Result(
            FieldMapping fields,
            List<MultiFileBatchSource.Part> parts,
            @Nullable ColumnLoadStatistics columnStatistics,
            boolean distinctKeys,
            long loadedRowCount,
            long invalidRowCount,
            long supersededRowCount) {
        RunCounts toRunCounts(int correctedRowCount) {
            long skippedRowCount = parts.stream()
                    .mapToLong(part -> part.statistics().getSkippedRowCount())
                    .sum();
            return RunCounts.ofLoad(
                    loadedRowCount - supersededRowCount,
                    invalidRowCount,
                    skippedRowCount + supersededRowCount,
                    correctedRowCount);
        }
    }

    FieldMapping createFieldMapping(DataFileSpec spec) {
        return FieldMapping.of(spec, sources.getFirst())
                .withDialect(catalog.getDatabase().getDialect());
    }

    /// Recreates and loads the Import table. Returns empty if `stopOnMismatch` is set and a value does not conform
    /// to `spec`.
    Optional<Result> loadImportTable(DataFileSpec spec, boolean stopOnMismatch) {
        return loadInto(
                ImportTable.recreateTable(
                        catalog, spec, createFieldMapping(spec).columns()),
                spec,
                stopOnMismatch);
    }

    Optional<Result> loadInto(Table table, DataFileSpec spec, boolean stopOnMismatch) {
        Database db = catalog.getDatabase();
        RowSource source = sources.getFirst();
        FieldMapping fields = createFieldMapping(spec);
        int batchSize = spec.settings().batchSize();
        ProgressMonitor.RowCounter progress = monitor.beginCountedStage(Progress.Stage.LOADING);
        try (InvalidRowWriter invalidRowWriter = invalidRows.createWriter()) {
            long loadedRowCount;
            List<MultiFileBatchSource.Part> parts;
            ColumnLoadStatistics columnStatistics = null;
            boolean distinctKeys = false;
            if (sources.size() == 1) {
                try (FileBatchSource batches = new FileBatchSource(
                                source, fields, batchSize, stopOnMismatch, invalidRowWriter, progress);
                        KeyHashTracker keyTracker = new KeyHashTracker(batches, fields.columns())) {
                    loadedRowCount = db.bulkLoad(table, fields.columns(), keyTracker);
                    if (batches.isStopped()) {
                        return Optional.empty();
                    }
                    parts = List.of(
                            new MultiFileBatchSource.Part(source.getTableFile(), batches.getReadStatistics(), 0));
                    columnStatistics = batches.getColumnStatistics();
                    distinctKeys = keyTracker.areKeysDistinct(monitor.cancelSignal());
                }
            } else {
                try (MultiFileBatchSource batches =
                        new MultiFileBatchSource(sources, fields, batchSize, invalidRowWriter, progress)) {
                    loadedRowCount = db.bulkLoad(table, fields.columns(), batches);
                    parts = batches.getParts();
                }
            }
            parts.forEach(part -> part.file().requireRows(part.statistics()));
            long dataRowCount = parts.stream()
                    .mapToLong(part -> part.statistics().getDataRowCount())
                    .sum();
            ImportTable.requireAllRowsLoaded(loadedRowCount, dataRowCount - invalidRowWriter.getRowCount());
            long supersededRowCount = MultiFileValidator.deleteSupersededRows(db, table, spec, parts);
            return Optional.of(new Result(
                    fields,
                    parts,
                    columnStatistics,
                    distinctKeys,
                    loadedRowCount,
                    invalidRowWriter.getRowCount(),
                    supersededRowCount));
        }
    }

    /// Returns a `CONTROL_TOTAL` violation for each totals row that does not match the data. Such rows are stored
    /// as invalid rows, but must refuse the merge even if invalid rows are allowed.
    List<MergeViolation> findTotalsMismatches(Result result) {
        return result.parts.stream()
                .flatMap(part -> part.statistics().getRejectedTotalsRows().stream()
                        .map(row -> sources.size() == 1
                                ? row
                                : row.withReasonDetail("in " + part.file().getName())))
                .map(row -> new MergeViolation(
                        MergeViolation.Kind.CONTROL_TOTAL, "A control total does not match. " + row.describe()))
                .toList();
    }
}
