package landfall.ui.common;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.concurrent.Service;
import javafx.concurrent.Task;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.Log;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import org.jspecify.annotations.Nullable;

/// Runs file or database work on a background thread. `start` discards the previous work. `requestCancel` only sets the
/// cancel signal: the service keeps running until the task has rolled back or, if the signal came too late, completed,
/// so the reported outcome is the actual one.
public final class BackgroundService<T> extends Service<T> {
    /// Cancel signals of all work that is currently running on a thread, including discarded work.
    private static final Set<CancelSignal> ACTIVE_SIGNALS = ConcurrentHashMap.newKeySet();

    private final ReadOnlyObjectWrapper<@Nullable Progress> latestProgress = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<@Nullable Throwable> failure = new ReadOnlyObjectWrapper<>();
    private @Nullable Function<ProgressMonitor, T> work;
    private Consumer<T> onSuccess = _ -> {};
    private CancelSignal cancelSignal = new CancelSignal();

    /// Suppresses the result and the failure. Needed because work that has finished on its thread can no longer be
    /// cancelled, although its result has not yet been delivered.
    private boolean discarded;

    public BackgroundService() {
        setExecutor(task -> {
            CancelSignal taskSignal = cancelSignal;
            ACTIVE_SIGNALS.add(taskSignal);
            Thread thread = new Thread(
                    () -> {
                        try {
                            task.run();
                        } finally {
                            ACTIVE_SIGNALS.remove(taskSignal);
                        }
                    },
                    "landfall-job");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /// Runs `work` on a background thread and ignores its result and failure. Closing the window still waits for
    /// it.
    public static void runInBackground(Consumer<ProgressMonitor> work) {
        new BackgroundService<Boolean>()
                .start(
                        monitor -> {
                            work.accept(monitor);
                            return true;
                        },
                        _ -> {});
    }

    /// Cancels all running work and calls `onFinished` on the FX thread once all of it has ended. Polls every 50
    /// ms.
    public static void cancelAll(Runnable onFinished) {
        ACTIVE_SIGNALS.forEach(CancelSignal::cancel);
        if (ACTIVE_SIGNALS.isEmpty()) {
            onFinished.run();
        } else {
            PauseTransition pollDelay = new PauseTransition(javafx.util.Duration.millis(50));
            pollDelay.setOnFinished(_ -> cancelAll(onFinished));
            pollDelay.play();
        }
    }

    /// Discards the previous work and starts `newWork`.
    ///
    /// @param resultHandler receives the result on the FX thread; a failure is published in `failureProperty()`
    ///     instead
    public void start(Function<ProgressMonitor, T> newWork, Consumer<T> resultHandler) {
        discard();
        work = newWork;
        onSuccess = resultHandler;
        cancelSignal = new CancelSignal();
        discarded = false;
        restart();
    }

    public void requestCancel() {
        cancelSignal.cancel();
    }

    /// Cancels the current work and ignores its progress, result and failure.
    public void discard() {
        discarded = true;
        requestCancel();
        if (isRunning()) {
            cancel();
        }
        latestProgress.set(null);
        failure.set(null);
    }

    /// The most recent progress report; null before the first.
    public ReadOnlyObjectProperty<@Nullable Progress> latestProgressProperty() {
        return latestProgress.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<@Nullable Throwable> failureProperty() {
        return failure.getReadOnlyProperty();
    }

    @Override
    protected void succeeded() {
        if (!discarded) {
            onSuccess.accept(getValue());
        }
    }

    @Override
    protected void failed() {
        if (!discarded) {
            failure.set(getException());
        }
    }

    @Override
    protected Task<T> createTask() {
        Function<ProgressMonitor, T> currentWork = requireNonNull(work);
        CancelSignal taskSignal = cancelSignal;
        AtomicReference<Progress> pendingProgress = new AtomicReference<>();
        return new Task<>() {
            @Override
            protected T call() {
                try {
                    return currentWork.apply(new ProgressMonitor(this::publishProgress, taskSignal));
                } catch (LandfallException e) {
                    throw e;
                } catch (RuntimeException | Error e) {
                    // Logged here, because failed() is not called for discarded work.
                    Log.writeUnexpectedError(DataFolder.standard(), e);
                    throw e;
                }
            }

            // Coalesces reports, which can arrive faster than the frame rate, so that only the most recent
            // is published.
            private void publishProgress(Progress progress) {
                if (pendingProgress.getAndSet(progress) == null) {
                    Platform.runLater(() -> {
                        Progress currentProgress = pendingProgress.getAndSet(null);
                        if (!isCancelled()) {
                            latestProgress.set(currentProgress);
                        }
                    });
                }
            }

            // Never interrupts the thread, because an interrupt would close the files that a database
            // driver is using.
            @Override
            public boolean cancel(boolean mayInterruptIfRunning) {
                return super.cancel(false);
            }
        };
    }
}
