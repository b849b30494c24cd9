package landfall.ui.common;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/// All dialogs that open over the main window. Tests substitute a stub.
public interface Dialogs {
    Optional<Path> chooseFileToOpen(String title, Path initialDirectory, List<String> patterns);

    Optional<Path> chooseFileToSave(String title, String initialFileName);

    Optional<Path> chooseDirectory(String title);

    /// Shows `message` and returns whether the user confirmed.
    ///
    /// @param actionLabel the text of the confirmation button
    boolean confirm(String title, String message, String actionLabel);

    /// Shows `content` with an `actionLabel` button and Cancel. Returns whether the user pressed the action button.
    boolean showForm(String title, Node content, String actionLabel);

    void showContent(String title, Node content);

    default void showUnexpectedError(Throwable error) {
        showContent("Something went wrong", Banner.of(error));
    }
}
