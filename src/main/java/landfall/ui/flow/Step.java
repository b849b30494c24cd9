package landfall.ui.flow;

import java.util.List;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/// One step of a [StepFlow]. It has no reference to the following step.
public interface Step {
    Node getView();

    /// Called when this step becomes the current one.
    ///
    /// @param forward false if the user navigated back to it
    default void onEnter(boolean forward) {}

    /// Called when the user navigates back from this step or past it.
    default void onLeave() {}

    /// Returns the reason why Next is disabled; its value is empty while Next is enabled.
    ObservableValue<String> getBlockingReason();

    default String getNextLabel() {
        return "Next";
    }

    default ObservableValue<Boolean> canGoBack() {
        return new SimpleBooleanProperty(true);
    }

    /// Returns the footer text that is shown while there is no blocking reason.
    default ObservableValue<String> getStatus() {
        return new SimpleStringProperty("");
    }

    /// Returns the step-specific buttons for the footer.
    default List<Node> getActions() {
        return List.of();
    }
}
