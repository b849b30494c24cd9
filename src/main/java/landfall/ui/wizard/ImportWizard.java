package landfall.ui.wizard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import landfall.base.MessageFormatter;
import landfall.base.Remedy;
import landfall.db.DatabaseAddress;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.storage.DataFile;
import landfall.task.EarlyLoad;
import landfall.task.ImportRequest;
import landfall.task.ImportResult;
import landfall.task.ProcessPreloadedFile;
import landfall.ui.common.AppContext;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.FrameTaskQueue;
import landfall.ui.review.MergeScreen;
import landfall.ui.review.ReviewActions;
import landfall.ui.run.InvalidRowsPane;
import org.jspecify.annotations.Nullable;

/// The Import screen: a five-step wizard that builds an [ImportRequest].
public final class ImportWizard extends MergeScreen<ProcessPreloadedFile.Request> {
    private static final String FILE_STEP = "File";
    private static final String COLUMNS_STEP = "Columns";

    private final FileState fileState;
    private final SpecState specState;
    private final ColumnMapping mapping;
    private final RowCorrections corrections;
    private final EarlyLoadScheduler earlyLoadScheduler;
    private boolean reviewWhenScanned;

    public ImportWizard(AppContext context) {
        super(context, new ProcessPreloadedFile(context.getDataDirectory()));
        fileState = new FileState(context);
        specState = new SpecState(fileState);
        mapping = new ColumnMapping(context.getDatabaseSelection(), specState);
        corrections = new RowCorrections(fileState);
        earlyLoadScheduler = new EarlyLoadScheduler(context, fileState, specState);
        stepFlow.currentTitleProperty()
                .subscribe(step ->
                        earlyLoadScheduler.setEnabled(step.equals(COLUMNS_STEP) || step.equals(DESTINATION_STEP)));
        // When a load ends, the early load's rows have been consumed or are obsolete.
        mergeFlow.mergeService.runningProperty().subscribe((_, running) -> {
            if (!running) {
                earlyLoadScheduler.discardLoad();
            }
        });
        stepFlow.subtitle.bind(Bindings.createStringBinding(
                fileState::formatSummary,
                fileState.file,
                fileState.preview,
                fileState.scan,
                fileState.scanService.latestProgressProperty(),
                fileState.scanService.runningProperty()));
        stepFlow.addStep(
                FILE_STEP,
                () -> new FileStep(
                        context,
                        fileState,
                        selectedFile -> openFile(selectedFile, null),
                        this::restartFlow,
                        this::skipToReview));
        stepFlow.addStep(COLUMNS_STEP, () -> new ColumnsStep(context, fileState, specState));
        stepFlow.addStep(DESTINATION_STEP, () -> new DestinationStep(context, fileState, specState, mapping));
        addReviewAndDoneSteps(new FileReviewActions());
        specState.proposal.addListener((_, _, proposal) -> {
            if (proposal != null && reviewWhenScanned) {
                reviewWhenScanned = false;
                Platform.runLater(() -> stepFlow.advanceTo(REVIEW_STEP));
            }
        });
    }

    /// Resets the wizard and opens `selectedFile`, or no file if it is null. Waits for the [FrameTaskQueue],
    /// because the later steps must be built first: they observe the file from the moment it is opened.
    private void openFile(@Nullable DataFile selectedFile, @Nullable IncomingFileContext incomingContext) {
        FrameTaskQueue.runWhenIdle(() -> {
            reviewWhenScanned = false;
            stepFlow.goTo(FILE_STEP);
            mapping.clearTargets();
            earlyLoadScheduler.discardLoad();
            fileState.openFile(selectedFile, incomingContext);
            if (incomingContext != null) {
                context.getDatabaseSelection().select(incomingContext.target().database());
            }
        });
    }

    @Override
    protected void restartFlow() {
        openFile(null, null);
    }

    /// Advances to Review, after the scan if that is still running. A file with a saved spec needs no further input
    /// unless it raises a question.
    private void skipToReview() {
        reviewWhenScanned = specState.proposal.get() == null;
        stepFlow.advanceTo(REVIEW_STEP);
    }

    @Override
    protected Supplier<ProcessPreloadedFile.Request> createRequestSupplier() {
        DataFile selectedFile = requireNonNull(fileState.file.get());
        DataFileSpec mappedSpec = mapping.applyToSpec(specState.buildSpec());
        int baseVersion = specState.getBaseVersion(mappedSpec.key());
        Answers answers = specState.buildLoadAnswers();
        FileScan scan = fileState.scan.get();
        Map<Long, List<@Nullable String>> correctedCellsByLine = corrections.collectForLoad();
        EarlyLoad earlyLoad = earlyLoadScheduler.retainCompatibleLoad(mappedSpec);
        Supplier<DatabaseAddress> addressSupplier =
                context.getDatabaseSelection().getAddressSupplier();
        return () -> new ProcessPreloadedFile.Request(
                ImportRequest.of(selectedFile, addressSupplier.get())
                        .spec(mappedSpec, baseVersion)
                        .answers(answers)
                        .scan(scan)
                        .corrections(correctedCellsByLine)
                        .build(),
                earlyLoad);
    }

    @Override
    protected String buildCommandLine(ImportResult result, DatabaseAddress database) {
        return "landfall import "
                + MessageFormatter.quoteShellArgument(
                        requireNonNull(fileState.file.get()).location()) + " --spec "
                + MessageFormatter.quoteShellArgument(result.spec().key())
                + (database.toOptionValue().isEmpty()
                        ? ""
                        : " --db " + MessageFormatter.quoteShellArgument(database.toOptionValue()));
    }

    /// Opens a file in the wizard, unless a run is in progress.
    ///
    /// @param subject a [DataFile], a file location or an [IncomingFileContext]
    @Override
    public void open(Object subject) {
        if (isBusy()) {
            context.getDialogs()
                    .showContent(
                            "A run is in progress",
                            ControlFactory.createLabel("Let it finish, or cancel it, then open the file again."));
        } else if (subject instanceof IncomingFileContext incomingContext) {
            openFile(incomingContext.file(), incomingContext);
        } else {
            openFile(subject instanceof DataFile selectedFile ? selectedFile : DataFile.at(subject.toString()), null);
        }
    }

    /// A link to the step in which the user can carry out a remedy.
    record StepLink(String label, String stepTitle) {
        static Optional<StepLink> of(Remedy remedy) {
            return Optional.ofNullable(
                    switch (remedy) {
                        case Remedy.ConfirmKey _ -> new StepLink("Change the key", COLUMNS_STEP);
                        case Remedy.Action action ->
                            switch (action) {
                                case ALLOW_INVALID_ROWS -> new StepLink("Change a column", COLUMNS_STEP);
                                case ADD_KEY -> new StepLink("Choose a key", COLUMNS_STEP);
                                case CHANGE_KEY, REMOVE_KEY -> new StepLink("Change the key", COLUMNS_STEP);
                                case CHANGE_MODE,
                                        USE_APPEND_MODE,
                                        USE_REPLACE_MODE,
                                        USE_INSERT_UPDATE_MODE,
                                        SET_PARENT_KEY,
                                        DELETE_IN_WHOLE_TABLE,
                                        ALLOW_MASS_DELETE -> new StepLink("Change the mode", DESTINATION_STEP);
                                default -> null;
                            };
                        default -> null;
                    });
        }
    }

    private final class FileReviewActions implements ReviewActions {
        @Override
        public List<Node> createButtons(Remedy remedy) {
            if (remedy instanceof Remedy.ChangeType(String columnName, String typeName)) {
                return createTypeButtons(columnName, typeName);
            }
            return remedy.streamAlternatives()
                    .flatMap(alternative -> StepLink.of(alternative).stream())
                    .distinct()
                    .map(link -> stepFlow.createStepLink(link.label, link.stepTitle))
                    .toList();
        }

        private List<Node> createTypeButtons(String columnName, String typeName) {
            ColumnType type = Stream.of(ColumnType.values())
                    .filter(candidate -> candidate.toString().equals(typeName))
                    .findFirst()
                    .orElseThrow();
            List<ColumnSpec> columns = specState.columnsModel.getColumns();
            return IntStream.range(0, columns.size())
                    .filter(columnIndex -> columns.get(columnIndex).name().equals(columnName))
                    .<Node>mapToObj(columnIndex -> ControlFactory.createButton("Use " + type, () -> {
                        specState.columnsModel.setType(List.of(columnIndex), type);
                        mergeFlow.prepareMerge();
                    }))
                    .toList();
        }

        @Override
        public InvalidRowsPane.Corrections getCorrections() {
            return corrections;
        }

        @Override
        public ObservableValue<Number> getPendingCorrectionCount() {
            return corrections.pendingCount;
        }

        @Override
        public @Nullable DataFile getSourceFile() {
            return fileState.file.get();
        }

        @Override
        public void onKeyConfirmed() {
            specState.columnsModel.confirmKey();
        }
    }
}
