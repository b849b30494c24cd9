package landfall.ui.review;

import java.util.function.Supplier;
import javafx.scene.Node;
import landfall.db.DatabaseAddress;
import landfall.task.ImportResult;
import landfall.task.MergeTask;
import landfall.ui.common.AppContext;
import landfall.ui.common.Screen;
import landfall.ui.flow.StepFlow;

/// Base class of a screen whose first steps build a request and whose last steps are Review and Done.
public abstract class MergeScreen<R> implements Screen {
    protected static final String DESTINATION_STEP = "Destination";
    protected static final String REVIEW_STEP = "Review";

    protected final AppContext context;
    protected final MergeFlow<R> mergeFlow;
    protected final StepFlow stepFlow = new StepFlow(this::restartFlow);

    protected MergeScreen(AppContext context, MergeTask<R> task) {
        this.context = context;
        mergeFlow = new MergeFlow<>(task, this::createRequestSupplier);
        // Another screen can change the database, and a plan is valid only for the database in which it was computed.
        context.getDatabaseSelection().addChangeListener(() -> {
            if (stepFlow.isCurrentStep(REVIEW_STEP)) {
                stepFlow.goTo(DESTINATION_STEP);
            }
        });
    }

    /// Captures the user's input on the JavaFX thread. The returned supplier is called on the background thread.
    protected abstract Supplier<R> createRequestSupplier();

    /// Returns the command line that repeats the run of `result`.
    protected abstract String buildCommandLine(ImportResult result, DatabaseAddress database);

    protected abstract void restartFlow();

    protected final void addReviewAndDoneSteps(ReviewActions reviewActions) {
        stepFlow.addStep(REVIEW_STEP, () -> new ReviewStep(context, mergeFlow, reviewActions));
        stepFlow.addStep("Done", () -> new DoneStep(context, mergeFlow, stepFlow, this::buildCommandLine));
    }

    @Override
    public final Node getView() {
        return stepFlow;
    }

    @Override
    public final boolean isBusy() {
        return mergeFlow.mergeService.isRunning() || mergeFlow.undoService.isRunning();
    }

    @Override
    public final void close() {
        if (!isBusy()) {
            mergeFlow.reset();
        }
    }
}
