package landfall.ui.common;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/// The JavaFX implementation of [Dialogs]. Each dialog is owned by `owner`.
public record WindowDialogs(Window owner) implements Dialogs {
    @Override
    public Optional<Path> chooseFileToOpen(String title, Path initialDirectory, List<String> patterns) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.getExtensionFilters()
                .addAll(
                        new FileChooser.ExtensionFilter(String.join(" ", patterns), patterns),
                        new FileChooser.ExtensionFilter("All files", "*"));
        if (initialDirectory.isAbsolute() && Files.isDirectory(initialDirectory)) {
            chooser.setInitialDirectory(initialDirectory.toFile());
        }
        return Optional.ofNullable(chooser.showOpenDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseFileToSave(String title, String initialFileName) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialFileName(initialFileName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseDirectory(String title) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        return Optional.ofNullable(chooser.showDialog(owner)).map(File::toPath);
    }

    @Override
    public boolean confirm(String title, String message, String actionLabel) {
        Label messageLabel = ControlFactory.createLabel(message);
        messageLabel.setPrefWidth(420);
        return showForm(title, new VBox(8, ControlFactory.createHeading(title), messageLabel), actionLabel);
    }

    @Override
    public boolean showForm(String title, Node content, String actionLabel) {
        ButtonType actionButton = new ButtonType(actionLabel, ButtonBar.ButtonData.OK_DONE);
        return showDialog(title, content, ButtonType.CANCEL, actionButton)
                .filter(actionButton::equals)
                .isPresent();
    }

    @Override
    public void showContent(String title, Node content) {
        showDialog(title, content, ButtonType.CLOSE);
    }

    private Optional<ButtonType> showDialog(String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        dialog.setResizable(true);
        dialog.getDialogPane().setContent(ControlFactory.addStyleClasses(new StackPane(content), "dialog-body"));
        dialog.getDialogPane().getButtonTypes().addAll(buttons);
        dialog.setOnShown(_ -> Platform.runLater(
                () -> Optional.ofNullable(content.lookup(".text-field")).ifPresent(Node::requestFocus)));
        return dialog.showAndWait();
    }
}
