package landfall.ui.wizard;

import javafx.animation.PauseTransition;
import landfall.scan.FileScan;
import landfall.spec.DataFileSpec;
import landfall.task.EarlyLoad;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import org.jspecify.annotations.Nullable;

/// Keeps an [EarlyLoad] running for the current columns, and restarts it when they change.
final class EarlyLoadScheduler {
    /// Debounces consecutive edits, each of which would otherwise restart the load.
    private final PauseTransition debounceTimer = new PauseTransition(javafx.util.Duration.millis(600));

    /// A failure of this service is not displayed: the import then loads the file itself and reports the same
    /// error.
    private final BackgroundService<Boolean> loadService = new BackgroundService<>();

    private final AppContext context;
    private final FileState fileState;
    private final SpecState specState;
    private @Nullable EarlyLoad currentLoad;
    private boolean enabled;

    EarlyLoadScheduler(AppContext context, FileState fileState, SpecState specState) {
        this.context = context;
        this.fileState = fileState;
        this.specState = specState;
        BackgroundService.runInBackground(monitor -> EarlyLoad.dropOrphanedTable(context.getDataDirectory(), monitor));
        debounceTimer.setOnFinished(_ -> startLoadIfNeeded());
        specState.proposal.addListener((_, _, _) -> scheduleLoad());
        specState.columnsModel.addChangeListener(this::scheduleLoad);
        specState.existingTable.addListener((_, _, _) -> scheduleLoad());
        context.getDatabaseSelection().addChangeListener(() -> {
            discardLoad();
            scheduleLoad();
        });
    }

    /// Enables scheduling while the user is at a step that leads to a load, so that nothing is written for a file
    /// that is only previewed.
    void setEnabled(boolean enabled) {
        this.enabled = enabled;
        scheduleLoad();
    }

    private void scheduleLoad() {
        debounceTimer.stop();
        if (enabled) {
            debounceTimer.playFromStart();
        }
    }

    private void startLoadIfNeeded() {
        FileScan scan = fileState.scan.get();
        if (scan == null
                || !specState.getBlockingReason().isEmpty()
                || !isEmbedded()
                || !EarlyLoad.isApplicable(scan, specState.buildSpec())) {
            discardLoad();
        } else if (retainCompatibleLoad(specState.buildSpec()) == null) {
            EarlyLoad newLoad = new EarlyLoad(scan, specState.buildSpec(), context.getDataDirectory());
            currentLoad = newLoad;
            loadService.start(
                    monitor -> {
                        newLoad.run(monitor.cancelSignal());
                        return true;
                    },
                    _ -> {});
        }
    }

    private boolean isEmbedded() {
        return context.getDatabaseSelection().getOptionValue().isEmpty();
    }

    /// Returns the current load if a run with `runSpec` can reuse it, otherwise null. An incompatible load is
    /// discarded, so that it does not slow the run.
    @Nullable EarlyLoad retainCompatibleLoad(DataFileSpec runSpec) {
        FileScan scan = fileState.scan.get();
        if (currentLoad != null && (scan == null || !isEmbedded() || !currentLoad.isCompatibleWith(scan, runSpec))) {
            discardLoad();
        }
        return currentLoad;
    }

    void discardLoad() {
        loadService.discard();
        currentLoad = null;
    }
}
