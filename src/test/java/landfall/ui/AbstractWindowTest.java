package landfall.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import landfall.testing.AbstractWorkspaceTest;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.FrameTaskQueue;
import landfall.ui.common.PageStack;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/// Opens a headless [MainWindow] for each test, and provides robot helpers that wait for their target node.
@Tag("integration")
public abstract class AbstractWindowTest extends AbstractWorkspaceTest {
    private static final int TIMEOUT_SECONDS = 60;

    protected final StubDialogs dialogs = new StubDialogs();
    protected FxRobot robot;
    protected AppContext context;
    protected Stage stage;

    @BeforeEach
    void openWindow() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        stage = FxToolkit.registerStage(Stage::new);
        FxToolkit.setupFixture(() -> {
            context = new AppContext(workspace.dataDirectory, dialogs);
            new MainWindow(context).show(stage);
            stage.setX(0);
            stage.setY(0);
        });
        robot = new FxRobot();
        waitUntil("the creation of the wizard steps", FrameTaskQueue::isIdle);
    }

    @AfterEach
    void closeWindow() throws Throwable {
        CountDownLatch stopped = new CountDownLatch(1);
        Platform.runLater(() -> BackgroundService.cancelAll(stopped::countDown));
        assertThat(stopped.await(TIMEOUT_SECONDS, TimeUnit.SECONDS)).isTrue();
        FxToolkit.cleanupStages();
        // The robot keeps every window that it has seen, and a scene takes 25 MB.
        FxToolkit.setupFixture(() -> {
            if (stage.getScene() != null) {
                stage.getScene().setRoot(new Group());
            }
            stage.setScene(null);
            stage.setOnCloseRequest(null);
        });
        WaitForAsyncUtils.checkException();
    }

    protected static <T> T callOnFxThread(Callable<T> callable) {
        return WaitForAsyncUtils.waitForAsyncFx(TIMEOUT_SECONDS * 1000L, callable);
    }

    protected void waitUntil(String description, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS, () -> callOnFxThread(condition));
        } catch (TimeoutException e) {
            throw new AssertionError(
                    "Timed out after " + TIMEOUT_SECONDS + " s waiting for " + description + ". Visible text: "
                            + callOnFxThread(this::getVisibleText),
                    e);
        }
    }

    private Optional<Node> findInteractiveNode(String query) {
        return robot.lookup(query).queryAll().stream()
                .filter(node -> PageStack.isShown(node)
                        && !node.isDisabled()
                        && node.getLayoutBounds().getWidth() > 0)
                .findFirst();
    }

    /// Waits until a node that matches `query` (a CSS selector or a text) is visible and enabled, and returns it.
    protected Node waitForNode(String query) {
        waitUntil(
                query,
                () -> FrameTaskQueue.isIdle() && findInteractiveNode(query).isPresent());
        WaitForAsyncUtils.waitForFxEvents(2);
        return callOnFxThread(() -> {
            stage.getScene().getRoot().applyCss();
            stage.getScene().getRoot().layout();
            return findInteractiveNode(query).orElseThrow();
        });
    }

    protected void clickNode(String query) {
        waitForNode(query);
        // Looks the node up again and clicks its screen position, because a refresh may replace the node.
        AtomicReference<Bounds> screenBounds = new AtomicReference<>();
        waitUntil(query, () -> {
            findInteractiveNode(query).ifPresent(node -> screenBounds.set(node.localToScreen(node.getBoundsInLocal())));
            return screenBounds.get() != null;
        });
        Bounds bounds = screenBounds.get();
        robot.clickOn(bounds, org.testfx.robot.Motion.DIRECT);
    }

    /// Clicks the field that matches `query` and replaces its content with `text`. The field keeps the focus.
    protected void enterText(String query, String text) {
        TextInputControl field = (TextInputControl) waitForNode(query);
        robot.clickOn(field, org.testfx.robot.Motion.DIRECT).interact(() -> field.setText(text));
    }

    protected void waitForText(String text) {
        waitUntil('"' + text + '"', () -> getVisibleText().contains(text));
    }

    protected String readText(String query) {
        Node node = waitForNode(query);
        return callOnFxThread(
                () -> node instanceof Labeled labeled ? labeled.getText() : ((TextInputControl) node).getText());
    }

    protected boolean isDisabled(String query) {
        return callOnFxThread(
                () -> robot.lookup(query).match(PageStack::isShown).query().isDisabled());
    }

    private String getVisibleText() {
        return stage.getScene().getRoot().lookupAll("*").stream()
                .filter(node -> node instanceof javafx.scene.text.Text && PageStack.isShown(node))
                .map(node -> ((javafx.scene.text.Text) node).getText())
                .filter(text -> text.strip().length() > 1)
                .collect(joining(" ¦ "));
    }

    /// Enters the path of `file` in the wizard's first step and waits until the file is opened.
    protected void openFile(Path file) {
        enterText("#path", file.toString());
        robot.type(KeyCode.ENTER);
        waitForText(file.getFileName() + " · ");
    }

    /// Clicks Next until `stepTitle` is the current step.
    protected void advanceToStep(String stepTitle) {
        for (String currentTitle = readText(".step.current");
                !currentTitle.equals(stepTitle);
                currentTitle = readText(".step.current")) {
            clickNode("#next");
        }
    }

    protected List<String> readRowCounts() {
        return Stream.of("new", "changed", "unchanged", "deleted", "invalid")
                .map(name -> readText("#count-" + name))
                .toList();
    }
}
