package landfall.task;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.catalog.SavedSpec;
import landfall.db.Database;
import landfall.db.Table;
import landfall.db.TableName;
import landfall.load.InvalidRows;
import landfall.merge.ImportTable;
import landfall.merge.MergeOperation;
import landfall.merge.MergeViolation;
import landfall.merge.Plan;
import landfall.merge.ScratchTables;
import landfall.merge.UndoData;
import landfall.read.InvalidRow;
import landfall.task.resolve.PendingSpecVersion;
import org.jspecify.annotations.Nullable;

/// Holds one run's database connection and table locks until `close()`.
final class RunSession implements AutoCloseable {
    private final MergeInput input;
    private final String runId;
    private final RunRecorder recorder;
    private final ProgressMonitor monitor;
    private final Database db;
    private final Catalog catalog;
    private final MergeInput.RunIdentifiers identifiers;
    private final InvalidRows invalidRows;
    private @Nullable StagedImport currentImport;
    private @Nullable MergeOperation mergeOperation;
    /// Whether the run's outcome is in the history, so that a later failure must not replace it.
    private boolean outcomeRecorded;

    RunSession(MergeInput input, String runId, DataFolder dataDirectory, ProgressMonitor monitor) {
        this.input = input;
        this.runId = runId;

        this.monitor = monitor;
        input.prepareInput(monitor);
        invalidRows = InvalidRows.of(dataDirectory, runId);
        db = input.getDatabase().open(monitor);
        try {
            catalog = Catalog.openForWriting(input.getDatabase(), db, monitor);
            identifiers = input.resolveIdentifiers(catalog);
            lockTables(catalog, identifiers.baseTable(), identifiers.table());
        } catch (RuntimeException | Error e) {
            try (db) {
                throw e;
            }
        }
        recorder = new RunRecorder(runId, identifiers, catalog, dataDirectory);
    }

    /// Locks the Import table and then `table`, and drops orphaned work tables. The fixed lock order prevents
    /// deadlocks between runs.
    static void lockTables(Catalog catalog, String baseTable, TableName table) {
        Database db = catalog.getDatabase();
        db.acquireLock(db.getWorkTables().locateImportTable(baseTable));
        db.acquireLock(table);
        ScratchTables.dropOrphanedTables(catalog, baseTable);
    }

    /// Loads the Import table and marks it as belonging to this run.
    ///
    /// @param dryRun whether the run may never be applied, in which case it must not modify the saved specs
    StagedImport stageRows(boolean dryRun) {
        StagedImport stagedImport = input.stageRows(catalog, invalidRows, monitor, dryRun);
        ImportTable.markLoaded(catalog, stagedImport.spec(), runId);
        currentImport = stagedImport;
        return stagedImport;
    }

    /// Returns `previousImport`, or stages the rows again if another run has since replaced the Import table or
    /// saved the spec.
    StagedImport restageIfStale(StagedImport previousImport) {
        PendingSpecVersion pendingSpec = previousImport.pendingSpec();
        boolean sameSpec = pendingSpec == null
                || pendingSpec.latestVersion()
                        == catalog.getSpecStore()
                                .findLatestVersion(previousImport.spec().key())
                                .map(SavedSpec::version)
                                .orElse(0);
        // Also compare the row count, because a server restart can truncate unlogged tables.
        boolean sameRows = ImportTable.findByRun(
                        catalog, db.getWorkTables().locateImportTable(identifiers.baseTable()), runId)
                .filter(table -> db.countRows(table) == previousImport.counts().loaded())
                .isPresent();
        if (sameSpec && sameRows) {
            currentImport = previousImport;
            return previousImport;
        }
        StagedImport restagedImport = stageRows(true);
        return previousImport.spec().keyConfirmed()
                        && previousImport
                                .spec()
                                .keyNames()
                                .equals(restagedImport.spec().keyNames())
                ? restagedImport.withKeyConfirmed()
                : restagedImport;
    }

    /// Plans the merge of `stagedImport` into the target table.
    ///
    /// @param includeFingerprint whether to add a checksum of the affected rows, for comparison with an earlier or
    ///     later plan
    Review planMerge(StagedImport stagedImport, boolean includeFingerprint) {
        return planMerge(stagedImport, includeFingerprint, List.of());
    }

    /// @param plannedImports the earlier files of the same dry run
    Review planMerge(StagedImport stagedImport, boolean includeFingerprint, List<StagedImport> plannedImports) {
        monitor.beginStage(Progress.Stage.PLANNING);
        Table importTable = db.requireTable(db.getWorkTables().locateImportTable(identifiers.baseTable()));
        db.optimizeForKeyJoins(importTable, stagedImport.spec().keyNames());
        MergeOperation plannedMerge = MergeOperation.createPlanned(
                catalog,
                stagedImport.spec(),
                input.getTargetTable(catalog, stagedImport.spec()),
                new MergeOperation.StagedRows(
                        importTable,
                        stagedImport.fields(),
                        stagedImport.counts().loaded(),
                        stagedImport.distinctKeys(),
                        invalidRows));
        mergeOperation = plannedMerge;
        List<Notice> notices = new ArrayList<>(stagedImport.notices());
        HistoryValidator.Result historyResult = HistoryValidator.validate(
                catalog, identifiers.table(), input, stagedImport, plannedMerge, plannedImports);
        notices.addAll(historyResult.notices());
        List<MergeViolation> violations = new ArrayList<>(historyResult.violations());
        violations.addAll(plannedMerge.getViolations());
        Plan plan = includeFingerprint ? plannedMerge.computeFingerprintedPlan() : plannedMerge.getPlan();
        notices.addAll(plan == null ? List.of() : plan.typedNotices());
        return createReview(stagedImport, plan, violations, notices);
    }

    /// Returns a review without a merge plan, for a run that only loads.
    Review createLoadReview(StagedImport stagedImport) {
        return createReview(stagedImport, null, List.of(), stagedImport.notices());
    }

    private Review createReview(
            StagedImport stagedImport,
            @Nullable Plan plan,
            List<MergeViolation> mergeViolations,
            List<Notice> notices) {
        List<MergeViolation> violations = new ArrayList<>(stagedImport.violations());
        InvalidRowLimit.findViolation(
                        stagedImport.counts().invalid(),
                        stagedImport.spec().settings(),
                        readFirstInvalidRows(stagedImport))
                .ifPresent(violations::add);
        violations.addAll(mergeViolations);
        return new Review(input, runId, stagedImport, plan, violations, notices, invalidRows);
    }

    ImportResult commitMerge(Review review, Set<MergeViolation.Kind> consent) {
        requireNoViolations(review, consent);
        StagedImport stagedImport = review.stagedImport;
        input.beforeCommit(stagedImport);
        monitor.beginStage(Progress.Stage.MERGING);
        Instant time = recorder.getNextTimestamp();
        Run run = requireNonNull(mergeOperation).apply(runId, time, () -> recorder.recordMerge(review, time));
        outcomeRecorded = true;
        db.getSqlExecutor().disableCancellation();
        List<Notice> notices = collectNotices(review);
        String laterFailure = null;
        try {
            notices.addAll(input.afterCommit(stagedImport, run));
            new UndoData(catalog).retainNewestRuns(UndoData.MAX_RETAINED_RUNS, identifiers.table());
            recorder.deleteExpiredInvalidRows();
        } catch (LandfallException e) {
            laterFailure = "The rows are merged, but: " + e.getText();
        }
        return new ImportResult(
                run, stagedImport.spec(), review.plan().orElseThrow(), notices, invalidRows, laterFailure);
    }

    /// Records a load-only run with outcome `LOADED`. Throws if `review` has violations.
    ImportResult finishLoad(Review review) {
        requireNoViolations(review, Set.of());
        Run run = recorder.recordLoad(review);
        outcomeRecorded = true;
        recorder.deleteExpiredInvalidRows();
        return new ImportResult(run, review.spec(), null, collectNotices(review), invalidRows, null);
    }

    private List<Notice> collectNotices(Review review) {
        List<Notice> notices = new ArrayList<>(review.typedNotices());
        if (review.plan().isEmpty() || review.plan().get().tableRows() > 0) {
            review.columnChanges().forEach(change -> notices.add(Notice.of(change + ".")));
        }
        long invalidRowCount = review.counts().invalid();
        if (invalidRowCount > 0) {
            notices.add(InvalidRowLimit.createNotice(invalidRowCount, readFirstInvalidRows(review.stagedImport)));
            review.offers().forEach(offer -> notices.add(offer.toNotice()));
        }
        return notices;
    }

    private List<InvalidRow> readFirstInvalidRows(StagedImport stagedImport) {
        return invalidRows.readFirstRows(InvalidRowLimit.MAX_REPORTED_ROWS).stream()
                .map(row -> input.annotateInvalidRow(row, stagedImport))
                .toList();
    }

    private void requireNoViolations(Review review, Set<MergeViolation.Kind> consent) {
        List<MergeViolation> violations = review.getUnwaivedViolations(consent);
        if (!violations.isEmpty()) {
            throw LandfallException.refused(
                    violations.stream()
                            .map(violation -> violation.kind().getTitle())
                            .collect(joining("; ")),
                    review.listRefusalNotices(consent));
        }
    }

    /// Returns the result of `action`. If it throws, records the failed run in the history, provided that the
    /// database is still reachable, and rethrows.
    <T> T callRecordingFailure(Supplier<T> action) {
        try {
            return action.get();
        } catch (IncomingFileMergeInput.AlreadyImportedException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            try {
                db.getSqlExecutor().disableCancellation();
                if (!outcomeRecorded) {
                    recorder.recordFailure(e, currentImport);
                }
            } catch (RuntimeException recordingException) {
                e.addSuppressed(recordingException);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        db.close();
    }
}
