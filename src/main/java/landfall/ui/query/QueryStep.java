package landfall.ui.query;

import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import landfall.task.ExecuteMergeSql;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.flow.Step;
import landfall.ui.table.DataGrid;
import landfall.ui.table.TableViewFactory;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// The Query screen's first step: the source database, the SQL text and a preview of the first rows.
final class QueryStep implements Step {

    private final QueryState state;
    private final DataGrid<List<@Nullable String>> rowsGrid = new DataGrid<>(
            "query-rows", "The query's first rows", "Write a SELECT, then press Preview to see its first rows.");
    private final Node view;

    QueryStep(QueryState state) {
        this.state = state;
        TextArea sqlEditor = ControlFactory.assignId(ControlFactory.addStyleClasses(new TextArea(), "code"), "sql");
        sqlEditor.setPromptText("SELECT ClaimID, Status, Charge FROM …");
        sqlEditor.setPrefRowCount(6);
        sqlEditor.setMinHeight(Region.USE_PREF_SIZE);
        sqlEditor.textProperty().bindBidirectional(state.queryText);
        Button previewButton = ControlFactory.assignId(
                ControlFactory.createButton("Preview", Feather.PLAY, state::runPreview), "preview");
        previewButton.setTooltip(TableViewFactory.createTooltip("F5"));
        previewButton.disableProperty().bind(state.queryText.map(String::isBlank));
        sqlEditor.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isShiftDown()) {
                // Tab moves the focus; otherwise keyboard users could not leave the text area.
                event.consume();
                (previewButton.isDisabled() ? rowsGrid.table : previewButton).requestFocus();
            }
        });
        Node sourcePicker = ControlFactory.assignId(state.sourceDatabase.createPicker(), "query-source");
        sourcePicker.setAccessibleText("The database that the query runs on");
        view = ControlFactory.createPage(
                ControlFactory.createRow(ControlFactory.createHeading("Read from"), sourcePicker),
                ControlFactory.createLabeledField("Query", sqlEditor),
                ControlFactory.createRow(
                        previewButton,
                        ControlFactory.bindVisibility(
                                ControlFactory.createButton("Cancel", state.previewService::requestCancel),
                                state.previewService.runningProperty())),
                BannerStack.of(state.previewService),
                rowsGrid);
        ControlFactory.registerShortcut(view, "F5", previewButton::fire);
        rowsGrid.table
                .getPlaceholder()
                .visibleProperty()
                .bind(state.preview
                        .isNull()
                        .and(state.previewService.runningProperty().not()));
        state.preview.addListener((_, _, newPreview) -> showPreview(newPreview));
    }

    private void showPreview(ExecuteMergeSql.@Nullable Preview preview) {
        if (preview == null) {
            rowsGrid.clear();
        } else {
            DataGrid.showDatabaseRows(rowsGrid, preview.columns(), preview.rows());
        }
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return Bindings.when(state.previewService.runningProperty())
                .then("The query is running.")
                .otherwise(Bindings.when(state.preview.isNull())
                        .then("Preview the query to go on.")
                        .otherwise(""));
    }

    @Override
    public ObservableValue<String> getStatus() {
        return Bindings.createStringBinding(state::formatPreviewCaption, state.preview);
    }
}
