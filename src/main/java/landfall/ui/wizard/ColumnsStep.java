package landfall.ui.wizard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.db.DatabaseAddress;
import landfall.scan.FileScan;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.task.SpecLibrary;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.ProgressPane;
import landfall.ui.flow.Step;
import landfall.ui.grid.ColumnEditor;
import landfall.ui.grid.ColumnProfileProvider;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// The wizard's second step: the column grid, with banners below it for the file's questions, near misses and notices.
final class ColumnsStep implements Step {
    private static final int MAX_WARNINGS = 12;

    private final AppContext context;
    private final FileState fileState;
    private final SpecState specState;
    private final ColumnEditor editor;
    private final BannerStack messages = new BannerStack(150);
    private final BackgroundService<SavedSpec> saveService = new BackgroundService<>();
    private final Button saveButton = ControlFactory.assignId(
            ControlFactory.createButton("Save spec", Feather.SAVE, this::saveSpec), "save-spec");
    private final VBox view;
    private final StringBinding blockingReason;

    ColumnsStep(AppContext context, FileState fileState, SpecState specState) {
        this.context = context;
        this.fileState = fileState;
        this.specState = specState;
        editor = new ColumnEditor(specState.columnsModel, true);
        // The editor stays in the layout while it is invisible, so that its rows are ready when the scan ends.
        editor.visibleProperty().bind(specState.proposal.isNotNull());
        view = ControlFactory.createPage(
                ControlFactory.enableGrow(new StackPane(editor, new ProgressPane(fileState.scanService))), messages);
        blockingReason = Bindings.createStringBinding(
                specState::getBlockingReason,
                specState.proposal,
                specState.columnsModel.getChangeObservable(),
                fileState.scanService.runningProperty(),
                specState.fitService.runningProperty());
        saveButton.disableProperty().bind(specState.proposal.isNull().or(saveService.runningProperty()));
        ChangeListener<@Nullable Object> failureListener = (_, _, _) -> showMessages(null);
        Stream.of(
                        specState.fitService.failureProperty(),
                        fileState.scanService.failureProperty(),
                        saveService.failureProperty())
                .forEach(property -> property.addListener(failureListener));
        specState.proposal.addListener((InvalidationListener) _ -> showMessages(null));
    }

    private void showMessages(@Nullable Node firstBanner) {
        List<Node> banners = new ArrayList<>(Stream.ofNullable(firstBanner).toList());
        Stream.ofNullable(saveService.failureProperty().get()).forEach(failure -> banners.add(Banner.of(failure)));
        Stream.ofNullable(fileState.scanService.failureProperty().get())
                .forEach(failure -> banners.add(
                        Banner.of(failure, ControlFactory.createButton("Scan again", fileState::readFile))));
        Stream.ofNullable(specState.fitService.failureProperty().get())
                .forEach(failure -> banners.add(Banner.of(
                        failure, ControlFactory.createButton("Don't use the spec", () -> fileState.selectSpec(null)))));
        FileScan scan = fileState.scan.get();
        if (specState.proposal.get() != null && scan != null) {
            specState.getQuestions().forEach(question -> banners.add(Banner.of(question, specState::applyAnswer)));
            IntStream.range(0, specState.columnsModel.getColumns().size())
                    .boxed()
                    .flatMap(this::createWarningBanners)
                    .limit(MAX_WARNINGS)
                    .forEach(banners::add);
            if (fileState.savedSpec.get() == null && !specState.columnsModel.isKeyConfirmed()) {
                scan.getKeySuggestion()
                        .nearMissNotices()
                        .forEach(nearMiss -> banners.add(new Banner(Banner.Severity.WARNING, nearMiss)));
            }
            if (!specState.getNotices().isEmpty()) {
                banners.add(new Banner(Banner.Severity.INFO, String.join("\n", specState.getNotices())));
            }
        }
        messages.setBanners(banners);
    }

    private Stream<Node> createWarningBanners(int columnIndex) {
        ColumnSpec column = specState.columnsModel.getColumn(columnIndex);
        ColumnProfileProvider profileProvider = specState.columnsModel.getProfileProvider();
        List<String> validationErrors = profileProvider.getValidationErrors(columnIndex, column);
        if (!validationErrors.isEmpty()) {
            List<Node> actions = new ArrayList<>();
            requireNonNull(specState.proposal.get()).typeSuggestions().stream()
                    .filter(offer -> offer.columnName().equals(column.name()))
                    .forEach(offer -> actions.add(createUseTypeButton(columnIndex, offer.type())));
            actions.add(ControlFactory.createButton("Show", () -> editor.selectColumn(columnIndex)));
            return Stream.of(new Banner(
                    Banner.Severity.WARNING,
                    column.name() + ": " + String.join(". ", validationErrors) + ". Those rows will be invalid.",
                    actions.toArray(Node[]::new)));
        }
        return profileProvider.findNearMiss(columnIndex, column).stream()
                .map(nearMiss -> new Banner(
                        Banner.Severity.WARNING,
                        column.name() + " is " + nearMiss.description() + " ("
                                + MessageFormatter.quote(nearMiss.firstInvalidValue()) + ").",
                        createUseTypeButton(columnIndex, nearMiss.type())));
    }

    private Node createUseTypeButton(int columnIndex, ColumnType type) {
        return ControlFactory.createButton(
                "Use " + type, () -> specState.columnsModel.setType(List.of(columnIndex), type));
    }

    private void saveSpec() {
        TextField nameField = ControlFactory.assignId(new TextField(specState.baseTable.get()), "spec-name");
        TextField commentField = new TextField();
        nameField.setPrefWidth(360);
        VBox form = new VBox(
                8,
                ControlFactory.createLabeledField("Name, which is also the table's base name", nameField),
                ControlFactory.createLabeledField("Comment (optional)", commentField),
                ControlFactory.createMutedLabel(
                        "It is saved in: " + context.getDatabaseSelection().getLabel()));
        if (!context.getDialogs().showForm("Save the spec", form, "Save")) {
            return;
        }
        specState.baseTable.set(nameField.getText().strip());
        DataFileSpec spec = specState.buildSpec();
        int baseVersion = specState.getBaseVersion(spec.key());
        boolean isBasedOnApproved = Optional.ofNullable(fileState.savedSpec.get())
                .filter(savedSpec ->
                        savedSpec.isApproved() && savedSpec.spec().key().equals(spec.key()))
                .isPresent();
        String commentText = commentField.getText().strip();
        Supplier<DatabaseAddress> addressSupplier =
                context.getDatabaseSelection().getAddressSupplier();
        // A save after an approved version appends a draft and does not replace the version in use, so no edit can be
        // lost and the concurrent modification check is skipped.
        saveService.start(
                _ -> new SpecLibrary(addressSupplier.get())
                        .saveSpec(spec, isBasedOnApproved ? SpecStore.LATEST : baseVersion, commentText),
                newVersion -> {
                    specState.baseVersionsByKey.put(newVersion.spec().key(), newVersion.version());
                    showMessages(ControlFactory.assignId(
                            new Banner(
                                    Banner.Severity.SUCCESS,
                                    "Saved as version " + newVersion.version() + " of the spec "
                                            + newVersion.spec().key() + "."),
                            "spec-saved"));
                });
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return blockingReason;
    }

    @Override
    public ObservableValue<String> getStatus() {
        return specState.keyStatus;
    }

    @Override
    public List<Node> getActions() {
        return List.of(saveButton);
    }
}
