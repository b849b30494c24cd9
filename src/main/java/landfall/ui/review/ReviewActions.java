package landfall.ui.review;

import java.util.List;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import landfall.base.Remedy;
import landfall.storage.DataFile;
import landfall.ui.run.InvalidRowsPane;
import org.jspecify.annotations.Nullable;

/// The actions that a flow offers in the Review step, in addition to waiving violations. A flow overrides only the
/// methods that it supports.
public interface ReviewActions {
    ReviewActions NONE = new ReviewActions() {};

    /// Returns the buttons that carry out `remedy`, or that lead to the step where the user can.
    default List<Node> createButtons(Remedy remedy) {
        return List.of();
    }

    /// Returns the buttons for a load that failed before a plan was computed.
    default List<Node> createFailureActions() {
        return List.of();
    }

    default InvalidRowsPane.@Nullable Corrections getCorrections() {
        return null;
    }

    /// Returns the number of corrections that the next load will apply for the first time.
    default ObservableValue<Number> getPendingCorrectionCount() {
        return new SimpleIntegerProperty();
    }

    /// Returns the file that the rows were read from, or null if the source is not a file.
    default @Nullable DataFile getSourceFile() {
        return null;
    }

    default void onKeyConfirmed() {}
}
