package landfall.bench;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.stage.Stage;
import landfall.base.DataFolder;
import landfall.base.ParallelTasks;
import landfall.ui.MainWindow;
import landfall.ui.StubDialogs;
import landfall.ui.common.AppContext;
import landfall.ui.common.FrameTaskQueue;
import landfall.ui.common.PageStack;

/// Imports a file through the real GUI by clicking Next, and prints the latency of each step and the longest stalls of
/// the JavaFX application thread.
public final class WindowTimer {
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(5);

    /// The longest stall of the JavaFX application thread in milliseconds, by `currentPhase`.
    private final Map<String, Long> maxStallMillisByPhase = Collections.synchronizedMap(new LinkedHashMap<>());

    private final Stage stage = new Stage();
    private final MainWindow mainWindow = new MainWindow(new AppContext(DataFolder.standard(), new StubDialogs()));
    /// Lookup results by selector. Searching the scene graph in every frame would itself cause stalls.
    private final Map<String, Set<Node>> nodeCache = new HashMap<>();

    private volatile String currentPhase = "idle";

    private WindowTimer() {
        mainWindow.show(stage);
    }

    /// @param args the file path, and the number of seconds to pause on the Columns step; if that is negative, the
    ///     file is only previewed
    public static void main(String[] args) throws Exception {
        CompletableFuture<WindowTimer> timerFuture = new CompletableFuture<>();
        Platform.startup(() -> {
            WindowTimer timer = new WindowTimer();
            Platform.runLater(() -> timerFuture.complete(timer));
        });
        System.out.println(timerFuture.get().runScenario(args[0], Integer.parseInt(args[1])));
        System.exit(0);
    }

    private String runScenario(String file, int pauseSeconds) throws Exception {
        String report = "up in " + ManagementFactory.getRuntimeMXBean().getUptime() + " ms";
        Future<Void> probeTask = ParallelTasks.startTask(this::probeFxThread);
        // Simulates the time that a user takes to select a file.
        ParallelTasks.sleep(Duration.ofSeconds(3));
        callOnFxThread(() -> isUsable("#preview"));
        currentPhase = "File";
        long startNanos = System.nanoTime();
        Platform.runLater(() -> mainWindow.openFile(file));
        waitUntil(() -> isTableRendered("#preview"));
        report += ", preview in " + getElapsedMillis(startNanos) + " ms";
        if (pauseSeconds >= 0) {
            clickNext("Columns");
            waitUntil(() -> isUsable("#next"));
            report += ", columns after " + getElapsedMillis(startNanos) + " ms";
            ParallelTasks.sleep(Duration.ofSeconds(pauseSeconds));
            clickNext("Destination");
            report += ", review in " + measureStepMillis("Review", "#next") + " ms";
            report += ", merge in " + measureStepMillis("Done", "#undo") + " ms";
            waitUntil(() -> isTableRendered("#result-rows"));
            report += ", cancelled in " + measureCancelMillis(file) + " ms";
        }
        probeTask.cancel(true);
        return report + ", longest stalls in ms " + maxStallMillisByPhase;
    }

    private long measureStepMillis(String stepName, String expectedSelector) throws Exception {
        long startNanos = System.nanoTime();
        clickNext(stepName);
        waitUntil(() -> isUsable(expectedSelector));
        return getElapsedMillis(startNanos);
    }

    private long measureCancelMillis(String file) throws Exception {
        currentPhase = "again";
        callOnFxThread(() -> {
            mainWindow.openFile(file);
            return true;
        });
        clickButton("#go-to-review");
        waitUntil(() -> lookupNodes(".heading").stream()
                .anyMatch(node -> ((Label) node).getText().equals("Loading")));
        ParallelTasks.sleep(Duration.ofMillis(200));
        clickButton("#cancel");
        long startNanos = System.nanoTime();
        waitUntil(() -> isUsable("#load-again"));
        return getElapsedMillis(startNanos);
    }

    /// Submits a no-op to the JavaFX application thread every `PROBE_INTERVAL` and records its latency, until
    /// interrupted.
    private Void probeFxThread() throws Exception {
        while (true) {
            long startNanos = System.nanoTime();
            callOnFxThread(() -> true);
            maxStallMillisByPhase.merge(currentPhase, getElapsedMillis(startNanos), Math::max);
            ParallelTasks.sleep(PROBE_INTERVAL);
        }
    }

    private void clickNext(String stepName) throws Exception {
        waitUntil(() -> isUsable("#next"));
        currentPhase = stepName;
        clickButton("#next");
    }

    /// Returns whether the cells of every visible row of the table at `tableSelector` have been created.
    private boolean isTableRendered(String tableSelector) {
        return FrameTaskQueue.isIdle()
                && findUsableNode(tableSelector)
                        .filter(tableView ->
                                !((TableView<?>) tableView).getItems().isEmpty()
                                        && tableView.lookup(".table-cell") != null)
                        .isPresent();
    }

    private boolean isUsable(String selector) {
        return findUsableNode(selector).isPresent();
    }

    private Optional<Node> findUsableNode(String selector) {
        return lookupNodes(selector).stream()
                .filter(node -> !node.isDisabled() && PageStack.isShown(node))
                .findFirst();
    }

    private Set<Node> lookupNodes(String selector) {
        return nodeCache.compute(
                selector,
                (_, cachedNodes) ->
                        cachedNodes != null && cachedNodes.stream().anyMatch(node -> node.getScene() != null)
                                ? cachedNodes
                                : stage.getScene().getRoot().lookupAll(selector));
    }

    private void clickButton(String selector) throws Exception {
        waitUntil(() -> isUsable(selector));
        callOnFxThread(() -> {
            ((Button) findUsableNode(selector).orElseThrow()).fire();
            return true;
        });
    }

    /// Blocks until `condition` is true. It is evaluated after each layout pass, so the state it observes is about
    /// to be rendered.
    private void waitUntil(BooleanSupplier condition) throws Exception {
        CompletableFuture<Boolean> conditionMet = new CompletableFuture<>();
        Runnable pulseListener = () -> {
            if (condition.getAsBoolean()) {
                conditionMet.complete(true);
            }
        };
        callOnFxThread(() -> {
            stage.getScene().addPostLayoutPulseListener(pulseListener);
            Platform.requestNextPulse();
            return true;
        });
        conditionMet.get();
        callOnFxThread(() -> {
            stage.getScene().removePostLayoutPulseListener(pulseListener);
            return true;
        });
    }

    private static void callOnFxThread(Callable<Boolean> action) throws Exception {
        FutureTask<Boolean> task = new FutureTask<>(action);
        Platform.runLater(task);
        task.get();
    }

    private static long getElapsedMillis(long startNanos) {
        return (System.nanoTime() - startNanos) / 1_000_000;
    }
}
