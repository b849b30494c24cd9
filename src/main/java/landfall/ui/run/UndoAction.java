package landfall.ui.run;

import java.util.function.Consumer;
import java.util.function.Supplier;
import landfall.catalog.Run;
import landfall.db.DatabaseAddress;
import landfall.task.History;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.Dialogs;

/// Asks for confirmation, then undoes a run in the background.
public final class UndoAction {
    private UndoAction() {}

    public static void confirmAndUndo(
            Dialogs dialogs,
            BackgroundService<Run> undoService,
            Supplier<DatabaseAddress> addressSupplier,
            Run run,
            Consumer<Run> onSuccess) {
        String message = "The rows of " + run.table() + " go back to how they were before "
                + run.input().name() + ": " + run.counts().describeUndo() + ".";
        if (dialogs.confirm("Undo this run?", message, "Undo")) {
            undoService.start(
                    monitor -> new History(addressSupplier.get())
                            .undoLatestMerge(run.table(), run.id(), monitor.listener(), monitor.cancelSignal()),
                    onSuccess);
        }
    }

    public static Banner createSuccessBanner(Run run) {
        return new Banner(Banner.Severity.SUCCESS, "Undone: " + run.counts().describeUndo() + ".");
    }
}
