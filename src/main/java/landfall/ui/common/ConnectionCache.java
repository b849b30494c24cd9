package landfall.ui.common;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.catalog.ConnectionStore;
import landfall.catalog.SavedConnection;
import landfall.catalog.SystemKeychain;
import landfall.db.DatabaseAddress;

/// Caches the saved connections and their resolved addresses for one window. A secret entered at a prompt stays in
/// memory until the window closes.
public final class ConnectionCache {
    public final ObservableList<SavedConnection> savedConnections = FXCollections.observableArrayList();
    public final BackgroundService<List<SavedConnection>> listService = new BackgroundService<>();

    private final Dialogs dialogs;
    private final ConnectionStore store;
    private final Map<String, DatabaseAddress> resolvedAddresses = new ConcurrentHashMap<>();

    ConnectionCache(DataFolder dataDirectory, Dialogs dialogs) {
        this.dialogs = dialogs;
        store = new ConnectionStore(dataDirectory, new SystemKeychain(), this::promptForSecret);
    }

    /// Returns the store. Its methods block, so call them on a background thread.
    public ConnectionStore getStore() {
        return store;
    }

    /// Returns the address for `name`, resolving it on first use. Blocks, so call it on a background thread.
    DatabaseAddress resolve(String name) {
        return resolvedAddresses.computeIfAbsent(name, store::resolve);
    }

    /// Reloads `savedConnections` in the background, and clears `resolvedAddresses` if the list has changed.
    public void refresh() {
        listService.start(_ -> store.listConnections(), connections -> {
            if (!savedConnections.equals(connections)) {
                resolvedAddresses.clear();
                savedConnections.setAll(connections);
            }
        });
    }

    /// Clears `resolvedAddresses` and reloads the list. Call it after saving or removing a connection, because its
    /// secret may have changed too.
    public void invalidate() {
        resolvedAddresses.clear();
        refresh();
    }

    /// Shows a password dialog and blocks the calling background thread until it closes. Throws if the dialog is
    /// cancelled.
    private Optional<String> promptForSecret(String prompt) {
        FutureTask<Optional<String>> promptTask = new FutureTask<>(() -> {
            PasswordField secretField = ControlFactory.assignId(new PasswordField(), "asked-secret");
            VBox form = new VBox(
                    8,
                    ControlFactory.createLabeledField(prompt, secretField),
                    ControlFactory.createMutedLabel("It is kept only until Landfall closes."));
            form.setPrefWidth(420);
            return dialogs.showForm("Sign in", form, "Sign in") ? Optional.of(secretField.getText()) : Optional.empty();
        });
        Platform.runLater(promptTask);
        return Optional.of(ParallelTasks.awaitResult(promptTask)
                .orElseThrow(() ->
                        LandfallException.failed("Sign-in was cancelled. Try again, or choose another database.")));
    }
}
