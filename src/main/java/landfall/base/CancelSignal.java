package landfall.base;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/// Lets one thread request cancellation of a task on another thread. The task then throws and leaves the data
/// unchanged.
public final class CancelSignal {
    private final List<Runnable> interrupters = new CopyOnWriteArrayList<>();
    private volatile boolean cancelled;

    public void cancel() {
        cancelled = true;
        interrupters.forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void check() {
        if (cancelled) {
            throw LandfallException.cancelled();
        }
    }

    /// Registers `interrupter`, which `cancel()` runs to abort work that cannot poll this signal, such as a SQL
    /// statement.
    public void addInterrupter(Runnable interrupter) {
        interrupters.add(interrupter);
    }

    public void removeInterrupter(Runnable interrupter) {
        interrupters.remove(interrupter);
    }
}
