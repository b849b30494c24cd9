package landfall.ui.wizard;

import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.VBox;
import landfall.storage.DataFile;
import landfall.storage.SampleFiles;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.s3.S3Browser;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// Controls for selecting a file: a location field, local and S3 browsers, the recent files and the sample files.
final class FilePicker {

    private final AppContext context;
    private final Consumer<DataFile> onOpen;
    private final TextField locationField = ControlFactory.assignId(
            ControlFactory.createSearchField("Paste a file's path or an s3:// address"), "path");
    private final Button closeButton;
    private final VBox recentFilesBox = new VBox();
    private final BackgroundService<DataFile> resolveFileService = new BackgroundService<>();
    final VBox toolbar;
    final VBox dropZone;

    FilePicker(AppContext context, Consumer<DataFile> onOpen, Runnable onClose) {
        closeButton = ControlFactory.assignId(
                ControlFactory.createIconButton("Close the file", Feather.X, onClose), "close-file");
        this.context = context;
        this.onOpen = onOpen;
        locationField.setOnAction(_ -> openLocation(locationField.getText().strip()));
        toolbar = new VBox(
                8,
                ControlFactory.createRow(
                        ControlFactory.enableGrow(locationField),
                        closeButton,
                        ControlFactory.createButton("Browse…", Feather.FOLDER, this::browseLocalFiles),
                        ControlFactory.assignId(
                                ControlFactory.createButton("S3…", Feather.CLOUD, this::browseS3), "browse-s3"),
                        context.getDatabaseSelection().createPicker()),
                BannerStack.of(resolveFileService));
        recentFilesBox.setAlignment(Pos.CENTER);
        dropZone = ControlFactory.enableGrow(ControlFactory.addStyleClasses(
                ControlFactory.createEmptyState(
                        Feather.UPLOAD_CLOUD,
                        "Drop a file here",
                        "CSV, TSV or other delimited text, fixed-width text or an Excel workbook, as it is or in a .gz or .zip.",
                        ControlFactory.applyAccentStyle(
                                ControlFactory.createButton("Choose a file…", this::browseLocalFiles)),
                        ControlFactory.assignId(
                                ControlFactory.createButton("Try the sample", () -> openSample(0)), "sample-1"),
                        ControlFactory.assignId(
                                ControlFactory.createButton("Its second day", () -> openSample(1)), "sample-2")),
                "drop-zone"));
        dropZone.getChildren().add(recentFilesBox);
        showFile(null);
    }

    void showFile(@Nullable DataFile file) {
        locationField.setText(file == null ? "" : file.location());
        ControlFactory.setDisplayed(closeButton, file != null);
        recentFilesBox.getChildren().clear();
        for (String location : context.getPreferences().getRecentFiles()) {
            Hyperlink link = new Hyperlink(location);
            link.setMnemonicParsing(false);
            link.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            link.setMaxWidth(640);
            link.setAlignment(Pos.CENTER);
            link.setOnAction(_ -> openLocation(location));
            recentFilesBox.getChildren().add(link);
        }
        if (!recentFilesBox.getChildren().isEmpty()) {
            recentFilesBox
                    .getChildren()
                    .add(0, ControlFactory.addStyleClasses(new Label("Recent files"), "field-label", "recent-title"));
        }
    }

    /// Makes `target` accept dropped files. Only the first file of a drop is opened.
    void installDropHandlers(Node target) {
        target.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        target.setOnDragDropped(event -> {
            List<File> files = event.getDragboard().getFiles();
            event.setDropCompleted(!files.isEmpty());
            files.stream().findFirst().ifPresent(file -> openLocation(file.getPath()));
        });
    }

    private void browseLocalFiles() {
        context.chooseDataFile().ifPresent(file -> openLocation(file.toString()));
    }

    private void browseS3() {
        S3Browser.chooseFile(context.getDialogs(), locationField.getText())
                .ifPresent(choice ->
                        resolveFileService.start(_ -> DataFile.at(choice.address(), choice.settings()), onOpen));
    }

    private void openLocation(String location) {
        if (!location.isEmpty()) {
            resolveFileService.start(_ -> DataFile.at(location), onOpen);
        }
    }

    private void openSample(int dayIndex) {
        resolveFileService.start(_ -> SampleFiles.extractFile(dayIndex, context.getDataDirectory()), onOpen);
    }
}
