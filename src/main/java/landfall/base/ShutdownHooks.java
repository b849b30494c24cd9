package landfall.base;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/// Runs shutdown hooks sequentially in a defined order. The JVM would run separately registered hooks concurrently.
public final class ShutdownHooks {
    private static final Deque<Runnable> HOOKS = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(ShutdownHooks::runHooks, "landfall-shutdown"));
    }

    private ShutdownHooks() {}

    /// Adds `hook` at the front. Use it to stop tasks, which may still need their connections.
    public static void addFirst(Runnable hook) {
        HOOKS.addFirst(hook);
    }

    /// Adds `hook` at the end. Use it to close resources that tasks have used.
    public static void addLast(Runnable hook) {
        HOOKS.addLast(hook);
    }

    private static void runHooks() {
        for (Runnable hook = HOOKS.poll(); hook != null; hook = HOOKS.poll()) {
            hook.run();
        }
    }
}
