package landfall.ui.run;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.load.InvalidRows;
import landfall.read.InvalidRow;
import landfall.storage.DataFile;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Dialogs;
import landfall.ui.table.InlineEditorCell;
import landfall.ui.table.Pager;
import landfall.ui.table.TableViewFactory;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// A table of invalid rows, filtered by reason and read from disk one page at a time. The rows are editable if
/// [Corrections] are supplied, which requires a flow that can repeat the load.
public final class InvalidRowsPane extends VBox {
    /// Stores the user's corrections to invalid rows.
    public interface Corrections {
        /// Records `text` as the new value of the invalid cell in `row`, or as the new raw text if `row` is
        /// malformed. Throws [LandfallException] if the raw text is not one well-formed row.
        void correctRow(InvalidRow row, String text);

        /// Returns the corrected text of `row`, or empty if it has no pending correction.
        Optional<String> getCorrectedText(InvalidRow row);
    }

    private final TableView<InvalidRow> table = ControlFactory.assignId(
            TableViewFactory.createFittedTable("Invalid rows", "No invalid rows."), "invalid-rows");
    private final ComboBox<InvalidRows.Group> reasonFilter = ControlFactory.assignId(
            ControlFactory.createComboBox(
                    List.of(),
                    group -> (group.name().isEmpty() ? "All reasons" : group.name()) + " ("
                            + MessageFormatter.formatNumber(group.rowCount()) + ")"),
            "invalid-reason");
    private final Pager pager = new Pager("rows", InvalidRows.PAGE_SIZE, this::showPage);
    private final BackgroundService<Runnable> readService = new BackgroundService<>();
    private final BackgroundService<Path> exportService = new BackgroundService<>();
    private final BannerStack messages = BannerStack.of(readService);
    private @Nullable InvalidRows invalidRows;
    private @Nullable DataFile sourceFile;

    public InvalidRowsPane(Dialogs dialogs, @Nullable Corrections corrections, Node... actions) {
        super(8);
        TableViewFactory.lockWidth(
                TableViewFactory.addNumberColumn(table, "Line", 76, row -> MessageFormatter.formatNumber(row.line())));
        TableViewFactory.addTextColumn(table, "Column", 170, InvalidRow::column);
        addTextColumn("Value", 130, InvalidRow::value, row -> row.fieldIndex() >= 0, corrections);
        TableViewFactory.addTextColumn(table, "Reason", 280, InvalidRow::reason);
        addTextColumn(
                "Raw text",
                300,
                InvalidRow::rawText,
                row -> row.fieldIndex() < 0 && row.rawText().lines().count() < 2,
                corrections);
        reasonFilter.setAccessibleText("Reason");
        reasonFilter.setPrefWidth(300);
        reasonFilter.valueProperty().addListener((_, _, selectedGroup) -> {
            if (selectedGroup != null) {
                pager.reset(selectedGroup.rowCount());
            }
        });
        Button exportButton = ControlFactory.assignId(
                ControlFactory.createButton(
                        "Export…",
                        Feather.DOWNLOAD,
                        () -> dialogs.chooseFileToSave("Export the invalid rows", "invalid-rows.csv")
                                .ifPresent(this::exportRows)),
                "export-invalid");
        HBox toolbar = ControlFactory.createRow(reasonFilter, pager, ControlFactory.createSpacer());
        toolbar.getChildren().addAll(actions);
        toolbar.getChildren().add(exportButton);
        getChildren().addAll(toolbar, messages, BannerStack.of(exportService), table);
        ControlFactory.enableGrow(this);
    }

    private void addTextColumn(
            String title,
            double width,
            Function<InvalidRow, String> getter,
            Predicate<InvalidRow> isEditable,
            @Nullable Corrections corrections) {
        if (corrections == null) {
            TableViewFactory.addTextColumn(table, title, width, getter);
            return;
        }
        TableViewFactory.addColumn(
                table,
                title,
                width,
                () ->
                        new InlineEditorCell.TextFieldCell<>(
                                title,
                                row -> isEditable.test(row)
                                        ? corrections.getCorrectedText(row).orElse(getter.apply(row))
                                        : null,
                                (row, text) -> applyCorrection(corrections, row, text)) {
                            @Override
                            protected void updateItem(@Nullable InvalidRow row, boolean empty) {
                                super.updateItem(row, empty);
                                control.getStyleClass().setAll("text-input", "text-field", "correction");
                                setText(
                                        row == null || empty || isEditable.test(row)
                                                ? null
                                                : MessageFormatter.toSingleLine(getter.apply(row), 300));
                            }
                        });
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.F2) {
                TableViewFactory.findControl(table, table.getSelectionModel().getSelectedIndex(), ".correction")
                        .ifPresent(Node::requestFocus);
            }
        });
    }

    private void applyCorrection(Corrections corrections, InvalidRow row, String text) {
        try {
            corrections.correctRow(row, text);
            messages.setBanners(List.of());
        } catch (LandfallException e) {
            messages.setBanners(List.of(new Banner(
                    Banner.Severity.ERROR, "Line " + MessageFormatter.formatNumber(row.line()) + ": " + e.getText())));
        }
    }

    /// Loads the reason filter from `invalidRows` in the background, then shows the first page.
    ///
    /// @param file the source file, which an export must not overwrite; null if there is none
    public void showRows(InvalidRows invalidRows, @Nullable DataFile file) {
        this.invalidRows = invalidRows;
        sourceFile = file;
        table.getItems().clear();
        reasonFilter.getItems().clear();
        messages.setBanners(List.of());
        readService.start(
                _ -> {
                    List<InvalidRows.Group> reasonGroups = invalidRows.listGroups();
                    return () -> {
                        reasonFilter
                                .getItems()
                                .setAll(new InvalidRows.Group(
                                        InvalidRows.ALL_GROUPS,
                                        reasonGroups.stream()
                                                .mapToLong(InvalidRows.Group::rowCount)
                                                .sum()));
                        reasonFilter.getItems().addAll(reasonGroups);
                        Platform.runLater(reasonFilter.getSelectionModel()::selectFirst);
                    };
                },
                Runnable::run);
    }

    private void showPage(int pageIndex) {
        InvalidRows currentRows = invalidRows;
        InvalidRows.Group group = reasonFilter.getValue();
        if (currentRows == null || group == null) {
            return;
        }

        readService.start(
                _ -> {
                    List<InvalidRow> pageRows = currentRows.readPage(group.name(), pageIndex);
                    return () -> {
                        table.getItems().setAll(pageRows);
                        table.getSelectionModel().selectFirst();
                        table.scrollTo(0);
                    };
                },
                Runnable::run);
    }

    private void exportRows(Path outputPath) {
        InvalidRows currentRows = requireNonNull(invalidRows);
        DataFile file = sourceFile;
        exportService.start(
                _ -> {
                    if (file == null) {
                        currentRows.exportCsv(outputPath);
                    } else {
                        currentRows.exportCsv(outputPath, file);
                    }
                    return outputPath;
                },
                writtenPath -> messages.setBanners(
                        List.of(new Banner(Banner.Severity.SUCCESS, "Exported to " + writtenPath + "."))));
    }
}
