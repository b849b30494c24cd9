package landfall.ui.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import landfall.base.MessageFormatter;
import landfall.db.BulkSettings;
import landfall.db.DatabaseAddress;
import landfall.db.Query;
import landfall.db.TableColumn;
import landfall.spec.LoadSettings;
import landfall.spec.MergeMode;
import landfall.task.ExecuteMergeSql;
import landfall.task.ImportResult;
import landfall.task.QueryRequest;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.DatabaseSelection;
import org.jspecify.annotations.Nullable;

/// View model of the input on the Query screen.
final class QueryState {
    private static final int MAX_PREVIEW_ROWS = 200;

    final DatabaseSelection sourceDatabase;
    final DatabaseSelection targetDatabase;
    final StringProperty queryText = new SimpleStringProperty("");
    final BackgroundService<ExecuteMergeSql.Preview> previewService = new BackgroundService<>();
    /// Null until the current query has been previewed on the current source database.
    final ObjectProperty<ExecuteMergeSql.@Nullable Preview> preview = new SimpleObjectProperty<>();

    final StringProperty tableName = new SimpleStringProperty("");
    final ObservableList<String> keyColumnNames = FXCollections.observableArrayList();
    final ObjectProperty<LoadSettings> settings = new SimpleObjectProperty<>(QueryRequest.DEFAULT_SETTINGS);
    final BooleanProperty tableLock = new SimpleBooleanProperty(BulkSettings.DEFAULT.tableLock());
    final StringProperty timeoutSecondsText =
            new SimpleStringProperty(String.valueOf(BulkSettings.DEFAULT.timeoutSeconds()));

    QueryState(AppContext context) {
        targetDatabase = context.getDatabaseSelection();
        sourceDatabase = targetDatabase.createIndependentSelection("querySource");
        sourceDatabase.addChangeListener(this::clearPreview);
        queryText.addListener((_, _, _) -> clearPreview());
    }

    private void clearPreview() {
        previewService.discard();
        preview.set(null);
    }

    void runPreview() {
        Supplier<DatabaseAddress> sourceAddress = sourceDatabase.getAddressSupplier();
        String query = queryText.get();
        preview.set(null);
        previewService.start(
                monitor -> ExecuteMergeSql.previewQuery(
                        sourceAddress.get(), query, MAX_PREVIEW_ROWS, monitor.cancelSignal()),
                preview::set);
    }

    List<String> getColumnNames() {
        ExecuteMergeSql.Preview currentPreview = preview.get();
        return currentPreview == null
                ? List.of()
                : currentPreview.columns().stream().map(TableColumn::getName).toList();
    }

    String formatPreviewCaption() {
        ExecuteMergeSql.Preview currentPreview = preview.get();
        return currentPreview == null
                ? ""
                : (currentPreview.rows().size() == MAX_PREVIEW_ROWS ? "The first " : "")
                        + MessageFormatter.formatCount(currentPreview.rows().size(), "row") + ", "
                        + MessageFormatter.formatCount(currentPreview.columns().size(), "column") + ".";
    }

    String getDestinationError() {
        if (tableName.get().isEmpty()) {
            return "Choose the table.";
        }
        if (keyColumnNames.isEmpty() && settings.get().mode().matchesByKey()) {
            return "Tick the columns that identify a row.";
        }
        return timeoutSecondsText.get().strip().matches("\\d{1,6}")
                ? ""
                : "The batch timeout must be a whole number of seconds from 0 to 999,999, got "
                        + MessageFormatter.quote(timeoutSecondsText.get()) + ".";
    }

    Supplier<QueryRequest> createRequestSupplier() {
        Supplier<DatabaseAddress> sourceAddress = sourceDatabase.getAddressSupplier();
        Supplier<DatabaseAddress> targetAddress = targetDatabase.getAddressSupplier();
        String query = queryText.get();
        String targetTableName = tableName.get();
        List<String> keyNames = List.copyOf(keyColumnNames);
        LoadSettings loadSettings = settings.get();
        BulkSettings bulkSettings =
                new BulkSettings(Integer.parseInt(timeoutSecondsText.get().strip()), tableLock.get());
        return () -> new QueryRequest(
                sourceAddress.get(),
                query,
                targetAddress.get(),
                targetTableName,
                keyNames,
                loadSettings,
                bulkSettings,
                Set.of(),
                null);
    }

    String buildCommandLine(ImportResult result, DatabaseAddress database) {
        LoadSettings loadSettings = result.spec().settings();
        List<String> arguments = new ArrayList<>(List.of(
                "landfall",
                "merge",
                "--query",
                queryText.get().strip(),
                "--into",
                result.run().table()));
        arguments.addAll(
                keyColumnNames.isEmpty() ? List.of("--no-key") : List.of("--key", String.join(",", keyColumnNames)));
        BiConsumer<String, String> addOption =
                (name, value) -> arguments.addAll(value.isEmpty() ? List.of() : List.of(name, value));
        addOption.accept(
                "--from",
                sourceDatabase.getOptionValue().equals(targetDatabase.getOptionValue())
                        ? ""
                        : sourceDatabase.getOptionValue().isEmpty() ? "embedded" : sourceDatabase.getOptionValue());
        addOption.accept("--db", database.toOptionValue());
        addOption.accept(
                "--mode",
                loadSettings.mode() == MergeMode.INSERT_UPDATE
                        ? ""
                        : loadSettings.mode().toString());
        addOption.accept("--parent-key", String.join(",", loadSettings.parentKeys()));
        addOption.accept(
                "--max-invalid-rows",
                loadSettings.maxInvalidRows() == 0 ? "" : String.valueOf(loadSettings.maxInvalidRows()));
        arguments.addAll(loadSettings.wholeTable() ? List.of("--whole-table") : List.of());
        arguments.addAll(tableLock.get() ? List.of() : List.of("--no-table-lock"));
        // The command is displayed on one line, where a SQL line comment would comment out the rest of the query.
        arguments.set(3, Query.toSingleLine(arguments.get(3)));
        return arguments.stream().map(MessageFormatter::quoteShellArgument).collect(joining(" "));
    }
}
