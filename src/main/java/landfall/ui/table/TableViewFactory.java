package landfall.ui.table;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import landfall.base.MessageFormatter;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.PageStack;
import org.jspecify.annotations.Nullable;

/// Creates tables and columns in the application's style.
public final class TableViewFactory {
    private static final int MAX_CELL_LENGTH = 300;

    private static final PseudoClass NULL_PSEUDO_CLASS = PseudoClass.getPseudoClass("null");

    // These fonts must match the stylesheet.
    private static final Font CELL_FONT = Font.font(13);
    private static final Font HEADER_FONT = Font.font(null, FontWeight.BOLD, 12);

    private TableViewFactory() {}

    public static <R> TableView<R> createTable(String accessibleName, String placeholderText) {
        TableView<R> table = ControlFactory.addStyleClasses(new TableView<>(), Styles.DENSE, Styles.STRIPED);
        table.setAccessibleText(accessibleName);
        table.setPlaceholder(ControlFactory.createMutedLabel(placeholderText));
        table.setFixedCellSize(30);
        table.setMinHeight(64);
        table.setRowFactory(_ -> new DeferredTableRow<>());
        return ControlFactory.enableGrow(table);
    }

    /// Activates on each row the CSS pseudo-class that `pseudoClassProvider` names for its item.
    public static <R> void setRowPseudoClass(TableView<R> table, Function<R, String> pseudoClassProvider) {
        table.setRowFactory(_ -> new DeferredTableRow<>() {
            private PseudoClass activePseudoClass = NULL_PSEUDO_CLASS;

            @Override
            protected void updateItem(@Nullable R row, boolean empty) {
                super.updateItem(row, empty);
                pseudoClassStateChanged(activePseudoClass, false);
                if (row != null) {
                    activePseudoClass = PseudoClass.getPseudoClass(pseudoClassProvider.apply(row));
                    pseudoClassStateChanged(activePseudoClass, true);
                }
            }
        });
    }

    /// Passes the selected item to `handler` when the user double-clicks a row or presses Enter.
    public static <R> void setOnRowActivated(TableView<R> table, Consumer<R> handler) {
        Runnable activateSelectedRow = () ->
                Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(handler);
        table.setOnMouseClicked(event -> {
            if (event.getClickCount() % 2 == 0
                    && Stream.iterate(event.getPickResult().getIntersectedNode(), Objects::nonNull, Node::getParent)
                            .anyMatch(node -> node instanceof TableRow<?> row && !row.isEmpty())) {
                activateSelectedRow.run();
            }
        });
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                event.consume();
                activateSelectedRow.run();
            }
        });
    }

    /// Creates a table whose columns are resized to fill its width.
    public static <R> TableView<R> createFittedTable(String accessibleName, String placeholderText) {
        TableView<R> table = createTable(accessibleName, placeholderText);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        return table;
    }

    /// Adds a text column. Null is rendered as a muted "null", to distinguish it from the empty string.
    public static <R> javafx.scene.control.TableColumn<R, R> addTextColumn(
            TableView<R> table, String title, double width, Function<R, @Nullable String> valueExtractor) {
        return addColumn(table, title, width, () -> new TextCell<>(valueExtractor));
    }

    /// Adds a text column with the `number` style class, which right-aligns it.
    public static <R> javafx.scene.control.TableColumn<R, R> addNumberColumn(
            TableView<R> table, String title, double width, Function<R, @Nullable String> valueExtractor) {
        var column = addTextColumn(table, title, width, valueExtractor);
        column.getStyleClass().add("number");
        return column;
    }

    /// Adds a column whose cells receive the whole row as their item.
    public static <R> javafx.scene.control.TableColumn<R, R> addColumn(
            TableView<R> table, String title, double width, Supplier<TableCell<R, R>> cellFactory) {
        var column = new javafx.scene.control.TableColumn<R, R>(title);
        column.setCellValueFactory(features -> new ReadOnlyObjectWrapper<>(features.getValue()));
        column.setCellFactory(_ -> cellFactory.get());
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        table.getColumns().add(column);
        return column;
    }

    /// Fixes `column` at its preferred width, so that a fitted table does not resize it.
    public static void lockWidth(TableColumnBase<?, ?> column) {
        column.setMinWidth(column.getPrefWidth());
        column.setMaxWidth(column.getPrefWidth());
    }

    /// Returns a width between 56 and 320 pixels that fits `title` and most of the first 50 `texts`.
    public static double computeColumnWidth(String title, Stream<? extends @Nullable String> texts) {
        double maxValueWidth =
                measureTextWidth(texts.limit(50).map(text -> requireNonNullElse(text, "null")), CELL_FONT);
        return Math.min(
                320, Math.max(56, Math.max(measureTextWidth(Stream.of(title), HEADER_FONT), maxValueWidth) + 24));
    }

    /// Returns the approximate width, in pixels, of the widest of `texts` in the cell font; 0 if there are none.
    public static double measureTextWidth(Stream<String> texts) {
        return measureTextWidth(texts, CELL_FONT);
    }

    /// Measures only the three longest distinct `texts`, because text layout is slow.
    private static double measureTextWidth(Stream<String> texts, Font font) {
        javafx.scene.text.Text textNode = new javafx.scene.text.Text();
        textNode.setFont(font);
        return texts.distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(3)
                .mapToDouble(text -> {
                    textNode.setText(MessageFormatter.toSingleLine(text, 60));
                    return Math.ceil(textNode.getLayoutBounds().getWidth());
                })
                .max()
                .orElse(0);
    }

    /// Returns the node that matches `selector` in row `rowIndex`, or empty if there is none. Scrolls the row into
    /// view if necessary.
    public static Optional<Node> findControl(TableView<?> table, int rowIndex, String selector) {
        if (findVisibleRow(table, rowIndex).isEmpty()) {
            table.scrollTo(rowIndex);
            table.layout();
        }
        return findVisibleRow(table, rowIndex).map(rowNode -> rowNode.lookup(selector));
    }

    private static Optional<Node> findVisibleRow(TableView<?> table, int rowIndex) {
        return table.lookupAll(".table-row-cell").stream()
                .filter(node -> node instanceof TableRow<?> row && row.getIndex() == rowIndex && PageStack.isShown(row))
                .findFirst();
    }

    /// Makes Down or Enter in `searchField` move the focus to `table`.
    public static void linkSearchField(TextField searchField, TableView<?> table) {
        searchField.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.ENTER) {
                event.consume();
                table.requestFocus();
            }
        });
    }

    public static Tooltip createTooltip(String text) {
        Tooltip tooltip = new Tooltip(MessageFormatter.truncate(text, 1000));
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(480);
        return tooltip;
    }

    private static final class TextCell<R> extends TableCell<R, R> {
        private final Function<R, @Nullable String> valueExtractor;

        TextCell(Function<R, @Nullable String> valueExtractor) {
            this.valueExtractor = valueExtractor;
            // A Tooltip is a window and expensive to create, so it is created only on hover, and only for truncated
            // text.
            setOnMouseEntered(_ -> {
                String text = requireNonNullElse(getValueText(), "");
                boolean truncated = lookup(".text") instanceof javafx.scene.text.Text renderedText
                        && !renderedText.getText().equals(text);
                setTooltip(truncated ? createTooltip(text) : null);
            });
        }

        private @Nullable String getValueText() {
            R row = getItem();
            return row == null || isEmpty() ? "" : valueExtractor.apply(row);
        }

        @Override
        protected void updateItem(@Nullable R row, boolean empty) {
            super.updateItem(row, empty);
            String text = getValueText();
            setText(text == null ? "null" : MessageFormatter.toSingleLine(text, MAX_CELL_LENGTH));
            pseudoClassStateChanged(NULL_PSEUDO_CLASS, text == null);
            setTooltip(null);
        }
    }
}
