package landfall.ui.common;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import landfall.base.DataFolder;
import landfall.read.InputFormats;
import org.jspecify.annotations.Nullable;

/// State and services shared by all screens of one window.
public final class AppContext {
    private final DataFolder dataDirectory;
    private final Dialogs dialogs;
    private final UiPreferences preferences;
    private final DatabaseSelection databaseSelection;
    private BiConsumer<String, @Nullable Object> navigator = (_, _) -> {};

    public AppContext(DataFolder dataDirectory, Dialogs dialogs) {
        this.dataDirectory = dataDirectory;
        this.dialogs = dialogs;
        preferences = new UiPreferences(dataDirectory);
        databaseSelection = new DatabaseSelection(dataDirectory, preferences, dialogs);
    }

    public DataFolder getDataDirectory() {
        return dataDirectory;
    }

    public Dialogs getDialogs() {
        return dialogs;
    }

    public UiPreferences getPreferences() {
        return preferences;
    }

    /// Returns the database selection that all screens share.
    public DatabaseSelection getDatabaseSelection() {
        return databaseSelection;
    }

    public void setOnNavigate(BiConsumer<String, @Nullable Object> listener) {
        navigator = listener;
    }

    /// Shows the screen named `screenTitle`. A non-null `argument` is passed to `Screen.open`.
    public void navigate(String screenTitle, @Nullable Object argument) {
        navigator.accept(screenTitle, argument);
    }

    public Optional<Path> chooseDataFile() {
        return chooseFile(
                "Choose a file",
                InputFormats.listExtensions().stream()
                        .map(extension -> "*." + extension)
                        .toList());
    }

    /// Shows a file chooser that starts in the directory of the previously selected file. Returns empty if it is
    /// cancelled.
    public Optional<Path> chooseFile(String title, List<String> patterns) {
        Optional<Path> selectedFile =
                dialogs.chooseFileToOpen(title, Path.of(preferences.getString("lastFolder", "")), patterns);
        selectedFile.map(Path::getParent).ifPresent(parent -> preferences.put("lastFolder", parent.toString()));
        return selectedFile;
    }
}
