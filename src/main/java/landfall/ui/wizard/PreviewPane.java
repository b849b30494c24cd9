package landfall.ui.wizard;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import javafx.beans.binding.BooleanExpression;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;
import landfall.base.MessageFormatter;
import landfall.task.PreviewDataFile.Kind;
import landfall.task.PreviewDataFile.PreviewRow;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.FrameTaskQueue;
import landfall.ui.common.PageStack;
import landfall.ui.table.DataGrid;
import landfall.ui.table.TableViewFactory;
import landfall.value.CellPattern;
import org.jspecify.annotations.Nullable;

/// Shows the file's first rows as a grid and as raw text. Skipped lines are greyed out and invalid lines are
/// highlighted.
final class PreviewPane extends TabPane {
    private final DataGrid<PreviewRow> grid = new DataGrid<>("preview", "Preview", "Nothing to show.");
    private final TextArea rawTextArea = ControlFactory.createReadOnlyTextArea("Raw text", "");
    private final Tab rawTab = ControlFactory.createTab("Raw text", rawTextArea);
    private @Nullable FilePreview currentPreview;

    PreviewPane(BooleanExpression isReading) {
        grid.table.getPlaceholder().visibleProperty().bind(isReading.not());
        getTabs().addAll(ControlFactory.createTab("Grid", grid), rawTab);
        rawTab.setOnSelectionChanged(_ -> showRawText());
        TableViewFactory.setRowPseudoClass(
                grid.table, line -> line.kind().name().toLowerCase(Locale.ROOT));
        getStyleClass().add(Styles.DENSE);
        setMinWidth(0);
        ControlFactory.enableGrow(this);
    }

    void showPreview(@Nullable FilePreview preview) {
        FilePreview previousPreview = currentPreview;
        currentPreview = preview;
        showRawText();
        if (preview == null) {
            grid.clear();
        } else if (previousPreview == null
                || !previousPreview.lines().equals(preview.lines())
                || !previousPreview.columnNames().equals(preview.columnNames())) {
            List<PreviewRow> lines = preview.lines();
            List<String> columnNames = preview.columnNames();
            grid.showRows(
                    lines,
                    createLeadingColumns(lines),
                    columnNames.size(),
                    fieldIndex -> createDataColumn(columnNames.get(fieldIndex), fieldIndex, lines));
        }
    }

    /// Creates a full page of cells from `sample` while the pane is hidden, then updates them once, so that the
    /// first real file only has to update existing cells.
    void warmUpCells(FilePreview sample) {
        List<PreviewRow> lines = sample.lines();
        IntConsumer populateGrid = fieldOffset -> grid.showRows(
                lines,
                createLeadingColumns(lines),
                DataGrid.COLUMNS_PER_PAGE,
                fieldIndex -> createDataColumn(
                        "", (fieldIndex + fieldOffset) % sample.file().getColumnCount(), lines));
        populateGrid.accept(0);
        for (Runnable step : List.<Runnable>of(() -> populateGrid.accept(1), grid::clear)) {
            FrameTaskQueue.runAfterRender(() -> FrameTaskQueue.add(() -> {
                if (currentPreview == null && !PageStack.isShown(this)) {
                    step.run();
                }
            }));
        }
    }

    /// Sets the raw text only while its tab is selected, because text layout is slow.
    private void showRawText() {
        rawTextArea.setText(currentPreview != null && rawTab.isSelected() ? currentPreview.formatRawText() : "");
    }

    private static List<DataGrid.Column<PreviewRow>> createLeadingColumns(List<PreviewRow> lines) {
        var lineNumberColumn = new DataGrid.Column<PreviewRow>(
                "Line", 56, "line-number", line -> MessageFormatter.formatNumber(line.lineNumber()));
        List<PreviewRow> nonDataLines =
                lines.stream().filter(line -> line.kind() != Kind.DATA).toList();
        return nonDataLines.isEmpty()
                ? List.of(lineNumberColumn)
                : List.of(
                        lineNumberColumn,
                        DataGrid.Column.createAutoSized("Note", false, nonDataLines, PreviewPane::formatNote));
    }

    private static String formatNote(PreviewRow line) {
        return line.kind() == Kind.SKIPPED ? "Skipped" : line.remark();
    }

    private static DataGrid.Column<PreviewRow> createDataColumn(String name, int fieldIndex, List<PreviewRow> lines) {
        Function<PreviewRow, @Nullable String> cellGetter =
                line -> fieldIndex < line.cells().size()
                        ? requireNonNullElse(line.cells().get(fieldIndex), "")
                        : "";
        List<PreviewRow> dataLines = lines.stream()
                .filter(line -> line.kind() == Kind.DATA)
                .limit(50)
                .toList();
        boolean isNumeric = dataLines.stream()
                .map(cellGetter)
                .map(CellPattern::of)
                .filter(pattern -> pattern != CellPattern.EMPTY)
                .collect(Collectors.toSet())
                .equals(Set.of(CellPattern.NUMBER));
        return DataGrid.Column.createAutoSized(name, isNumeric, dataLines, cellGetter);
    }
}
