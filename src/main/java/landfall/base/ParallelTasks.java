package landfall.base;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;

/// Runs tasks on worker threads, and returns their results or rethrows their unchecked exceptions unwrapped.
public final class ParallelTasks {
    /// The number of worker threads. More than 8 readers are I/O-bound, and each holds a chunk in memory.
    public static final int THREAD_COUNT = Math.min(8, Runtime.getRuntime().availableProcessors());

    private static final ThreadFactory WORKER_FACTORY =
            Thread.ofPlatform().name("landfall-worker").daemon().factory();
    private static final ExecutorService BACKGROUND_EXECUTOR = Executors.newThreadPerTaskExecutor(WORKER_FACTORY);

    private ParallelTasks() {}

    /// Starts `callable` on a daemon thread, and returns without waiting for it.
    public static <T> Future<T> startTask(Callable<T> callable) {
        return BACKGROUND_EXECUTOR.submit(callable);
    }

    /// Runs `callable` on each of `THREAD_COUNT` threads and waits for all of them to finish.
    public static <T> List<T> invokeOnEachCore(Callable<T> callable) {
        return invokeAll(Collections.nCopies(THREAD_COUNT, callable));
    }

    /// Runs each of `callables` on its own thread and waits for all of them to finish, even if some fail. Then
    /// rethrows the first `Error`, or else the first exception, in list order.
    public static <T> List<T> invokeAll(List<Callable<T>> callables) {
        List<Future<T>> futures;
        try (ExecutorService executor = Executors.newThreadPerTaskExecutor(WORKER_FACTORY)) {
            futures = callables.stream().map(executor::submit).toList();
        }
        for (Future<T> future : futures) {
            if (future.state() == Future.State.FAILED && future.exceptionNow() instanceof Error error) {
                throw error;
            }
        }
        return futures.stream().map(ParallelTasks::awaitResult).toList();
    }

    public static <T> T awaitResult(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw LandfallException.cancelled();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    public static void sleep(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw LandfallException.cancelled();
        }
    }
}
