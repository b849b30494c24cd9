package landfall.ui.wizard;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.catalog.SavedSpec;
import landfall.db.DatabaseAddress;
import landfall.spec.DataFileSpec;
import landfall.task.SpecLibrary;
import landfall.task.TableService;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.flow.Step;
import landfall.ui.run.SettingsPane;
import org.controlsfx.control.SearchableComboBox;

/// The wizard's third step: selects the target database, the target table and the merge settings.
final class DestinationStep implements Step {
    private record DatabaseContents(List<String> tableNames, List<SpecLibrary.Entry> specEntries) {}

    private final AppContext context;
    private final SpecState specState;
    private final BackgroundService<DatabaseContents> listTablesService = new BackgroundService<>();
    private final RadioButton managedTableOption =
            ControlFactory.assignId(new RadioButton("Landfall's own table"), "own-table");
    private final RadioButton existingTableOption =
            ControlFactory.assignId(new RadioButton("An existing table"), "existing-table");
    private final TextField baseNameField = ControlFactory.assignId(new TextField(), "base-name");
    private final Label tableNamesLabel = ControlFactory.assignId(ControlFactory.createMutedLabel(""), "table-names");
    private final SearchableComboBox<String> tableComboBox =
            ControlFactory.assignId(new SearchableComboBox<>(), "tables");
    private final BannerStack specBanners = new BannerStack(120);
    private final FileState fileState;
    private final ColumnMapping mapping;
    private final SettingsPane settingsPane;
    private final Node view;
    private final StringBinding blockingReason;
    private DatabaseContents databaseContents = new DatabaseContents(List.of(), List.of());
    private boolean listenersEnabled;

    DestinationStep(AppContext context, FileState fileState, SpecState specState, ColumnMapping mapping) {
        this.context = context;
        this.specState = specState;
        this.fileState = fileState;
        this.mapping = mapping;
        settingsPane = new SettingsPane(context.getDialogs(), specState.settings);
        new ToggleGroup().getToggles().addAll(managedTableOption, existingTableOption);
        baseNameField.textProperty().bindBidirectional(specState.baseTable);
        baseNameField.textProperty().addListener((_, _, _) -> updateTableNamesLabel());
        tableComboBox.setPromptText("Choose a table");
        tableComboBox.valueProperty().addListener((_, _, tableName) -> {
            // The combo box's value is temporarily null during a search.
            if (tableName != null) {
                applyTableSelection();
            }
        });
        existingTableOption.selectedProperty().addListener((_, _, _) -> applyTableSelection());
        // Reload after a database change: the tables differ, and a saved spec may match the file and supply its own
        // settings.
        Runnable refresh = () -> {
            if (getView().isVisible()) {
                onEnter(true);
            }
        };
        context.getDatabaseSelection().addChangeListener(refresh);
        specState.proposal.addListener((_, _, _) -> refresh.run());
        fileState.savedSpec.addListener((_, _, _) -> updateSpecBanner());
        fileState.matchingSpecs.subscribe(this::updateSpecBanner);
        VBox destinationBox = new VBox(
                12,
                ControlFactory.createHeading("Where the rows go"),
                ControlFactory.createLabeledField(
                        "Database", context.getDatabaseSelection().createPicker()),
                new HBox(24, managedTableOption, existingTableOption),
                ControlFactory.bindVisibility(
                        ControlFactory.createLabeledField("Table", tableComboBox),
                        existingTableOption.selectedProperty()),
                ControlFactory.createLabeledField("Base name", baseNameField),
                tableNamesLabel,
                ControlFactory.bindVisibility(new MappingPane(mapping), specState.existingTable.isNotNull()));
        view = ControlFactory.createScrollPane(ControlFactory.createPage(
                BannerStack.of(listTablesService),
                specBanners,
                ControlFactory.createCardPair(destinationBox, settingsPane)));
        blockingReason = Bindings.createStringBinding(
                this::computeBlockingReason,
                specState.baseTable,
                specState.existingTable,
                existingTableOption.selectedProperty(),
                settingsPane.validationError,
                mapping.validationError,
                specState.settings,
                specState.columnsModel.getChangeObservable(),
                specState.proposal,
                specState.fitService.runningProperty(),
                fileState.matchService.runningProperty(),
                fileState.previewService.runningProperty());
    }

    private void updateSpecBanner() {
        specBanners.setBanners(SpecBanner.of(fileState).stream().toList());
    }

    private String computeBlockingReason() {
        if (fileState.matchService.isRunning()
                || fileState.previewService.isRunning()
                || specState.fitService.isRunning()) {
            return "Looking for a saved spec…";
        }
        if (!specState.getBlockingReason().isEmpty()) {
            return "Go back to Columns. " + specState.getBlockingReason();
        }
        if (existingTableOption.isSelected() && specState.existingTable.get() == null) {
            return "Choose the table.";
        }
        return DataFileSpec.baseTableFault(specState.baseTable.get().strip())
                .orElse(Stream.of(mapping.validationError.get(), settingsPane.validationError.get())
                        .filter(error -> !error.isEmpty())
                        .findFirst()
                        .orElse(""));
    }

    private void applyTableSelection() {
        if (listenersEnabled) {
            specState.existingTable.set(existingTableOption.isSelected() ? tableComboBox.getValue() : null);
            mapping.loadTargetTable();
            updateTableNamesLabel();
        }
    }

    private void loadDatabaseContents() {
        Supplier<DatabaseAddress> addressSupplier =
                context.getDatabaseSelection().getAddressSupplier();
        listTablesService.start(
                _ -> new DatabaseContents(
                        new TableService(addressSupplier.get()).listTableNames(),
                        new SpecLibrary(addressSupplier.get()).listEntries()),
                contents -> {
                    databaseContents = contents;
                    String selectedTable = specState.existingTable.get();
                    tableComboBox.getItems().setAll(contents.tableNames);
                    tableComboBox.setValue(selectedTable);
                    updateTableNamesLabel();
                });
        mapping.loadTargetTable();
    }

    private void updateTableNamesLabel() {
        if (!listenersEnabled
                || DataFileSpec.baseTableFault(specState.baseTable.get().strip())
                        .isPresent()) {
            tableNamesLabel.setText("");
            return;
        }
        DataFileSpec spec = specState.buildSpec();
        boolean tableExists = databaseContents.tableNames.stream().anyMatch(spec.sourceTable()::equalsIgnoreCase);
        Optional<SavedSpec> matchingSpec = databaseContents.specEntries.stream()
                .map(SpecLibrary.Entry::activeVersion)
                .filter(savedSpec -> savedSpec.spec().key().equalsIgnoreCase(spec.key()))
                .findFirst();
        matchingSpec.ifPresent(savedSpec -> specState.baseVersionsByKey.putIfAbsent(spec.key(), savedSpec.version()));
        tableNamesLabel.setText(
                "The file is loaded into " + spec.importTable() + ", then merged into " + spec.sourceTable()
                        + (tableExists ? ", which already exists." : ", which will be created.")
                        + matchingSpec
                                .map(savedSpec -> " Changes to its columns become a new version of the spec "
                                        + savedSpec.spec().key() + ".")
                                .orElse(""));
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onEnter(boolean forward) {
        listenersEnabled = false;
        (specState.existingTable.get() == null ? managedTableOption : existingTableOption).setSelected(true);
        listenersEnabled = true;
        settingsPane.showSettings(specState.buildSpec().keyNames());
        updateTableNamesLabel();
        loadDatabaseContents();
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return blockingReason;
    }

    @Override
    public ObservableValue<String> getStatus() {
        return new SimpleStringProperty("Next loads the file and shows what would change.");
    }
}
