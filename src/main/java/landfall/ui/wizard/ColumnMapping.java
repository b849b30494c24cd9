package landfall.ui.wizard;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import landfall.base.MessageFormatter;
import landfall.db.DatabaseAddress;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.task.TableService;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.DatabaseSelection;
import org.jspecify.annotations.Nullable;

/// View model that maps each column of the file to a column of an existing table.
final class ColumnMapping {
    static final String NEW_COLUMN = "Add as a new column";
    static final String NOT_LOADED = "Don't load";

    /// The names of the spec's loaded columns, each of which needs a target.
    final ObservableList<String> columnNames = FXCollections.observableArrayList();

    /// The number of `columnNames` that have no target.
    final IntegerProperty unmappedCount = new SimpleIntegerProperty();

    final StringProperty validationError = new SimpleStringProperty("");
    final BackgroundService<Optional<Table>> describeTableService = new BackgroundService<>();

    private final DatabaseSelection database;
    private final SpecState specState;

    /// Maps a spec column name to a table column name, `NEW_COLUMN` or `NOT_LOADED`.
    private final Map<String, String> targetsByColumnName = new HashMap<>();

    private @Nullable Table targetTable;

    ColumnMapping(DatabaseSelection database, SpecState specState) {
        this.database = database;
        this.specState = specState;
    }

    /// Clears the targets, so that the mapping of one file is not applied to the next.
    void clearTargets() {
        targetsByColumnName.clear();
    }

    void loadTargetTable() {
        String tableName = specState.existingTable.get();
        describeTableService.discard();
        validationError.set("");
        if (tableName == null) {
            return;
        }
        Supplier<DatabaseAddress> addressSupplier = database.getAddressSupplier();
        describeTableService.start(_ -> new TableService(addressSupplier.get()).findTable(tableName), loadedTable -> {
            if (targetTable == null || !loadedTable.map(Table::name).equals(Optional.of(targetTable.name()))) {
                clearTargets();
            }
            targetTable = loadedTable.orElse(null);
            Map<String, String> namesByFoldedName = new HashMap<>();
            streamWritableColumns()
                    .forEach(tableColumn -> namesByFoldedName.putIfAbsent(
                            MessageFormatter.normalizeName(tableColumn.getName()), tableColumn.getName()));
            List<String> loadedColumnNames = specState.buildSpec().loadedColumns().stream()
                    .map(ColumnSpec::name)
                    .toList();
            loadedColumnNames.forEach(columnName -> targetsByColumnName.computeIfAbsent(
                    columnName, _ -> namesByFoldedName.get(MessageFormatter.normalizeName(columnName))));
            columnNames.setAll(loadedColumnNames);
            validateMapping();
        });
    }

    List<String> listTargetOptions() {
        return Stream.concat(streamWritableColumns().map(TableColumn::getName), Stream.of(NEW_COLUMN, NOT_LOADED))
                .toList();
    }

    Optional<String> getTarget(String columnName) {
        return Optional.ofNullable(targetsByColumnName.get(columnName));
    }

    void setTarget(String columnName, String target) {
        targetsByColumnName.put(columnName, target);
        validateMapping();
    }

    void setTargetOfUnmappedColumns(String target) {
        columnNames.forEach(columnName -> targetsByColumnName.putIfAbsent(columnName, target));
        validateMapping();
    }

    String formatTargetLabel(String target) {
        return streamWritableColumns()
                .filter(column -> column.getName().equals(target))
                .map(column -> target + " · " + column.sqlType())
                .findFirst()
                .orElse(target);
    }

    private Stream<TableColumn> streamWritableColumns() {
        return Stream.ofNullable(targetTable)
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.isWritable() && !ColumnNames.isAuditColumn(column.getName()));
    }

    private void validateMapping() {
        List<String> selectedTargets = columnNames.stream()
                .map(columnName -> targetsByColumnName.getOrDefault(columnName, ""))
                .toList();
        unmappedCount.set(Collections.frequency(selectedTargets, ""));
        validationError.set(Stream.of(
                        Stream.of("The table " + specState.existingTable.get() + " does not exist in this database.")
                                .filter(_ -> targetTable == null),
                        columnNames.stream()
                                .filter(columnName -> !targetsByColumnName.containsKey(columnName))
                                .map(columnName -> "Choose the table column for " + columnName + "."),
                        streamWritableColumns()
                                .filter(tableColumn ->
                                        Collections.frequency(selectedTargets, tableColumn.getName()) > 1)
                                .map(tableColumn ->
                                        "More than one file column is mapped to " + tableColumn.getName() + "."),
                        streamWritableColumns()
                                .filter(tableColumn ->
                                        tableColumn.isRequired() && !selectedTargets.contains(tableColumn.getName()))
                                .map(tableColumn -> "The table requires a value in " + tableColumn.getName() + "."))
                .flatMap(Function.identity())
                .findFirst()
                .orElse(""));
    }

    /// Returns `spec` with each column renamed to its target, or excluded if the target is `NOT_LOADED`. Returns
    /// `spec` unchanged if it has no existing table.
    DataFileSpec applyToSpec(DataFileSpec spec) {
        return spec.existingTable() == null
                ? spec
                : spec.withEachColumn(column -> column.with(draft -> {
                    String target = targetsByColumnName.getOrDefault(draft.name, NEW_COLUMN);
                    if (target.equals(NOT_LOADED)) {
                        draft.load = draft.key = false;
                    } else if (!target.equals(NEW_COLUMN) && draft.load) {
                        draft.name = target;
                    }
                }));
    }
}
