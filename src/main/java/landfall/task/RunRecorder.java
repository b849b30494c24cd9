package landfall.task;

import java.time.Instant;
import java.util.List;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.Log;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.catalog.RunCounts;
import landfall.load.InvalidRows;
import landfall.merge.UndoData;
import landfall.task.resolve.PendingSpecVersion;
import org.jspecify.annotations.Nullable;

/// Writes one run's outcome to the history and the log, and deletes the invalid rows that the history no longer
/// retains.
final class RunRecorder {
    private final String runId;
    private final MergeInput.RunIdentifiers identifiers;
    private final Catalog catalog;
    private final DataFolder dataDirectory;

    RunRecorder(String runId, MergeInput.RunIdentifiers identifiers, Catalog catalog, DataFolder dataDirectory) {
        this.runId = runId;
        this.identifiers = identifiers;
        this.catalog = catalog;
        this.dataDirectory = dataDirectory;
    }

    Instant getNextTimestamp() {
        return catalog.getRunHistory().getNextTimestamp(identifiers.table());
    }

    /// Records a merge and saves its pending spec version. Call it inside the merge's transaction.
    Run recordMerge(Review review, Instant time) {
        return recordRun(
                review.stagedImport, time, saveSpec(review.stagedImport), review.counts(), Run.Outcome.MERGED, "");
    }

    Run recordLoad(Review review) {
        return recordRun(
                review.stagedImport,
                getNextTimestamp(),
                review.stagedImport.getBaseVersion(),
                review.counts(),
                Run.Outcome.LOADED,
                "");
    }

    /// Records a run that ended with `failure`. A usage error is not recorded. The failure's message is never
    /// stored, because it may contain data values.
    ///
    /// @param stagedImport null if the run failed before its rows were loaded
    void recordFailure(Throwable failure, @Nullable StagedImport stagedImport) {
        if (!(failure instanceof LandfallException expectedFailure)) {
            recordFailure(Run.Outcome.FAILED, "An unexpected error", stagedImport);
            return;
        }
        switch (expectedFailure.kind()) {
            case USAGE -> InvalidRows.of(dataDirectory, runId).delete();
            case REFUSED ->
                recordFailure(Run.Outcome.REFUSED, getRefusalReason(expectedFailure, stagedImport), stagedImport);
            case FAILED -> recordFailure(Run.Outcome.FAILED, "", stagedImport);
            case CANCELLED -> recordFailure(Run.Outcome.CANCELLED, "", stagedImport);
        }
    }

    private void recordFailure(Run.Outcome outcome, String detail, @Nullable StagedImport stagedImport) {
        if (stagedImport == null) {
            recordRun(null, getNextTimestamp(), 0, RunCounts.NONE, outcome, detail);
            InvalidRows.of(dataDirectory, runId).delete();
        } else {
            recordRun(
                    stagedImport,
                    getNextTimestamp(),
                    stagedImport.getBaseVersion(),
                    stagedImport.counts(),
                    outcome,
                    detail);
        }
        deleteExpiredInvalidRows();
    }

    /// Returns the title of `refusal`, or else a generic text for the phase that failed.
    private static String getRefusalReason(LandfallException refusal, @Nullable StagedImport stagedImport) {
        if (!refusal.title().isEmpty()) {
            return refusal.title();
        }
        return stagedImport == null ? "The rows could not be loaded" : "The table cannot take the rows as it is";
    }

    /// Saves the pending spec version, if there is one, and returns the version that the run used.
    private int saveSpec(StagedImport stagedImport) {
        PendingSpecVersion pendingSpec = stagedImport.pendingSpec();
        if (pendingSpec == null || pendingSpec.spec() == null) {
            return stagedImport.getBaseVersion();
        }
        return catalog.getSpecStore()
                .save(
                        pendingSpec.spec(),
                        pendingSpec.latestVersion(),
                        "Saved by the import of " + stagedImport.input().name())
                .version();
    }

    private Run recordRun(
            @Nullable StagedImport stagedImport,
            Instant time,
            int specVersion,
            RunCounts counts,
            Run.Outcome outcome,
            String detail) {
        Run run = new Run(
                runId,
                identifiers.baseTable(),
                identifiers.table().toString(),
                Catalog.getUserName(),
                time,
                stagedImport == null ? new Run.Input(identifiers.inputName(), "", null) : stagedImport.input(),
                stagedImport == null || specVersion == 0
                        ? ""
                        : stagedImport.spec().key(),
                specVersion,
                identifiers.mode(),
                stagedImport == null ? List.of() : stagedImport.spec().keyNames(),
                counts,
                outcome,
                detail,
                outcome == Run.Outcome.MERGED);
        catalog.getRunHistory().saveRun(run);
        Log.write(
                dataDirectory,
                "Run " + runId + " into " + run.table() + " on "
                        + catalog.getDatabase().getDialect().getProductName() + ": " + outcome + ". " + run.summary());
        return run;
    }

    void deleteExpiredInvalidRows() {
        catalog.getRunHistory().listByTable(identifiers.table()).stream()
                .skip(UndoData.MAX_RETAINED_RUNS)
                .filter(run -> run.counts().invalid() > 0)
                .forEach(run -> InvalidRows.of(dataDirectory, run.id()).delete());
    }
}
