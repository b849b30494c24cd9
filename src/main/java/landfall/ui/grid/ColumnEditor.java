package landfall.ui.grid;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.ui.common.ControlFactory;
import landfall.ui.table.TableViewFactory;
import org.kordamp.ikonli.feather.Feather;

/// The column grid with a search field and undo buttons, next to the profile and details of the selected column.
public final class ColumnEditor extends HBox {
    private final ColumnsModel model;
    private final ColumnGrid grid;
    private final TextField searchField =
            ControlFactory.assignId(ControlFactory.createSearchField("Search columns"), "search-columns");
    private final ProfilePanel profilePanel = new ProfilePanel();
    private final DetailsPanel detailsPanel;
    private final Button undoButton;
    private final Button redoButton;
    private int columnCount;

    /// @param hasFile whether a scanned file provides values for the Profile tab
    public ColumnEditor(ColumnsModel model, boolean hasFile) {
        super(8);
        this.model = model;
        grid = new ColumnGrid(model, hasFile);
        detailsPanel = new DetailsPanel(model, !hasFile);
        undoButton = ControlFactory.assignId(
                ControlFactory.createIconButton("Undo edit", Feather.CORNER_UP_LEFT, model::undo), "undo-edit");
        redoButton = ControlFactory.createIconButton("Redo edit", Feather.CORNER_UP_RIGHT, model::redo);
        searchField.setPrefWidth(170);
        searchField.setMinWidth(USE_PREF_SIZE);
        Label hintLabel = ControlFactory.addStyleClasses(new Label(), Styles.TEXT_SMALL);
        hintLabel
                .textProperty()
                .bind(Bindings.when(model.validationError.isEmpty())
                        .then(ColumnGrid.SHORTCUT_HINT)
                        .otherwise(model.validationError));
        model.validationError.addListener((_, _, message) ->
                hintLabel.pseudoClassStateChanged(PseudoClass.getPseudoClass("rejected"), !message.isEmpty()));
        ControlFactory.assignId(ControlFactory.addStyleClasses(hintLabel, "grid-hint"), "grid-hint")
                .setWrapText(true);
        hintLabel.setMaxHeight(34);

        TabPane sideTabs = ControlFactory.addStyleClasses(
                new TabPane(ControlFactory.createTab(
                        "Details",
                        ControlFactory.createScrollPane(ControlFactory.addStyleClasses(detailsPanel, "panel-body")))),
                "side-panel",
                Styles.DENSE);
        if (hasFile) {
            sideTabs.getTabs()
                    .add(
                            0,
                            ControlFactory.createTab(
                                    "Profile",
                                    ControlFactory.createScrollPane(
                                            ControlFactory.addStyleClasses(profilePanel, "panel-body"))));
            sideTabs.getSelectionModel().selectFirst();
        }
        sideTabs.minWidthProperty().bind(Bindings.max(228, widthProperty().multiply(0.22)));
        sideTabs.prefWidthProperty().bind(sideTabs.minWidthProperty());
        VBox gridBox = ControlFactory.enableGrow(
                new VBox(8, ControlFactory.createRow(searchField, undoButton, redoButton, hintLabel), grid.table));
        gridBox.setMinWidth(0);
        getChildren().addAll(gridBox, sideTabs);
        ControlFactory.enableGrow(this).setMinHeight(0);

        searchField.textProperty().addListener((_, _, _) -> applySearchFilter());
        grid.table.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> showSelectedColumn());
        model.addChangeListener(this::updateFromModel);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && (event.getCode() == KeyCode.Z || event.getCode() == KeyCode.Y)) {
                (event.isShiftDown() || event.getCode() == KeyCode.Y ? redoButton : undoButton).fire();
            }
        });
        ControlFactory.registerShortcut(this, "Shortcut+F", searchField::requestFocus);
        TableViewFactory.linkSearchField(searchField, grid.table);
        updateFromModel();
    }

    public void selectColumn(int columnIndex) {
        searchField.clear();
        grid.table.getSelectionModel().clearAndSelect(columnIndex);
        grid.table.scrollTo(Math.max(0, columnIndex - 2));
        grid.table.requestFocus();
    }

    private void updateFromModel() {
        if (columnCount != model.getColumns().size() || !model.canUndo()) {
            columnCount = model.getColumns().size();
            grid.resizeNameColumn();
            applySearchFilter();
        }
        grid.refreshCells();
        showSelectedColumn();
        undoButton.setDisable(!model.canUndo());
        redoButton.setDisable(!model.canRedo());
    }

    private void applySearchFilter() {
        String searchText = MessageFormatter.normalizeName(searchField.getText());
        List<Integer> matchingIndexes = IntStream.range(0, columnCount)
                .filter(columnIndex -> searchText.isEmpty()
                        || MessageFormatter.normalizeName(
                                        model.getColumn(columnIndex).name()
                                                + model.getColumn(columnIndex).header())
                                .contains(searchText))
                .boxed()
                .toList();
        if (!matchingIndexes.equals(grid.table.getItems())) {
            grid.table.getItems().setAll(matchingIndexes);
            grid.table.getSelectionModel().clearAndSelect(0);
        }
    }

    private void showSelectedColumn() {
        Integer columnIndex = grid.table.getSelectionModel().getSelectedItem();
        if (columnIndex != null && columnIndex < model.getColumns().size()) {
            profilePanel.showProfile(columnIndex, model.getColumn(columnIndex), model.getProfileProvider());
            detailsPanel.showColumn(columnIndex);
        }
    }
}
