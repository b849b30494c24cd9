package landfall.ui.review;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;
import landfall.catalog.Run;
import landfall.merge.MergeViolation;
import landfall.task.ImportResult;
import landfall.task.MergeOutcome;
import landfall.task.MergeTask;
import landfall.task.Review;
import landfall.ui.common.BackgroundService;
import org.jspecify.annotations.Nullable;

/// View model of one merge, from the load to the result.
public final class MergeFlow<R> {
    public final BackgroundService<MergeOutcome> mergeService = new BackgroundService<>();
    final BackgroundService<Run> undoService = new BackgroundService<>();
    public final ObjectProperty<@Nullable Review> review = new SimpleObjectProperty<>();
    public final ObjectProperty<@Nullable ImportResult> result = new SimpleObjectProperty<>();
    /// Whether `review` replaces one that became stale because the table was modified.
    public final BooleanProperty replanned = new SimpleBooleanProperty();

    public final ObservableSet<MergeViolation.Kind> waivedViolations = FXCollections.observableSet();

    private final MergeTask<R> task;
    private final Supplier<Supplier<R>> requestFactory;

    /// @param requestFactory called on the JavaFX thread; the supplier that it returns is called on the background
    ///     thread
    public MergeFlow(MergeTask<R> task, Supplier<Supplier<R>> requestFactory) {
        this.task = task;
        this.requestFactory = requestFactory;
    }

    public void prepareMerge() {
        reset();
        Supplier<R> requestSupplier = requestFactory.get();
        mergeService.start(
                monitor -> task.prepare(requestSupplier.get(), monitor.listener(), monitor.cancelSignal()),
                this::handleOutcome);
    }

    public void confirmKey() {
        Review currentReview = requireNonNull(review.get());
        mergeService.start(
                monitor -> task.confirmKey(currentReview, monitor.listener(), monitor.cancelSignal()),
                this::handleOutcome);
    }

    /// Executes the reviewed plan in the background.
    ///
    /// @param onReplanned called if the plan was stale, in which case `review` is replaced and `result` is not set
    public void applyMerge(Runnable onReplanned) {
        Review currentReview = requireNonNull(review.get());
        Set<MergeViolation.Kind> waivedKinds = Set.copyOf(waivedViolations);
        mergeService.start(
                monitor -> task.apply(currentReview, waivedKinds, monitor.listener(), monitor.cancelSignal()),
                outcome -> {
                    if (outcome instanceof Review) {
                        // The waivers applied to the previous plan.
                        waivedViolations.clear();
                        replanned.set(true);
                        onReplanned.run();
                    }
                    handleOutcome(outcome);
                });
    }

    private void handleOutcome(MergeOutcome outcome) {
        switch (outcome) {
            case Review newReview -> review.set(newReview);
            case ImportResult newResult -> result.set(newResult);
        }
    }

    /// Cancels any running task and discards a review that was not applied.
    public void reset() {
        mergeService.discard();
        Review previousReview = review.get();
        if (previousReview != null && result.get() == null) {
            task.discard(previousReview);
        }
        review.set(null);
        result.set(null);
        replanned.set(false);
        waivedViolations.clear();
    }

    /// Returns why the merge cannot start, or an empty string if it can.
    public String getBlockingReason() {
        Review currentReview = review.get();
        if (mergeService.isRunning() || currentReview == null) {
            return mergeService.isRunning()
                    ? "Nothing in the table changes until you have seen the plan."
                    : "The rows are not loaded. Load again, or go back and change something.";
        }
        return currentReview.getUnwaivedViolations(waivedViolations).stream()
                .findFirst()
                .map(violation -> violation.kind().getTitle() + ". See the message above.")
                .orElse("");
    }
}
