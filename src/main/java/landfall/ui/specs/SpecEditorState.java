package landfall.ui.specs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.db.DatabaseAddress;
import landfall.spec.DataFileSpec;
import landfall.spec.LoadSettings;
import landfall.spec.SpecRebase;
import landfall.task.SpecLibrary;
import landfall.ui.common.BackgroundService;
import landfall.ui.grid.ColumnProfileProvider;
import landfall.ui.grid.ColumnsModel;
import org.jspecify.annotations.Nullable;

/// View model of the open spec: its versions, the selected version and the unsaved edits.
final class SpecEditorState {
    /// A spec's current state in the database.
    ///
    /// @param statusMessage describes the operation that produced this state; empty if the spec was only opened
    record LoadedSpec(
            List<SavedSpec> versions,
            SavedSpec selectedVersion,
            int activeVersion,
            boolean approvedOnly,
            String statusMessage) {}

    final BackgroundService<LoadedSpec> libraryService = new BackgroundService<>();
    final ObjectProperty<@Nullable LoadedSpec> loadedSpec = new SimpleObjectProperty<>();
    final ColumnsModel columnsModel = new ColumnsModel();
    final ObjectProperty<LoadSettings> settings = new SimpleObjectProperty<>(LoadSettings.DEFAULT);
    private @Nullable Supplier<DatabaseAddress> addressSupplier;

    void openSpec(Supplier<DatabaseAddress> addressSupplier, String specKey, int version) {
        this.addressSupplier = addressSupplier;
        runAndReload(specKey, library -> library.getVersion(specKey, version), _ -> "");
    }

    void closeSpec() {
        libraryService.discard();
        loadedSpec.set(null);
    }

    void refresh() {
        selectVersion(getSelectedVersion().version());
    }

    void selectVersion(int version) {
        openSpec(requireNonNull(addressSupplier), getSpecKey(), version);
    }

    SavedSpec getSelectedVersion() {
        return requireNonNull(loadedSpec.get()).selectedVersion;
    }

    private String getSpecKey() {
        return getSelectedVersion().spec().key();
    }

    /// Returns the selected version's spec with the unsaved edits applied.
    DataFileSpec buildEditedSpec() {
        return getSelectedVersion()
                .spec()
                .withColumns(columnsModel.getColumns())
                .withKeyConfirmed(columnsModel.isKeyConfirmed())
                .withSettings(settings.get());
    }

    boolean isEdited() {
        return loadedSpec.get() != null
                && !buildEditedSpec().equals(getSelectedVersion().spec());
    }

    /// Saves the edits as a new version. If another version was saved since the spec was loaded, the edits are
    /// rebased onto it, so that both sets of changes are preserved.
    void saveEdits(String comment) {
        DataFileSpec editedSpec = buildEditedSpec();
        DataFileSpec baseSpec = getSelectedVersion().spec();
        int latestLoadedVersion = requireNonNull(loadedSpec.get()).versions.size();
        runAndReload(
                getSpecKey(),
                library -> {
                    SavedSpec latest = library.getVersion(editedSpec.key(), SpecStore.LATEST);
                    return library.saveSpec(
                            latest.version() == latestLoadedVersion
                                    ? editedSpec
                                    : SpecRebase.rebase(latest.spec(), baseSpec, editedSpec),
                            latest.version(),
                            comment);
                },
                savedSpec -> "Saved as version " + savedSpec.version() + "."
                        + (savedSpec.version() > latestLoadedVersion + 1
                                ? " Somebody saved in the meantime, and their changes are in it too."
                                : ""));
    }

    void approveVersion() {
        SavedSpec selectedVersion = getSelectedVersion();
        runAndReload(
                getSpecKey(),
                library -> library.approveVersion(selectedVersion.spec().key(), selectedVersion.version()),
                savedSpec -> "Version " + savedSpec.version() + " is approved, and imports use it.");
    }

    void restoreVersion() {
        SavedSpec selectedVersion = getSelectedVersion();
        runAndReload(
                getSpecKey(),
                library -> library.restoreVersion(selectedVersion.spec().key(), selectedVersion.version()),
                savedSpec -> "Version " + selectedVersion.version() + " is restored as version " + savedSpec.version()
                        + ".");
    }

    void setApprovedOnly(boolean approvedOnly) {
        SavedSpec selectedVersion = getSelectedVersion();
        runAndReload(
                getSpecKey(),
                library -> {
                    library.setApprovedOnly(selectedVersion.spec().key(), approvedOnly);
                    return selectedVersion;
                },
                savedSpec -> savedSpec.spec().sourceTable()
                        + (approvedOnly ? " accepts approved specs only." : " accepts any spec."));
    }

    private void runAndReload(
            String specKey, Function<SpecLibrary, SavedSpec> operation, Function<SavedSpec, String> messageBuilder) {
        Supplier<DatabaseAddress> currentAddressSupplier = requireNonNull(addressSupplier);
        libraryService.start(
                _ -> {
                    SpecLibrary library = new SpecLibrary(currentAddressSupplier.get());
                    SavedSpec savedSpec = operation.apply(library);
                    SpecLibrary.Entry entry = library.getEntry(specKey);
                    return new LoadedSpec(
                            library.listVersions(specKey),
                            savedSpec,
                            entry.activeVersion().version(),
                            entry.approvedOnly(),
                            messageBuilder.apply(savedSpec));
                },
                loaded -> {
                    DataFileSpec spec = loaded.selectedVersion.spec();
                    settings.set(spec.settings());
                    columnsModel.reset(spec.columns(), spec.keyConfirmed(), ColumnProfileProvider.NONE);
                    loadedSpec.set(loaded);
                });
    }
}
