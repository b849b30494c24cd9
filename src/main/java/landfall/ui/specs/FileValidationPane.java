package landfall.ui.specs;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import landfall.base.Notice;
import landfall.load.InvalidRows;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecDiff;
import landfall.storage.DataFile;
import landfall.task.CheckDataFile;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.ProgressPane;
import landfall.ui.run.InvalidRowsPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// Validates a file against the open spec without loading it.
final class FileValidationPane extends VBox {
    private final AppContext context;
    private final Supplier<DataFileSpec> specSupplier;
    private final BackgroundService<CheckedFile> validationService = new BackgroundService<>();
    private final TextField locationField = ControlFactory.assignId(
            ControlFactory.createSearchField("Paste a file's path or an s3:// address"), "check-path");
    private final BannerStack messages = new BannerStack(130);
    private final TableView<SpecDiff.Change> driftTable =
            VersionDiff.createChangesTable("", "The spec", "The file needs");
    private final InvalidRowsPane invalidRowsPane;
    private final Node placeholder = ControlFactory.enableGrow(
            ControlFactory.createEmptyState(
                    Feather.CHECK_SQUARE,
                    "Check a file against this spec",
                    "Every row is read and nothing is loaded. You see the rows that would be invalid, and where the file differs from the spec."));
    private @Nullable InvalidRows storedInvalidRows;

    private record CheckedFile(DataFile file, CheckDataFile.Result result) {}

    FileValidationPane(AppContext context, Supplier<DataFileSpec> specSupplier) {
        super(8);
        this.context = context;
        this.specSupplier = specSupplier;
        invalidRowsPane = new InvalidRowsPane(context.getDialogs(), null);
        locationField.setOnAction(_ -> validateFile());
        Button browseButton = ControlFactory.createButton(
                "Browse…",
                Feather.FOLDER,
                () -> context.chooseDataFile().ifPresent(file -> {
                    locationField.setText(file.toString());
                    validateFile();
                }));
        getChildren()
                .addAll(
                        ControlFactory.createRow(ControlFactory.enableGrow(locationField), browseButton),
                        new ProgressPane(validationService),
                        BannerStack.of(validationService),
                        messages,
                        driftTable,
                        invalidRowsPane,
                        placeholder);
        clearResult();
    }

    /// Cancels any running validation, clears the result and deletes its stored invalid rows.
    void clearResult() {
        validationService.discard();
        messages.setBanners(List.of());
        ControlFactory.setDisplayed(placeholder, true);
        ControlFactory.setDisplayed(driftTable, false);
        ControlFactory.setDisplayed(invalidRowsPane, false);
        if (storedInvalidRows != null) {
            storedInvalidRows.delete();
            storedInvalidRows = null;
        }
    }

    private void validateFile() {
        String location = locationField.getText().strip();
        DataFileSpec currentSpec = specSupplier.get();
        clearResult();
        if (location.isEmpty()) {
            return;
        }
        ControlFactory.setDisplayed(placeholder, false);
        validationService.start(
                monitor -> {
                    DataFile file = DataFile.at(location);
                    return new CheckedFile(
                            file,
                            CheckDataFile.run(
                                    file,
                                    currentSpec,
                                    Answers.NONE,
                                    context.getDataDirectory(),
                                    monitor.listener(),
                                    monitor.cancelSignal()));
                },
                this::showResult);
    }

    private void showResult(CheckedFile checkedFile) {
        CheckDataFile.Result result = checkedFile.result;
        storedInvalidRows = result.invalidRows();
        messages.setBanners(List.of(new Banner(
                result.isClean() ? Banner.Severity.SUCCESS : Banner.Severity.WARNING,
                Stream.of(
                                List.of(checkedFile.file.name() + ": " + result.formatSummary()),
                                result.problems(),
                                Notice.listTexts(result.notices()))
                        .flatMap(List::stream)
                        .collect(joining("\n")))));
        driftTable.getItems().setAll(result.drift());
        driftTable.setMaxHeight(
                result.invalidRowCount() == 0
                        ? Double.MAX_VALUE
                        : 36 + 30 * Math.min(4, result.drift().size()));
        driftTable.setMinHeight(Math.min(driftTable.getMaxHeight(), 96));
        ControlFactory.setDisplayed(driftTable, !result.drift().isEmpty());
        ControlFactory.setDisplayed(invalidRowsPane, result.invalidRowCount() > 0);
        invalidRowsPane.showRows(result.invalidRows(), checkedFile.file);
    }
}
