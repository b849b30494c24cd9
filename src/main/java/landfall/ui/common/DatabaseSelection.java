package landfall.ui.common;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import landfall.base.DataFolder;
import landfall.catalog.SavedConnection;
import landfall.db.DatabaseAddress;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// The selected database, persisted in [UiPreferences], and the picker controls that show and change it.
public final class DatabaseSelection {
    private static final String EMBEDDED_LABEL = "Embedded database";
    private static final String OTHER_FILE_LABEL = "Another DuckDB file…";

    private final ConnectionCache connections;
    private final UiPreferences preferences;
    private final Dialogs dialogs;

    private final StringProperty selectedName = new SimpleStringProperty();

    DatabaseSelection(DataFolder dataDirectory, UiPreferences preferences, Dialogs dialogs) {
        this(new ConnectionCache(dataDirectory, dialogs), preferences, dialogs, "database", "");
        FrameTaskQueue.add(connections::refresh);
    }

    private DatabaseSelection(
            ConnectionCache connections,
            UiPreferences preferences,
            Dialogs dialogs,
            String preferenceKey,
            String defaultName) {
        this.connections = connections;
        this.preferences = preferences;
        this.dialogs = dialogs;
        selectedName.set(preferences.getString(preferenceKey, defaultName));
        selectedName.addListener((_, _, newName) -> preferences.put(preferenceKey, newName));
    }

    /// Creates a selection that shares this one's connections but is persisted under `preferenceKey`. It defaults
    /// to the current selection.
    public DatabaseSelection createIndependentSelection(String preferenceKey) {
        return new DatabaseSelection(connections, preferences, dialogs, preferenceKey, selectedName.get());
    }

    public ConnectionCache getConnectionCache() {
        return connections;
    }

    /// Returns the selection as a `--db` value; empty for the embedded database.
    public String getOptionValue() {
        return selectedName.get();
    }

    public void select(String optionValue) {
        selectedName.set(optionValue);
    }

    /// Returns a supplier of the address of the database that is selected now. Call its `get` on a background
    /// thread, because it may read files or throw.
    public Supplier<DatabaseAddress> getAddressSupplier() {
        String currentName = selectedName.get();
        return () -> connections.resolve(currentName);
    }

    public String getLabel() {
        return selectedName.get().isEmpty() ? EMBEDDED_LABEL : selectedName.get();
    }

    public void addChangeListener(Runnable listener) {
        selectedName.addListener((_, _, _) -> listener.run());
    }

    /// Creates a picker. All pickers of this instance show the same selection.
    public MenuButton createPicker() {
        MenuButton picker = new MenuButton(getLabel(), new FontIcon(Feather.DATABASE));
        picker.setMnemonicParsing(false);
        picker.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        picker.setMaxWidth(280);
        picker.setAccessibleText("Database");
        picker.getStyleClass().add("database-picker");
        populateMenu(picker);
        connections.savedConnections.addListener((ListChangeListener<SavedConnection>) _ -> populateMenu(picker));
        // A CLI command may have added a connection since the last refresh.
        picker.setOnShowing(_ -> connections.refresh());
        addChangeListener(() -> picker.setText(getLabel()));
        return picker;
    }

    private void populateMenu(MenuButton picker) {
        picker.getItems().setAll(List.of(ControlFactory.createMenuItem(EMBEDDED_LABEL, () -> select(""))));
        connections.savedConnections.forEach(connection -> picker.getItems()
                .add(ControlFactory.createMenuItem(connection.name(), () -> select(connection.name()))));
        picker.getItems().add(ControlFactory.createMenuItem(OTHER_FILE_LABEL, this::chooseDatabaseFile));
    }

    private void chooseDatabaseFile() {
        dialogs.chooseFileToOpen("Choose a DuckDB file", Path.of(""), List.of("*.duckdb", "*.ddb", "*.db"))
                .ifPresent(path -> selectedName.set(path.toString()));
    }
}
