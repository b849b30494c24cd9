package landfall.ui.flow;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.FrameTaskQueue;
import landfall.ui.common.PageStack;

/// The container of a wizard: the step bar, the current step, and the Back and Next buttons. While Next is disabled,
/// the footer shows the reason.
public final class StepFlow extends BorderPane {
    /// The text below the step bar.
    public final StringProperty subtitle;

    private final ReadOnlyStringWrapper currentTitle = new ReadOnlyStringWrapper("");
    private final List<String> titles = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final StepBar stepBar = new StepBar(this::goBackTo);
    private final PageStack pageStack = new PageStack();
    private final Label statusLabel = ControlFactory.assignId(new Label(), "status");
    private final HBox actionBar = ControlFactory.createRow();
    private final Button backButton =
            ControlFactory.assignId(ControlFactory.createButton("Back", this::goToPreviousStep), "back");
    private final Button nextButton = ControlFactory.assignId(
            ControlFactory.applyAccentStyle(ControlFactory.createButton("Next", this::goToNextStep)), "next");
    private final Runnable onFinish;
    private int currentIndex;

    /// @param onFinish called when Next is pressed on the last step
    public StepFlow(Runnable onFinish) {
        this.onFinish = onFinish;
        Label subtitleLabel =
                ControlFactory.assignId(ControlFactory.addStyleClasses(new Label(), Styles.TEXT_MUTED), "subtitle");
        subtitle = subtitleLabel.textProperty();
        statusLabel.setWrapText(true);
        statusLabel.setMaxSize(Double.MAX_VALUE, 40);
        actionBar.setMinWidth(USE_PREF_SIZE);
        // The order of these calls determines the Tab traversal order.
        setTop(ControlFactory.addStyleClasses(new VBox(stepBar, subtitleLabel), "flow-header"));
        setCenter(pageStack);
        setBottom(ControlFactory.addStyleClasses(
                ControlFactory.createRow(ControlFactory.enableGrow(statusLabel), actionBar, backButton, nextButton),
                "flow-footer"));
        // While Next is disabled, pageStack holds the focus, which would otherwise move to the side bar.
        nextButton.disabledProperty().subscribe(disabled -> {
            if (disabled ? nextButton.isFocused() : pageStack.isFocused()) {
                focusNextButton();
            }
        });
        backButton.disabledProperty().subscribe(disabled -> {
            ControlFactory.setDisplayed(backButton, !disabled);
            stepBar.pseudoClassStateChanged(PseudoClass.getPseudoClass("can-go-back"), !disabled);
        });
        ControlFactory.registerShortcut(this, "Shortcut+Enter", () -> {
            // Moving the focus first commits the text that is being edited.
            focusNextButton();
            nextButton.fire();
        });
        ControlFactory.registerShortcut(this, "Alt+Left", () -> {
            pageStack.requestFocus();
            backButton.fire();
        });
    }

    private void focusNextButton() {
        (nextButton.isDisabled() ? pageStack : nextButton).requestFocus();
    }

    /// Appends a step. The first step is created immediately; later steps are created by the [FrameTaskQueue].
    public void addStep(String title, Supplier<Step> stepFactory) {
        titles.add(title);
        if (titles.size() == 1) {
            steps.add(stepFactory.get());
            goTo(0);
            return;
        }
        stepBar.showSteps(titles, currentIndex);
        FrameTaskQueue.add(() -> {
            Step step = stepFactory.get();
            pageStack.preloadPage(step.getView());
            steps.add(step);
        });
    }

    private void goToNextStep() {
        if (currentIndex == titles.size() - 1) {
            onFinish.run();
        } else if (currentIndex + 1 < steps.size()) {
            goTo(currentIndex + 1);
        }
    }

    public void goToPreviousStep() {
        goTo(currentIndex - 1);
    }

    private void goBackTo(int targetIndex) {
        if (!backButton.isDisabled()) {
            goTo(targetIndex);
        }
    }

    /// The title of the current step.
    public ReadOnlyStringProperty currentTitleProperty() {
        return currentTitle.getReadOnlyProperty();
    }

    public boolean isCurrentStep(String title) {
        return currentTitle.get().equals(title);
    }

    /// Advances to the step named `title`, and stops early at a step that has a blocking reason.
    public void advanceTo(String title) {
        while (currentIndex < titles.indexOf(title)
                && steps.get(currentIndex).getBlockingReason().getValue().isEmpty()) {
            goToNextStep();
        }
    }

    public void goTo(String title) {
        goTo(titles.indexOf(title));
    }

    /// Creates a button labelled `text` that navigates back to the step named `title`.
    public Node createStepLink(String text, String title) {
        return ControlFactory.createButton(text, () -> goTo(title));
    }

    private void goTo(int targetIndex) {
        boolean forward = targetIndex >= currentIndex;
        boolean moved = targetIndex != currentIndex;
        for (int stepIndex = currentIndex; stepIndex > targetIndex; stepIndex--) {
            steps.get(stepIndex).onLeave();
        }

        currentIndex = targetIndex;
        currentTitle.set(titles.get(targetIndex));
        Step step = steps.get(targetIndex);
        pageStack.showPage(step.getView());
        stepBar.showSteps(titles, currentIndex);
        showFooter(step);
        step.onEnter(forward);
        if (moved && PageStack.isShown(this)) {
            focusNextButton();
        }
    }

    private void showFooter(Step step) {
        ObservableValue<String> blockingReason = step.getBlockingReason();
        ObservableValue<String> stepStatus = step.getStatus();
        BooleanBinding blocked =
                Bindings.createBooleanBinding(() -> !blockingReason.getValue().isEmpty(), blockingReason);
        statusLabel
                .textProperty()
                .bind(Bindings.createStringBinding(
                        () -> blocked.get() ? blockingReason.getValue() : stepStatus.getValue(),
                        blockingReason,
                        stepStatus));
        nextButton.disableProperty().bind(blocked);
        nextButton.setText(step.getNextLabel());
        backButton.disableProperty().bind(step.canGoBack().map(canGoBack -> !canGoBack || currentIndex == 0));

        actionBar.getChildren().setAll(step.getActions());
    }
}
