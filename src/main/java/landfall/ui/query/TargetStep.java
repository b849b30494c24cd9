package landfall.ui.query;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.db.DatabaseAddress;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.task.TableService;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.flow.Step;
import landfall.ui.run.SettingsPane;
import org.controlsfx.control.SearchableComboBox;

/// The Query screen's second step: selects the target table, its key columns and the merge mode.
final class TargetStep implements Step {
    private final QueryState state;
    private final BackgroundService<List<String>> listTablesService = new BackgroundService<>();
    private final BackgroundService<Optional<Table>> describeTableService = new BackgroundService<>();
    private final SearchableComboBox<String> tableComboBox =
            ControlFactory.assignId(new SearchableComboBox<>(), "query-tables");
    private final FlowPane keyColumnsPane = new FlowPane(16, 8);
    private final Label matchSummaryLabel = ControlFactory.createMutedLabel("");
    private final SettingsPane settingsPane;
    private final Node view;

    TargetStep(QueryState state) {
        this.state = state;
        settingsPane = new SettingsPane(null, state.settings);
        tableComboBox.setPromptText("Choose a table");
        tableComboBox.valueProperty().addListener((_, _, tableName) -> {
            // The combo box's value is temporarily null during a search.
            if (tableName != null && !tableName.equals(state.tableName.get())) {
                state.tableName.set(tableName);
                state.keyColumnNames.clear();
                loadTableSchema();
            }
        });
        state.keyColumnNames.addListener(
                (ListChangeListener<String>) _ -> settingsPane.showSettings(List.copyOf(state.keyColumnNames)));
        state.targetDatabase.addChangeListener(() -> {
            state.tableName.set("");
            if (getView().isVisible()) {
                loadTableNames();
            }
        });
        CheckBox tableLockCheckBox = new CheckBox("Lock the whole Import table while loading");
        tableLockCheckBox.selectedProperty().bindBidirectional(state.tableLock);
        TextField timeoutField = new TextField();
        timeoutField.textProperty().bindBidirectional(state.timeoutSecondsText);
        Node bulkSettingsPane = ControlFactory.createCollapsedPane(
                "Bulk copy into SQL Server",
                new VBox(
                        12,
                        tableLockCheckBox,
                        ControlFactory.createLabeledField("Seconds that a batch may take", timeoutField)));
        VBox destinationBox = new VBox(
                12,
                ControlFactory.createHeading("Where the rows go"),
                ControlFactory.createLabeledField("Database", state.targetDatabase.createPicker()),
                ControlFactory.createLabeledField("Table", tableComboBox),
                ControlFactory.bindVisibility(
                        new VBox(
                                12,
                                matchSummaryLabel,
                                ControlFactory.createLabeledField(
                                        "Key: the columns that identify a row", keyColumnsPane)),
                        state.tableName.isNotEmpty()),
                bulkSettingsPane);
        view = ControlFactory.createScrollPane(ControlFactory.createPage(
                BannerStack.of(listTablesService),
                BannerStack.of(describeTableService),
                ControlFactory.createCardPair(destinationBox, settingsPane)));
    }

    private void loadTableNames() {
        Supplier<DatabaseAddress> addressSupplier = state.targetDatabase.getAddressSupplier();
        listTablesService.start(_ -> new TableService(addressSupplier.get()).listTableNames(), tableNames -> {
            String selectedTable = tableNames.contains(state.tableName.get()) ? state.tableName.get() : "";
            state.tableName.set(selectedTable);
            tableComboBox.getItems().setAll(tableNames);
            tableComboBox.setValue(selectedTable.isEmpty() ? null : selectedTable);
            tableComboBox.setPromptText(tableNames.isEmpty() ? "This database has no tables yet" : "Choose a table");
            if (!selectedTable.isEmpty()) {
                loadTableSchema();
            }
        });
    }

    private void loadTableSchema() {
        Supplier<DatabaseAddress> addressSupplier = state.targetDatabase.getAddressSupplier();
        String tableName = state.tableName.get();
        keyColumnsPane.getChildren().clear();
        matchSummaryLabel.setText("");
        describeTableService.start(
                _ -> new TableService(addressSupplier.get()).findTable(tableName),
                loadedTable -> loadedTable.ifPresent(this::showTableColumns));
    }

    private void showTableColumns(Table table) {
        List<String> matchedColumns = state.getColumnNames().stream()
                .flatMap(columnName -> table.findColumn(columnName).stream())
                .filter(TableColumn::isWritable)
                .map(TableColumn::getName)
                .distinct()
                .toList();
        List<String> unmatchedColumns = state.getColumnNames().stream()
                .filter(columnName -> matchedColumns.stream().noneMatch(columnName::equalsIgnoreCase))
                .toList();
        matchSummaryLabel.setText(
                matchedColumns.isEmpty()
                        ? "The query and " + table.name()
                                + " have no column in common. Name the query's columns with AS."
                        : MessageFormatter.formatCount(matchedColumns.size(), "column matches", "columns match")
                                + " by name."
                                + (unmatchedColumns.isEmpty()
                                        ? ""
                                        : " Not loaded: " + MessageFormatter.formatList(unmatchedColumns) + "."));
        state.keyColumnNames.retainAll(matchedColumns);
        if (state.keyColumnNames.isEmpty() && matchedColumns.containsAll(table.primaryKey())) {
            state.keyColumnNames.setAll(table.primaryKey());
        }
        keyColumnsPane
                .getChildren()
                .setAll(matchedColumns.stream()
                        .map(columnName -> ControlFactory.addStyleClasses(
                                ControlFactory.createCheckBox(columnName, columnName, state.keyColumnNames), "key-box"))
                        .toList());
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onEnter(boolean forward) {
        settingsPane.showSettings(List.copyOf(state.keyColumnNames));
        loadTableNames();
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return Bindings.createStringBinding(
                () -> state.getDestinationError().isEmpty()
                        ? settingsPane.validationError.get()
                        : state.getDestinationError(),
                state.tableName,
                state.keyColumnNames,
                state.settings,
                state.timeoutSecondsText,
                settingsPane.validationError);
    }

    @Override
    public ObservableValue<String> getStatus() {
        return new SimpleStringProperty("Next runs the query and shows what would change.");
    }
}
