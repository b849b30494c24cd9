package landfall.db;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;

/// The timeout and retry interval with which a run waits for a lock or a busy database.
public final class LockRetryPolicy {
    /// The system property that sets the timeout, in seconds.
    public static final String TIMEOUT_PROPERTY = "landfall.waitSeconds";

    private static final Duration RETRY_INTERVAL = Duration.ofMillis(100);

    private LockRetryPolicy() {}

    public static long getTimeoutSeconds() {
        return Long.getLong(TIMEOUT_PROPERTY, 20);
    }

    /// Calls `attempt` every `RETRY_INTERVAL` until it returns a value. Returns empty on timeout; throws if
    /// `monitor` is cancelled.
    public static <T> Optional<T> retryUntilPresent(ProgressMonitor monitor, Supplier<Optional<T>> attempt) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(getTimeoutSeconds());
        Optional<T> result = attempt.get();
        if (result.isEmpty()) {
            monitor.beginStage(Progress.Stage.WAITING);
        }
        while (result.isEmpty() && System.nanoTime() < deadline) {
            ParallelTasks.sleep(RETRY_INTERVAL);
            monitor.cancelSignal().check();
            result = attempt.get();
        }
        return result;
    }

    /// Retries `attempt` until it acquires the lock `name`. On timeout, throws an exception that names the
    /// `holder`.
    public static void acquireLock(
            ProgressMonitor monitor, TableName name, BooleanSupplier attempt, Supplier<String> holder) {
        if (retryUntilPresent(monitor, () -> Optional.of(name).filter(_ -> attempt.getAsBoolean()))
                .isEmpty()) {
            throw LandfallException.failed("Timed out after " + getTimeoutSeconds() + " s waiting for the lock on "
                    + name + ", held by " + holder.get() + ". Try again when that run has finished, or increase "
                    + TIMEOUT_PROPERTY + ".");
        }
    }
}
