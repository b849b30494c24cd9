package landfall.ui.folders;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import landfall.base.DataFolder;
import landfall.base.MessageFormatter;
import landfall.catalog.ConnectionStore;
import landfall.merge.MergeViolation;
import landfall.task.CollectFiles;
import landfall.task.CollectedFile;
import landfall.task.CollectedFile.Status;
import landfall.task.landing.LandingDirectory;
import landfall.task.landing.LandingDirectoryStore;
import landfall.ui.common.BackgroundService;
import org.jspecify.annotations.Nullable;

/// View model of the saved landing directories, the selected one and the status of its files.
final class LandingDirectoryState {
    final ObservableList<String> directoryNames = FXCollections.observableArrayList();
    final StringProperty selectedName = new SimpleStringProperty("");
    final ObjectProperty<@Nullable LandingDirectory> selectedDirectory = new SimpleObjectProperty<>();
    final ObservableList<CollectedFile> files = FXCollections.observableArrayList();
    final StringProperty summary = new SimpleStringProperty("");
    final BackgroundService<SortedMap<String, LandingDirectory>> loadService = new BackgroundService<>();
    final BackgroundService<List<CollectedFile>> listFilesService = new BackgroundService<>();
    final BackgroundService<List<CollectedFile>> collectService = new BackgroundService<>();

    private final DataFolder dataDirectory;
    private SortedMap<String, LandingDirectory> directoriesByName = new TreeMap<>();

    LandingDirectoryState(DataFolder dataDirectory) {
        this.dataDirectory = dataDirectory;
        listFilesService.failureProperty().addListener((_, _, _) -> summary.set(""));
        collectService.failureProperty().addListener((_, _, failure) -> {
            if (failure != null) {
                markSettlingFilesWaiting();
                summary.set("");
            }
        });
    }

    /// Reloads the saved directories and selects `preferredName`, or the first directory if none has that name.
    void loadDirectories(String preferredName) {
        reloadDirectories(() -> {}, preferredName);
    }

    void removeSelectedDirectory() {
        String removedName = selectedName.get();
        reloadDirectories(() -> new LandingDirectoryStore(dataDirectory).remove(removedName), "");
    }

    private void reloadDirectories(Runnable beforeReload, String preferredName) {
        loadService.start(
                _ -> {
                    beforeReload.run();
                    return new LandingDirectoryStore(dataDirectory).loadAll();
                },
                directories -> {
                    directoriesByName = directories;
                    directoryNames.setAll(directories.keySet());
                    selectDirectory(
                            directories.containsKey(preferredName)
                                    ? preferredName
                                    : directories.isEmpty() ? "" : directories.firstKey());
                });
    }

    void selectDirectory(String directoryName) {
        LandingDirectory landingDirectory = directoriesByName.get(directoryName);
        selectedName.set(directoryName);
        selectedDirectory.set(landingDirectory);
        files.clear();
        collectService.discard();
        listFilesService.discard();
        if (landingDirectory != null) {
            listFilesService.start(
                    monitor -> new CollectFiles(dataDirectory)
                            .listFiles(createRequest(landingDirectory, true, _ -> Set.of()), monitor.cancelSignal()),
                    resultFiles -> {
                        files.setAll(resultFiles);
                        summary.set(
                                countFiles(Status.WAITING) == 0
                                        ? "No files are ready."
                                        : MessageFormatter.formatCount(
                                                        countFiles(Status.WAITING), "file is", "files are")
                                                + " waiting.");
                    });
            summary.set("Looking…");
        }
    }

    void collectFiles(boolean dryRun) {
        collectFiles(dryRun, _ -> Set.of());
    }

    /// @param consent maps each file's name to the kinds of violation that the user accepts for it
    void collectFiles(boolean dryRun, Function<String, Set<MergeViolation.Kind>> consent) {
        LandingDirectory landingDirectory = selectedDirectory.get();
        if (landingDirectory == null) {
            return;
        }
        listFilesService.discard();
        collectService.start(
                monitor -> new CollectFiles(dataDirectory)
                        .run(
                                createRequest(landingDirectory, dryRun, consent),
                                monitor.listener(),
                                file -> Platform.runLater(() -> updateFile(file)),
                                monitor.cancelSignal()),
                resultFiles -> {
                    files.setAll(resultFiles);
                    summary.set(formatOutcome(dryRun));
                });
        summary.set(dryRun ? "Planning…" : "Collecting…");
    }

    private CollectFiles.Request createRequest(
            LandingDirectory landingDirectory, boolean dryRun, Function<String, Set<MergeViolation.Kind>> consent) {
        return CollectFiles.Request.of(
                landingDirectory,
                new ConnectionStore(dataDirectory)
                        .resolve(landingDirectory.target().database()),
                dryRun,
                consent);
    }

    private void markSettlingFilesWaiting() {
        files.replaceAll(file -> file.status() == Status.SETTLING ? file.withStatus(Status.WAITING, "") : file);
    }

    private void updateFile(CollectedFile file) {
        if (file.status() == Status.RUNNING) {
            markSettlingFilesWaiting();
        }
        IntStream.range(0, files.size())
                .filter(i -> files.get(i).getName().equals(file.getName()))
                .findFirst()
                .ifPresentOrElse(i -> files.set(i, file), () -> files.add(file));
    }

    private String formatOutcome(boolean dryRun) {
        String countText = dryRun
                ? "Dry run: " + MessageFormatter.formatCount(countFiles(Status.PLANNED), "file") + " would be imported."
                : "Imported " + MessageFormatter.formatCount(countFiles(Status.IMPORTED), "file") + ".";
        long unconfirmedCount = countFiles(Status.NEEDS_CONSENT);
        return countText
                + (unconfirmedCount == 0
                        ? ""
                        : " " + MessageFormatter.formatCount(unconfirmedCount, "file needs", "files need")
                                + " your consent.")
                + files.stream()
                        .filter(file -> file.status().blocksLaterFiles())
                        .findFirst()
                        .map(file -> " Stopped at " + file.getName() + ".")
                        .orElse("");
    }

    private long countFiles(Status status) {
        return files.stream().filter(file -> file.status() == status).count();
    }
}
