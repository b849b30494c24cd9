package landfall.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import landfall.base.DataFolder;
import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.Test;

class BackgroundServiceTest extends AbstractWindowTest {
    /// Starts work on `service` and joins its thread. It runs on the FX thread, so `result` has not yet been
    /// delivered on return.
    private static void startAndJoinWorker(
            BackgroundService<String> service, String result, Consumer<String> resultHandler) throws Exception {
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        service.start(
                _ -> {
                    worker.complete(Thread.currentThread());
                    return result;
                },
                resultHandler);
        worker.get().join();
    }

    @Test
    void ignoresUndeliveredResultAfterDiscardOrRestart() {
        List<String> results = new CopyOnWriteArrayList<>();
        callOnFxThread(() -> {
            BackgroundService<String> discardedService = new BackgroundService<>();
            startAndJoinWorker(discardedService, "discarded", results::add);
            discardedService.discard();
            BackgroundService<String> restartedService = new BackgroundService<>();
            startAndJoinWorker(restartedService, "replaced", results::add);
            startAndJoinWorker(restartedService, "expected", results::add);
            return true;
        });

        waitUntil("the result", () -> results.contains("expected"));
        assertThat(results).containsExactly("expected");
    }

    @Test
    void logsUnexpectedFailureWithoutItsMessage() throws IOException {
        Path logFile = DataFolder.standard().file("log", "landfall.0.log");
        Files.deleteIfExists(logFile);
        BackgroundService<String> service = callOnFxThread(() -> {
            BackgroundService<String> failingService = new BackgroundService<>();
            failingService.start(
                    _ -> {
                        throw new ArithmeticException("secret cell value");
                    },
                    _ -> {});
            return failingService;
        });

        waitUntil("the failure", () -> service.failureProperty().get() != null);
        assertThat(logFile).content().contains("java.lang.ArithmeticException").doesNotContain("secret");
    }
}
