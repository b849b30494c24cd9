package landfall.ui.wizard;

import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.table.InlineEditorCell;
import landfall.ui.table.TableViewFactory;

/// Lists the file's columns, each with a menu of the existing table's columns.
final class MappingPane extends VBox {
    MappingPane(ColumnMapping mapping) {
        super(8);
        TableView<String> table =
                ControlFactory.assignId(TableViewFactory.createFittedTable("Column mapping", ""), "mapping");
        table.setPrefHeight(240);
        table.setFixedCellSize(34);
        table.setItems(mapping.columnNames);
        // Refresh even if the names are equal, because their targets can differ in another table.
        mapping.columnNames.subscribe(table::refresh);
        TableViewFactory.addTextColumn(table, "File column", 150, columnName -> columnName);
        TableViewFactory.addColumn(table, "Table column", 220, () -> new TargetCell(mapping));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER && table.isFocused()) {
                TableViewFactory.findControl(table, table.getSelectionModel().getSelectedIndex(), ".menu-button")
                        .ifPresent(menu -> ((MenuButton) menu).show());
            }
        });
        MenuButton mapRemainingMenu = ControlFactory.assignId(new MenuButton(), "map-the-rest");
        mapRemainingMenu
                .textProperty()
                .bind(mapping.unmappedCount.map(
                        count -> "For all " + MessageFormatter.formatNumber(count.longValue()) + " without a place"));
        Stream.of(ColumnMapping.NEW_COLUMN, ColumnMapping.NOT_LOADED)
                .forEach(target -> mapRemainingMenu.getItems().add(ControlFactory.createMenuItem(target, () -> {
                    mapping.setTargetOfUnmappedColumns(target);
                    table.refresh();
                    table.requestFocus();
                })));
        getChildren()
                .addAll(
                        BannerStack.of(mapping.describeTableService),
                        ControlFactory.bindVisibility(mapRemainingMenu, mapping.unmappedCount.greaterThan(1)),
                        table);
    }

    private static final class TargetCell extends InlineEditorCell<String, MenuButton> {
        private final ColumnMapping mapping;

        TargetCell(ColumnMapping mapping) {
            super(new MenuButton());
            this.mapping = mapping;

            control.setMnemonicParsing(false);
            control.setMaxWidth(Double.MAX_VALUE);
            control.setOnShowing(_ -> control.getItems()
                    .setAll(mapping.listTargetOptions().stream()
                            .map(target -> ControlFactory.createMenuItem(mapping.formatTargetLabel(target), () -> {
                                applyEdit(columnName -> mapping.setTarget(columnName, target));
                                refreshControl();
                            }))
                            .toList()));
        }

        @Override
        protected boolean populateControl(String columnName) {
            control.setId("map-" + columnName);
            control.setAccessibleText("Table column for " + columnName);
            control.setText(mapping.getTarget(columnName)
                    .map(mapping::formatTargetLabel)
                    .orElse("Choose…"));
            return true;
        }
    }
}
