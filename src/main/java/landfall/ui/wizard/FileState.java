package landfall.ui.wizard;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import landfall.base.MessageFormatter;
import landfall.base.ParallelTasks;
import landfall.base.Progress;
import landfall.catalog.SavedSpec;
import landfall.db.DatabaseAddress;
import landfall.read.TableFile;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.ColumnMatch;
import landfall.spec.DataFileSpec;
import landfall.storage.DataFile;
import landfall.task.SpecLibrary;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.FrameTaskQueue;
import org.jspecify.annotations.Nullable;

/// View model of the selected file: its preview, the saved spec in use and its full scan.
final class FileState {

    final ObjectProperty<@Nullable DataFile> file = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable FilePreview> preview = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable FileScan> scan = new SimpleObjectProperty<>();
    /// The saved specs that are similar to the file, best match first.
    final ObservableList<SavedSpec> matchingSpecs = FXCollections.observableArrayList();

    final ObjectProperty<@Nullable SavedSpec> savedSpec = new SimpleObjectProperty<>();
    final ObjectProperty<Answers> answers = new SimpleObjectProperty<>(Answers.NONE);
    final BackgroundService<FilePreview> previewService = new BackgroundService<>();
    final BackgroundService<SpecMatches> matchService = new BackgroundService<>();
    final BackgroundService<FileScan> scanService = new BackgroundService<>();

    /// Whether the user has edited the columns. If so, a saved spec replaces them only when the user selects it.
    boolean columnsEdited;

    /// Null unless the file was opened from a landing directory.
    @Nullable IncomingFileContext incomingFileContext;

    private final AppContext context;
    private boolean specSelected;
    private @Nullable TableFile scannedFile;

    FileState(AppContext context) {
        this.context = context;
        context.getDatabaseSelection().addChangeListener(() -> {
            specSelected = false;
            Optional.ofNullable(preview.get()).ifPresent(this::findMatchingSpecs);
        });
    }

    void openFile(@Nullable DataFile selectedFile, @Nullable IncomingFileContext incomingContext) {
        incomingFileContext = incomingContext;
        Stream.of(previewService, matchService, scanService).forEach(BackgroundService::discard);
        scannedFile = null;
        specSelected = false;
        columnsEdited = false;
        scan.set(null);
        preview.set(null);
        matchingSpecs.clear();
        savedSpec.set(null);
        answers.set(Answers.NONE);
        // Set null first, so that listeners also reset when the same file is reopened.
        file.set(null);
        file.set(selectedFile);
        readFile();
    }

    /// Applies `change` to `answers`, and reads the file again if the format or a row answer changed.
    void updateAnswers(UnaryOperator<Answers> change) {
        Answers previousAnswers = answers.get();
        answers.set(change.apply(previousAnswers));
        if (!answers.get().format().equals(previousAnswers.format())
                || !answers.get().rows().equals(previousAnswers.rows())) {
            readFile();
        }
    }

    /// Selects the saved spec to use and reads the file again.
    ///
    /// @param spec null to infer the spec from the file
    void selectSpec(@Nullable SavedSpec spec) {
        specSelected = true;
        columnsEdited = false;
        savedSpec.set(spec);
        readFile();
    }

    void readFile() {
        DataFile currentFile = file.get();
        if (currentFile == null) {
            return;
        }
        Answers currentAnswers = answers.get();
        DataFileSpec spec =
                Optional.ofNullable(savedSpec.get()).map(SavedSpec::spec).orElse(null);
        previewService.start(
                monitor -> FilePreview.of(currentFile, currentAnswers, spec, monitor), this::handlePreview);
    }

    private void handlePreview(FilePreview filePreview) {
        preview.set(filePreview);
        context.getPreferences().addRecentFile(filePreview.file().getFile().location());
        if (scannedFile == null
                || !scannedFile.readsSameRowsAs(filePreview.file())
                || scanService.failureProperty().get() != null) {
            scannedFile = filePreview.file();
            scan.set(null);

            // The scan uses every core, so it waits until the preview has been rendered.
            CompletableFuture<Boolean> previewRendered = new CompletableFuture<>();
            FrameTaskQueue.runAfterRender(() -> previewRendered.complete(true));
            scanService.start(
                    monitor -> {
                        ParallelTasks.awaitResult(previewRendered);
                        return filePreview.scanFile(monitor);
                    },
                    scan::set);
        }
        if (!specSelected) {
            findMatchingSpecs(filePreview);
        }
    }

    /// @param definiteMatch the candidate to select automatically, or null if they are merely similar and only
    ///     suggested
    record SpecMatches(List<SavedSpec> candidates, @Nullable SavedSpec definiteMatch) {}

    private void findMatchingSpecs(FilePreview filePreview) {
        Supplier<DatabaseAddress> addressSupplier =
                context.getDatabaseSelection().getAddressSupplier();
        IncomingFileContext incomingContext = incomingFileContext;
        matchService.start(
                _ -> {
                    SpecLibrary library = new SpecLibrary(addressSupplier.get());
                    List<SavedSpec> candidates = library.findMatchingSpecs(filePreview.file());
                    Optional<SavedSpec> definiteMatch = incomingContext == null
                            ? candidates.stream()
                                    .findFirst()
                                    .filter(candidate -> isDefiniteMatch(candidate.spec(), filePreview.file()))
                            : incomingContext.findSpec(library, candidates);
                    return new SpecMatches(candidates, definiteMatch.orElse(null));
                },
                matches -> {
                    matchingSpecs.setAll(matches.candidates);
                    SavedSpec definiteMatch = matches.definiteMatch;
                    if (Objects.equals(definiteMatch, savedSpec.get())) {
                        return;
                    }
                    if (columnsEdited) {
                        savedSpec.set(null);
                    } else {
                        selectSpec(definiteMatch);
                    }
                });
    }

    private static boolean isDefiniteMatch(DataFileSpec spec, TableFile file) {
        return spec.baseTable().equalsIgnoreCase(DataFileSpec.baseTableFor(file.getName()))
                || (file.getFormat().hasHeader()
                        && new ColumnMatch(spec.columns(), file.listColumnHeaders(), true, Map.of()).isExact());
    }

    /// Returns why the user cannot advance from the File step, or an empty string if they can.
    String getBlockingReason() {
        FilePreview filePreview = preview.get();
        if (file.get() == null) {
            return "Choose a file to begin.";
        }
        if (previewService.isRunning() || matchService.isRunning()) {
            return previewService.isRunning() ? "Reading the file…" : "Looking for a saved spec…";
        }
        if (filePreview == null
                || previewService.failureProperty().get() != null
                || scanService.failureProperty().get() != null) {
            return "The file cannot be read as it is.";
        }
        return filePreview.file().listQuestions().isEmpty() ? "" : "Answer the question first.";
    }

    /// Returns a summary such as "claims.csv · 2,000,000 rows · 14 columns · 2 malformed rows", or an empty string
    /// if no file is selected.
    String formatSummary() {
        DataFile currentFile = file.get();
        FilePreview filePreview = preview.get();
        FileScan fileScan = scan.get();
        Progress progress = scanService.latestProgressProperty().get();
        return currentFile == null
                ? ""
                : Stream.of(
                                currentFile.name(),
                                fileScan != null
                                        ? MessageFormatter.formatCount(
                                                fileScan.getStatistics().getDataRowCount(), "row")
                                        : scanService.isRunning()
                                                ? "scanning"
                                                        + (progress == null || progress.rows() == 0
                                                                ? ""
                                                                : ", "
                                                                        + MessageFormatter.formatCount(
                                                                                progress.rows(), "row")
                                                                        + " so far")
                                                : "",
                                filePreview == null
                                        ? ""
                                        : MessageFormatter.formatCount(
                                                filePreview.file().getColumnCount(), "column"),
                                fileScan == null || fileScan.getStatistics().getMalformedRowCount() == 0
                                        ? ""
                                        : MessageFormatter.formatCount(
                                                fileScan.getStatistics().getMalformedRowCount(), "malformed row"))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(" · "));
    }
}
