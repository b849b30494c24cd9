package landfall.ui.wizard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import landfall.base.Notice;
import landfall.catalog.SavedSpec;
import landfall.scan.DuplicateKeySummary;
import landfall.scan.FileScan;
import landfall.scan.Proposal;
import landfall.spec.Answers;
import landfall.spec.ColumnMatch;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.LoadSettings;
import landfall.spec.Question;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import landfall.task.landing.LandingDirectoryTarget;
import landfall.ui.common.BackgroundService;
import landfall.ui.grid.ColumnProfileProvider;
import landfall.ui.grid.ColumnsModel;
import org.jspecify.annotations.Nullable;

/// View model of the spec being built for the scanned file: its columns, unanswered questions, key and destination.
final class SpecState {
    record FittedSpec(Proposal proposal, ColumnProfileProvider profileProvider) {}

    final ColumnsModel columnsModel = new ColumnsModel();
    final ObjectProperty<@Nullable Proposal> proposal = new SimpleObjectProperty<>();
    /// Fails if the saved spec is incompatible with the file.
    final BackgroundService<FittedSpec> fitService = new BackgroundService<>();

    final StringProperty baseTable = new SimpleStringProperty("");
    final ObjectProperty<@Nullable String> existingTable = new SimpleObjectProperty<>();
    final ObjectProperty<LoadSettings> settings = new SimpleObjectProperty<>(LoadSettings.DEFAULT);
    final StringProperty keyStatus = new SimpleStringProperty("");
    final BackgroundService<DuplicateKeySummary> keyCheckService = new BackgroundService<>();
    /// Maps a spec key to the version that the user has been shown, and may therefore supersede.
    final Map<String, Integer> baseVersionsByKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final FileState fileState;
    private List<String> headers = List.of();
    private List<Integer> checkedKeyFields = List.of();
    private List<Notice> initialNotices = List.of();

    SpecState(FileState fileState) {
        this.fileState = fileState;
        fileState.file.addListener((_, _, _) -> resetState());
        fileState.savedSpec.addListener((_, _, _) -> {
            if (fileState.columnsEdited) {
                baseVersionsByKey.clear();
            } else {
                resetState();
            }
        });
        fitService.failureProperty().addListener((_, _, failure) -> {
            if (failure != null) {
                proposal.set(null);
            }
        });
        fileState.scan.addListener((_, _, _) -> fitSpecToScan());
        columnsModel.addChangeListener(this::revalidateSpec);
    }

    /// Resets the state after another file or another saved spec has been selected.
    private void resetState() {
        DataFileSpec savedSpec = getSavedSpec().orElse(null);
        DataFile selectedFile = fileState.file.get();
        Optional<LandingDirectoryTarget> target =
                Optional.ofNullable(fileState.incomingFileContext).map(IncomingFileContext::target);
        baseTable.set(
                savedSpec != null
                        ? savedSpec.baseTable()
                        : target.map(LandingDirectoryTarget::table)
                                .filter(tableName -> !tableName.isEmpty())
                                .orElse(selectedFile == null ? "" : DataFileSpec.baseTableFor(selectedFile.name())));
        existingTable.set(
                savedSpec != null
                        ? savedSpec.existingTable()
                        : target.map(LandingDirectoryTarget::existingTable)
                                .filter(tableName -> !tableName.isEmpty())
                                .orElse(null));
        settings.set(savedSpec == null ? LoadSettings.DEFAULT : savedSpec.settings());
        baseVersionsByKey.clear();
        Optional.ofNullable(fileState.savedSpec.get())
                .ifPresent(savedVersion ->
                        baseVersionsByKey.put(savedVersion.spec().key(), savedVersion.version()));
        headers = List.of();
        proposal.set(null);
        fitSpecToScan();
    }

    private Optional<DataFileSpec> getSavedSpec() {
        return Optional.ofNullable(fileState.savedSpec.get()).map(SavedSpec::spec);
    }

    void applyAnswer(Question.Choice choice) {
        fileState.updateAnswers(choice.answer());
        fitSpecToScan();
    }

    /// Reconciles the columns with the scan and the answers in the background. The user's edits are preserved if
    /// the file's headers are unchanged.
    private void fitSpecToScan() {
        FileScan scan = fileState.scan.get();
        fitService.discard();
        checkedKeyFields = List.of();
        if (scan == null) {
            proposal.set(null);
            return;
        }
        Answers answers = fileState.answers.get();
        boolean keepEdits =
                columnsModel.canUndo() && headers.equals(scan.getSource().listColumnHeaders());
        DataFileSpec specToFit =
                keepEdits ? buildSpecToFit(scan) : getSavedSpec().orElse(null);
        String baseTableName = baseTable.get();
        List<ColumnSpec> previousColumns = columnsModel.getColumns();
        List<PreviewDataFile.PreviewRow> previewLines =
                requireNonNull(fileState.preview.get()).lines();
        fitService.start(
                _ -> {
                    Proposal newProposal = specToFit == null
                            ? scan.proposeSpec(baseTableName, answers)
                            : scan.fitSpec(specToFit, answers);
                    return new FittedSpec(
                            newProposal,
                            new ScanProfileProvider(scan, newProposal.spec().columns(), answers, previewLines));
                },
                fittedSpec -> {
                    if (columnsModel.getColumns().equals(previousColumns)) {
                        headers = scan.getSource().listColumnHeaders();
                        applyFittedSpec(fittedSpec, keepEdits);
                    } else {
                        // The columns were edited concurrently. Retry, so that the edit is not lost.
                        Platform.runLater(this::fitSpecToScan);
                    }
                });
    }

    private void applyFittedSpec(FittedSpec fittedSpec, boolean keepEdits) {
        DataFileSpec proposedSpec = fittedSpec.proposal.spec();
        initialNotices = fittedSpec.proposal.notices();
        if (keepEdits) {
            columnsModel.replaceColumns(
                    proposedSpec.columns(), columnsModel.isKeyConfirmed(), fittedSpec.profileProvider);
        } else {
            columnsModel.reset(
                    proposedSpec.columns(),
                    fileState.savedSpec.get() != null && proposedSpec.keyConfirmed(),
                    fittedSpec.profileProvider);
        }
    }

    /// Returns the spec to reconcile with `scan`. If a column is missing from the file, the columns added since the
    /// saved spec are omitted, because one of them may be the missing column renamed.
    private DataFileSpec buildSpecToFit(FileScan scan) {
        DataFileSpec spec = buildSpec();
        int savedColumnCount = getSavedSpec()
                .map(savedSpec -> savedSpec.columns().size())
                .orElse(spec.columns().size());
        return ScanProfileProvider.matchColumns(scan, spec.columns())
                        .getMissingColumns()
                        .isEmpty()
                ? spec
                : spec.withColumns(spec.columns()
                        .subList(0, Math.min(savedColumnCount, spec.columns().size())));
    }

    /// Recomputes the unanswered questions and checks the key for uniqueness. Called after each edit.
    private void revalidateSpec() {
        FileScan scan = fileState.scan.get();
        if (scan == null) {
            return;
        }
        fileState.columnsEdited = columnsModel.canUndo();
        proposal.set(scan.fitSpec(buildSpecToFit(scan), buildLoadAnswers()));
        ColumnMatch match = ScanProfileProvider.matchColumns(scan, columnsModel.getColumns());
        Map<Integer, ColumnSpec> keyColumnsByField = new TreeMap<>();
        IntStream.range(0, columnsModel.getColumns().size())
                .filter(columnIndex -> columnsModel.getColumn(columnIndex).key()
                        && match.getFieldIndex(columnIndex) != ColumnMatch.ABSENT)
                .forEach(columnIndex ->
                        keyColumnsByField.put(match.getFieldIndex(columnIndex), columnsModel.getColumn(columnIndex)));
        List<Integer> keyFields = List.copyOf(keyColumnsByField.keySet());
        String keyLabel = "Key " + String.join(" + ", buildSpec().keyNames());
        if (keyColumnsByField.isEmpty()
                || keyFields.equals(scan.getKeySuggestion().fieldIndexes())) {
            keyCheckService.discard();
            keyStatus.set(
                    keyColumnsByField.isEmpty()
                            ? "No key: rows can be added, but not updated."
                            : keyLabel + " is unique in all rows.");
        } else if (!keyFields.equals(checkedKeyFields)) {
            keyStatus.set(keyLabel + " is being checked…");
            keyCheckService.start(
                    monitor -> scan.findDuplicates(keyColumnsByField, monitor),
                    duplicates -> keyStatus.set(keyLabel
                            + (duplicates.count() == 0
                                    ? " is unique in all rows."
                                    : " has " + duplicates.describe() + ".")));
        }
        checkedKeyFields = keyFields;
    }

    /// Returns the answers that a load still needs. Answers about columns are already part of the spec. A value
    /// format that the user set in the grid must be preserved, so it counts as an answer unless it comes from the
    /// saved spec.
    Answers buildLoadAnswers() {
        return Answers.NONE
                .withFormat(fileState.answers.get().format())
                .withRows(fileState.answers.get().rows())
                .withKeptFormats(areFormatsResolved());
    }

    private boolean areFormatsResolved() {
        Answers answers = fileState.answers.get();
        return answers.dateOrder() != null
                || answers.decimalMark() != null
                || getSavedSpec()
                        .map(savedSpec -> columnsModel.getColumns().stream()
                                .anyMatch(column -> savedSpec
                                        .column(column.name())
                                        .filter(savedColumn ->
                                                savedColumn.format().dateOrder() != null
                                                        || savedColumn.format().decimalMark() != null)
                                        .filter(savedColumn -> savedColumn
                                                                .format()
                                                                .dateOrder()
                                                        != column.format().dateOrder()
                                                || savedColumn.format().decimalMark()
                                                        != column.format().decimalMark())
                                        .isPresent()))
                        .orElse(true);
    }

    /// Returns the unanswered questions. Those about rows are returned alone, because their answers can change the
    /// column types.
    List<Question> getQuestions() {
        FileScan scan = fileState.scan.get();
        Proposal currentProposal = proposal.get();
        if (scan == null || currentProposal == null) {
            return List.of();
        }
        List<Question> rowQuestions = scan.getStatistics().listQuestions();
        return rowQuestions.isEmpty() ? currentProposal.questions() : rowQuestions;
    }

    List<String> getNotices() {
        FileScan scan = fileState.scan.get();
        Proposal currentProposal = proposal.get();
        return scan == null || currentProposal == null
                ? List.of()
                : Stream.of(
                                scan.getFile().listNotices(),
                                scan.getStatistics().listNotices(),
                                initialNotices.stream()
                                        .filter(notice -> notice.kind() == Notice.Kind.COLUMN_LAYOUT)
                                        .toList(),
                                currentProposal.notices())
                        .flatMap(List::stream)
                        .map(Notice::text)
                        .distinct()
                        .toList();
    }

    /// Returns why the user cannot advance from the Columns step, or an empty string if they can.
    String getBlockingReason() {
        if (fileState.scanService.isRunning() || fitService.isRunning()) {
            return "Every row is being read, so that no type is a guess.";
        }
        if (proposal.get() == null) {
            return fileState.scan.get() == null
                    ? "The file has not been scanned."
                    : "The saved spec does not fit this file.";
        }
        return getQuestions().isEmpty()
                ? buildSpec().columnFault().orElse("")
                : "Answer the " + (getQuestions().size() == 1 ? "question" : "questions") + " first.";
    }

    /// Builds the spec from the current state. If the base name differs from the saved spec's, the result has a new
    /// key.
    DataFileSpec buildSpec() {
        String baseTableName = baseTable.get().strip();
        FileFormat scannedFormat = Optional.ofNullable(fileState.scan.get())
                .map(scan -> scan.getFile().getFormat())
                .orElse(FileFormat.DETECT);
        DataFileSpec spec = new DataFileSpec(
                getSavedSpec()
                        .filter(savedSpec -> savedSpec.baseTable().equalsIgnoreCase(baseTableName))
                        .map(DataFileSpec::key)
                        .orElse(baseTableName),
                baseTableName,
                existingTable.get(),
                getSavedSpec()
                        .map(savedSpec -> savedSpec.format().overriddenBy(scannedFormat))
                        .orElse(scannedFormat)
                        .release(FileFormat.Setting.ENTRY),
                settings.get(),
                columnsModel.getColumns(),
                columnsModel.isKeyConfirmed());
        return spec.withKeyConfirmed(spec.keyConfirmed() || spec.hasSelfEvidentKey());
    }

    int getBaseVersion(String specKey) {
        return baseVersionsByKey.getOrDefault(specKey, 0);
    }
}
