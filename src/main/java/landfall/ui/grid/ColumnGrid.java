package landfall.ui.grid;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import landfall.scan.NearMiss;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.ui.common.ControlFactory;
import landfall.ui.table.InlineEditorCell;
import landfall.ui.table.TableViewFactory;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// The table of a spec's columns, one per row. An edit in a selected row applies to every selected row.
final class ColumnGrid {
    static final String SHORTCUT_HINT = "Space: load · K: key · N: null · T: type · F: format · W: width · F2: name";

    final TableView<Integer> table = ControlFactory.assignId(
            TableViewFactory.createTable("Columns. " + SHORTCUT_HINT, "No column matches."), "column-grid");
    private final ColumnsModel model;
    private final TableColumnBase<?, ?> nameColumn;
    /// Holds weak references, because the table discards cells without notification.
    private final Set<InlineEditorCell<Integer, ?>> cells = Collections.newSetFromMap(new WeakHashMap<>());

    ColumnGrid(ColumnsModel model, boolean hasFile) {
        this.model = model;
        table.setFixedCellSize(34);
        table.getStyleClass().remove(Styles.STRIPED);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        TableViewFactory.lockWidth(
                addTableColumn("Load", 50, () -> createCheckBoxCell("load", ColumnSpec::load, model::setLoad)));
        TableViewFactory.lockWidth(
                addTableColumn("Key", 44, () -> createCheckBoxCell("key", ColumnSpec::key, model::setKey)));
        nameColumn = addTableColumn(
                "Name",
                110,
                () -> createTextCell("name", index -> model.getColumn(index).name(), model::setName));
        if (hasFile) {
            TableViewFactory.lockWidth(addTableColumn("", 24, this::createWarningCell));
        }
        TableViewFactory.lockWidth(addTableColumn(
                "Type",
                128,
                () -> createMenuCell(
                        "type",
                        _ -> List.of(ColumnType.values()),
                        ColumnSpec::type,
                        Object::toString,
                        model::setType)));
        TableViewFactory.lockWidth(addTableColumn(
                "Width",
                62,
                () -> createTextCell(
                        "width",
                        index -> model.getColumn(index).size().isEmpty()
                                ? null
                                : model.getColumn(index).size(),
                        (index, size) -> model.setSize(getTargetIndexes(index), size))));
        TableViewFactory.lockWidth(addTableColumn(
                "Null", 44, () -> createCheckBoxCell("nullable", ColumnSpec::nullable, model::setNullable)));
        TableViewFactory.lockWidth(addTableColumn(
                "Format",
                104,
                () -> createMenuCell(
                        "format",
                        ColumnGrid::listFormatOptions,
                        ColumnGrid::getValueFormat,
                        ColumnGrid::formatOptionLabel,
                        this::setFormat)));
        TableColumnBase<?, ?> lastColumn =
                addTableColumn(hasFile ? "Samples" : "Description", 140, this::createSamplesCell);
        double fixedColumnsWidth = table.getColumns().stream()
                .filter(tableColumn -> !tableColumn.equals(nameColumn) && !tableColumn.equals(lastColumn))
                .mapToDouble(TableColumnBase::getPrefWidth)
                .sum();
        // The last column takes the remaining width. If long names leave less than its minimum, the table scrolls
        // horizontally.
        lastColumn
                .prefWidthProperty()
                .bind(Bindings.max(
                        90,
                        table.widthProperty()
                                .subtract(nameColumn.widthProperty())
                                .subtract(fixedColumnsWidth + 12)));
        table.setOnKeyPressed(this::handleKeyPress);
    }

    void resizeNameColumn() {
        nameColumn.setPrefWidth(Math.min(
                340,
                Math.max(
                        104,
                        TableViewFactory.measureTextWidth(
                                        model.getColumns().stream().map(ColumnSpec::name))
                                + 24)));
    }

    /// Updates the existing cells from the model without recreating them, which preserves the focus.
    void refreshCells() {
        List.copyOf(cells).stream()
                .filter(cell -> cell.getItem() != null
                        && cell.getItem() < model.getColumns().size())
                .forEach(InlineEditorCell::refreshControl);
    }

    private TableColumnBase<?, ?> addTableColumn(
            String title, double width, Supplier<InlineEditorCell<Integer, ?>> cellFactory) {
        return TableViewFactory.addColumn(table, title, width, () -> {
            InlineEditorCell<Integer, ?> cell = cellFactory.get();
            cells.add(cell);
            return cell;
        });
    }

    private List<Integer> getTargetIndexes(int index) {
        List<Integer> selectedIndexes = List.copyOf(table.getSelectionModel().getSelectedItems());
        return selectedIndexes.contains(index) ? selectedIndexes : List.of(index);
    }

    private boolean configureControl(Control control, String propertyName, int index) {
        if (index >= model.getColumns().size()) {
            return false;
        }
        control.setId(propertyName + "-" + index);
        control.setAccessibleText(model.getColumn(index).name() + ", " + propertyName);
        control.setOpacity(model.getColumn(index).load() || propertyName.equals("load") ? 1 : 0.45);
        return true;
    }

    private InlineEditorCell<Integer, CheckBox> createCheckBoxCell(
            String propertyName, Predicate<ColumnSpec> getter, BiConsumer<List<Integer>, Boolean> setter) {
        return new InlineEditorCell<>(new CheckBox()) {
            {
                setAlignment(Pos.CENTER);
                control.setOnAction(_ -> applyEdit(index -> {
                    setter.accept(getTargetIndexes(index), control.isSelected());
                    refreshControl();
                }));
            }

            @Override
            protected boolean populateControl(Integer index) {
                if (!configureControl(control, propertyName, index)) {
                    return false;
                }
                control.setSelected(getter.test(model.getColumn(index)));
                control.setDisable(propertyName.equals("nullable")
                        && model.getColumn(index).key());
                return true;
            }
        };
    }

    private InlineEditorCell<Integer, TextField> createTextCell(
            String propertyName, Function<Integer, @Nullable String> getter, BiConsumer<Integer, String> setter) {
        return new InlineEditorCell.TextFieldCell<>(propertyName, getter, setter) {
            @Override
            protected boolean populateControl(Integer index) {
                control.setAlignment(propertyName.equals("width") ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
                return configureControl(control, propertyName, index) && super.populateControl(index);
            }
        };
    }

    /// Creates a cell with a `MenuButton`. A combo box would commit an edit for each option that the arrow keys
    /// pass.
    private <T> InlineEditorCell<Integer, MenuButton> createMenuCell(
            String propertyName,
            Function<ColumnSpec, List<T>> optionsProvider,
            Function<ColumnSpec, @Nullable T> getter,
            Function<T, String> labelFormatter,
            BiConsumer<List<Integer>, T> setter) {
        return new InlineEditorCell<>(new MenuButton()) {
            private List<T> currentOptions = List.of();

            @Override
            protected boolean populateControl(Integer index) {
                if (!configureControl(control, propertyName, index)) {
                    return false;
                }
                List<T> options = optionsProvider.apply(model.getColumn(index));
                if (!options.equals(currentOptions)) {
                    currentOptions = options;
                    control.getItems()
                            .setAll(options.stream()
                                    .map(option -> ControlFactory.createMenuItem(
                                            labelFormatter.apply(option),
                                            () -> applyEdit(editedIndex -> {
                                                setter.accept(getTargetIndexes(editedIndex), option);
                                                table.requestFocus();
                                            })))
                                    .toList());
                }
                T selectedOption = getter.apply(model.getColumn(index));
                control.setText(selectedOption == null ? "auto" : labelFormatter.apply(selectedOption));
                control.setMaxWidth(Double.MAX_VALUE);
                return !options.isEmpty();
            }
        };
    }

    private static List<Object> listFormatOptions(ColumnSpec column) {
        return column.type().isNumber()
                ? List.of((Object[]) DecimalMark.values())
                : column.type().isTemporal() ? List.of((Object[]) DateOrder.values()) : List.of();
    }

    private static @Nullable Object getValueFormat(ColumnSpec column) {
        return column.type().isNumber()
                ? column.format().decimalMark()
                : column.format().dateOrder();
    }

    private static String formatOptionLabel(Object format) {
        return format instanceof DateOrder order ? order.label() : format == DecimalMark.POINT ? "1,234.5" : "1.234,5";
    }

    private void setFormat(List<Integer> indexes, Object format) {
        model.editColumns(indexes, draft -> {
            if (format instanceof DateOrder order && draft.type.isTemporal()) {
                draft.format = draft.format.withDateOrder(order);
            } else if (format instanceof DecimalMark mark && draft.type.isNumber()) {
                draft.format = draft.format.withNumbers(mark, draft.format.unit());
            }
        });
    }

    private InlineEditorCell<Integer, Label> createWarningCell() {
        return new InlineEditorCell<>(
                ControlFactory.addStyleClasses(new Label("", new FontIcon(Feather.ALERT_TRIANGLE)), "column-mark")) {
            @Override
            protected boolean populateControl(Integer index) {
                if (!configureControl(control, "warning", index)) {
                    return false;
                }
                ColumnSpec column = model.getColumn(index);
                String warning = Stream.concat(
                                model.getProfileProvider().getValidationErrors(index, column).stream(),
                                model.getProfileProvider().findNearMiss(index, column).stream()
                                        .map(NearMiss::description))
                        .collect(joining("\n"));
                control.setTooltip(warning.isEmpty() ? null : TableViewFactory.createTooltip(warning));
                control.setAccessibleText(warning);
                return !warning.isEmpty();
            }
        };
    }

    private InlineEditorCell<Integer, Label> createSamplesCell() {
        return new InlineEditorCell<>(ControlFactory.addStyleClasses(new Label(), Styles.TEXT_MUTED, "samples")) {
            @Override
            protected boolean populateControl(Integer index) {
                boolean columnExists = configureControl(control, "samples", index);
                control.setText(
                        columnExists ? model.getProfileProvider().formatSamples(index, model.getColumn(index)) : "");
                return columnExists;
            }
        };
    }

    private void handleKeyPress(KeyEvent event) {
        Integer index = table.getSelectionModel().getSelectedItem();
        if (index == null
                || event.getTarget() instanceof TextInputControl
                || event.isShortcutDown()
                || event.isAltDown()) {
            return;
        }
        ColumnSpec column = model.getColumn(index);
        switch (event.getCode()) {
            case SPACE -> model.setLoad(getTargetIndexes(index), !column.load());
            case K -> model.setKey(getTargetIndexes(index), !column.key());
            case N -> model.setNullable(getTargetIndexes(index), !column.nullable());
            case T -> activateEditor("type", index);
            case F -> activateEditor("format", index);
            case W -> activateEditor("width", index);
            case F2, ENTER -> activateEditor("name", index);
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void activateEditor(String propertyName, int index) {
        Node control = TableViewFactory.findControl(
                        table, table.getSelectionModel().getSelectedIndex(), "#" + propertyName + "-" + index)
                .orElse(null);
        if (control instanceof MenuButton menu) {
            menu.show();
        } else if (control instanceof TextField field) {
            // The shortcut's `KEY_TYPED` event is still pending and must not insert its character into the field.
            field.setEditable(false);
            field.requestFocus();
            field.selectAll();
            Platform.runLater(() -> field.setEditable(true));
        }
    }
}
