package landfall.ui.common;

import java.util.function.Function;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/// A top-level screen of the main window.
public interface Screen {
    /// A side bar entry: the title, the icon and the factory of a screen.
    record Entry(String title, Ikon icon, Function<AppContext, Screen> factory) {}

    Node getView();

    /// Called each time the user navigates to this screen.
    default void onShown() {}

    /// Called instead of `onShown()` when navigation passes an `argument` to display.
    default void open(Object argument) {}

    /// Returns whether the screen is modifying a database, in which case closing the window requires confirmation.
    default boolean isBusy() {
        return false;
    }

    default boolean hasUnsavedEdits() {
        return false;
    }

    /// Called when the window is closing.
    default void close() {}
}
