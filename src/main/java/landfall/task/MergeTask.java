package landfall.task;

import java.util.List;
import java.util.Set;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;
import landfall.load.InvalidRows;
import landfall.merge.MergeViolation;

/// The base class of tasks that merge in two phases: `prepare` loads and plans, and `apply` commits. The locks and the
/// connection are released between the phases, so `apply` verifies that the plan is still current.
public abstract class MergeTask<R> {
    private final DataFolder dataDirectory;

    MergeTask(DataFolder dataDirectory) {
        this.dataDirectory = dataDirectory;
    }

    abstract MergeInput createInput(R request);

    abstract Set<MergeViolation.Kind> getConsent(R request);

    /// Loads, plans and merges in one session. If this throws, the target table's rows are unchanged.
    public ImportResult run(R request, ProgressListener listener, CancelSignal cancel) {
        try (RunSession session = new RunSession(
                createInput(request), Run.newId(), dataDirectory, new ProgressMonitor(listener, cancel))) {
            return session.callRecordingFailure(
                    () -> session.commitMerge(session.planMerge(session.stageRows(false), false), getConsent(request)));
        }
    }

    /// Loads and plans without modifying the target table, the saved spec or the history.
    public Review prepare(R request, ProgressListener listener, CancelSignal cancel) {
        return prepare(request, List.of(), listener, cancel);
    }

    /// Prepares one file of a dry run of several files into the same table.
    ///
    /// @param earlierReviews the reviews of the files that a real run would have merged by now
    public Review prepare(R request, List<Review> earlierReviews, ProgressListener listener, CancelSignal cancel) {
        String runId = Run.newId();
        try (RunSession session =
                new RunSession(createInput(request), runId, dataDirectory, new ProgressMonitor(listener, cancel))) {
            return session.planMerge(
                    session.stageRows(true),
                    true,
                    earlierReviews.stream().map(review -> review.stagedImport).toList());
        } catch (RuntimeException | Error e) {
            InvalidRows.of(dataDirectory, runId).delete();
            throw e;
        }
    }

    /// Confirms the suggested key of `review`, plans again, and returns the new review.
    public Review confirmKey(Review review, ProgressListener listener, CancelSignal cancel) {
        try (RunSession session = resumeSession(review, listener, cancel)) {
            return session.planMerge(session.restageIfStale(review.stagedImport).withKeyConfirmed(), true);
        }
    }

    /// Commits the plan of `review` and returns an [ImportResult]. If the table has changed so that the plan
    /// differs, commits nothing and returns a new [Review].
    public MergeOutcome apply(
            Review review, Set<MergeViolation.Kind> consent, ProgressListener listener, CancelSignal cancel) {
        try (RunSession session = resumeSession(review, listener, cancel)) {
            return session.callRecordingFailure(() -> {
                Review currentReview = session.planMerge(session.restageIfStale(review.stagedImport), true);
                boolean unchanged = currentReview.plan().equals(review.plan())
                        && currentReview.counts().equals(review.counts())
                        && currentReview.getViolations().equals(review.getViolations())
                        && currentReview.stagedImport.input().equals(review.stagedImport.input());
                return unchanged ? session.commitMerge(currentReview, consent) : currentReview;
            });
        }
    }

    /// Deletes the stored invalid rows of a review that will not be applied.
    public void discard(Review review) {
        review.invalidRows().delete();
    }

    private RunSession resumeSession(Review review, ProgressListener listener, CancelSignal cancel) {
        return new RunSession(review.input, review.runId, dataDirectory, new ProgressMonitor(listener, cancel));
    }
}
