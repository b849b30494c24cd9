package landfall.ui.flow;

import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import landfall.ui.common.ControlFactory;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// Shows the numbered steps of a [StepFlow] and highlights the current one.
final class StepBar extends HBox {
    private final IntConsumer onStepClicked;

    /// @param onStepClicked receives the index of a completed step that the user clicks
    StepBar(IntConsumer onStepClicked) {
        this.onStepClicked = onStepClicked;
        getStyleClass().add("step-bar");
    }

    void showSteps(List<String> titles, int currentIndex) {
        getChildren().clear();
        for (int i = 0; i < titles.size(); i++) {
            if (i > 0) {
                getChildren()
                        .add(ControlFactory.addStyleClasses(
                                new Region(), "step-line", i <= currentIndex ? "passed" : "ahead"));
            }
            Label marker = ControlFactory.addStyleClasses(
                    i < currentIndex ? new Label("", new FontIcon(Feather.CHECK)) : new Label(String.valueOf(i + 1)),
                    "step-mark");
            Label stepLabel = ControlFactory.addStyleClasses(
                    new Label(titles.get(i), marker),
                    "step",
                    i < currentIndex ? "passed" : i == currentIndex ? "current" : "ahead");
            stepLabel.setAccessibleText(
                    "Step " + (i + 1) + ", " + titles.get(i) + (i == currentIndex ? ", current" : ""));
            if (i < currentIndex) {
                int stepIndex = i;
                stepLabel.setOnMouseClicked(_ -> onStepClicked.accept(stepIndex));
            }
            getChildren().add(stepLabel);
        }
    }
}
