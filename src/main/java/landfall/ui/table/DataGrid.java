package landfall.ui.table;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.db.TableColumn;
import landfall.spec.ColumnType;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.FrameTaskQueue;
import org.jspecify.annotations.Nullable;

/// A table for any number of columns. `TableView` creates a cell for every column, visible or not, so the columns are
/// paged, `COLUMNS_PER_PAGE` at a time.
public final class DataGrid<R> extends VBox {
    public static final int COLUMNS_PER_PAGE = 25;

    /// With more columns than this, adding all rows in one frame causes a noticeable pause.
    private static final int MAX_COLUMNS_FOR_IMMEDIATE_FILL = 16;

    private static final int ROWS_PER_TASK = 5;

    private static final PseudoClass CLEARED = PseudoClass.getPseudoClass("cleared");

    /// A column definition.
    ///
    /// @param styleClass the CSS class of the column's cells
    public record Column<R>(
            String title, double width, String styleClass, Function<R, @Nullable String> valueExtractor) {
        /// Creates a column whose width fits most of the values in `rows`.
        public static <R> Column<R> createAutoSized(
                String title, boolean numeric, List<R> rows, Function<R, @Nullable String> valueExtractor) {
            return new Column<>(
                    title,
                    TableViewFactory.computeColumnWidth(title, rows.stream().map(valueExtractor)),
                    numeric ? "number" : "words",
                    valueExtractor);
        }
    }

    public final TableView<R> table;
    private final Pager pager = new Pager("columns", COLUMNS_PER_PAGE, this::showPage);
    private IntFunction<List<Column<R>>> pageColumnProvider = _ -> List.of();
    private List<Column<R>> visibleColumns = List.of();

    public DataGrid(String id, String accessibleName, String placeholderText) {
        table = ControlFactory.assignId(TableViewFactory.createTable(accessibleName, placeholderText), id);
        HBox pagerRow = ControlFactory.createRow(
                ControlFactory.createSpacer(),
                ControlFactory.addStyleClasses(new Label("Columns"), Styles.TEXT_MUTED),
                pager);
        getChildren().addAll(table, ControlFactory.bindVisibility(pagerRow, pager.visibleProperty()));
        ControlFactory.enableGrow(this);
    }

    /// Shows database `rows` in `grid`, formatted according to the types of `columns`.
    public static void showDatabaseRows(
            DataGrid<List<@Nullable String>> grid, List<TableColumn> columns, List<List<@Nullable String>> rows) {
        grid.showRows(rows, List.of(), columns.size(), columnIndex -> {
            TableColumn column = columns.get(columnIndex);
            ColumnType type = column.spec().type();
            // Only exact decimals get thousands separators, which would be misleading in an ID or a year.
            boolean useGrouping = type.isDecimal() && column.exactType();
            return Column.createAutoSized(column.getName(), type.isNumber(), rows, row -> {
                String text = row.get(columnIndex);
                return text != null && useGrouping ? MessageFormatter.groupDigits(text) : text;
            });
        });
    }

    /// Replaces the rows and columns, and shows the first page.
    ///
    /// @param leadingColumns the columns that precede the paged columns on every page
    public void showRows(List<R> rows, List<Column<R>> leadingColumns, int columnCount, IntFunction<Column<R>> column) {
        pageColumnProvider = pageIndex -> Stream.concat(
                        leadingColumns.stream(),
                        IntStream.range(0, columnCount)
                                .skip((long) pageIndex * COLUMNS_PER_PAGE)
                                .limit(COLUMNS_PER_PAGE)
                                .mapToObj(column))
                .toList();

        if (!table.getItems().isEmpty()) {
            table.scrollTo(0);
            table.getItems().clear();
        }
        pager.reset(columnCount);
        table.pseudoClassStateChanged(CLEARED, columnCount == 0);
        if (visibleColumns.size() <= MAX_COLUMNS_FOR_IMMEDIATE_FILL) {
            table.getItems().setAll(rows);
        } else {
            addRowsIncrementally(rows);
        }
    }

    /// Adds the rows in the viewport in tasks of `ROWS_PER_TASK`, and then all remaining rows in one task.
    private void addRowsIncrementally(List<R> rows) {
        IntFunction<List<Column<R>>> expectedProvider = pageColumnProvider;
        FrameTaskQueue.add(table::applyCss);
        for (int fromIndex = 0; fromIndex < rows.size(); ) {
            int toIndex = fromIndex * table.getFixedCellSize() > table.getHeight()
                    ? rows.size()
                    : Math.min(rows.size(), fromIndex + ROWS_PER_TASK);
            List<R> rowBatch = rows.subList(fromIndex, toIndex);
            FrameTaskQueue.add(() -> {
                if (expectedProvider.equals(pageColumnProvider)) {
                    table.getItems().addAll(rowBatch);
                    table.layout();
                }
            });
            fromIndex = toIndex;
        }
    }

    /// Removes the rows and column titles, but keeps the cells for reuse.
    public void clear() {
        List<Column<R>> blankColumns = visibleColumns.stream()
                .map(column -> new Column<R>("", column.width, column.styleClass, _ -> ""))
                .toList();
        showRows(List.of(), blankColumns, 0, blankColumns::get);
    }

    private @Nullable String getCellValue(int columnIndex, R row) {
        return columnIndex < visibleColumns.size()
                ? visibleColumns.get(columnIndex).valueExtractor.apply(row)
                : "";
    }

    private void showPage(int pageIndex) {
        visibleColumns = pageColumnProvider.apply(pageIndex);
        var columns = table.getColumns();
        if (table.getItems().isEmpty() && visibleColumns.size() <= columns.size()) {
            // Reuses the columns, because creating and styling cells dominates the time to display a table.
            columns.remove(visibleColumns.size(), columns.size());
        } else {
            columns.clear();
            IntStream.range(0, visibleColumns.size())
                    .forEach(columnIndex ->
                            TableViewFactory.addTextColumn(table, "", 0, row -> getCellValue(columnIndex, row)));
            // Recreates the rows: new rows create their cells incrementally, whereas existing rows would recreate all
            // cells in one frame.
            table.refresh();
        }
        for (int columnIndex = 0; columnIndex < visibleColumns.size(); columnIndex++) {
            Column<R> column = visibleColumns.get(columnIndex);
            columns.get(columnIndex).setText(column.title);
            columns.get(columnIndex).setPrefWidth(column.width);
            List<String> styleClasses = columns.get(columnIndex).getStyleClass();
            if (!styleClasses.contains(column.styleClass)) {
                styleClasses.retainAll(List.of("table-column"));
                styleClasses.add(column.styleClass);
            }
        }
        table.getColumns().stream().findFirst().ifPresent(table::scrollToColumn);
    }
}
