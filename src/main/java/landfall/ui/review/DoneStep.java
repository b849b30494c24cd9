package landfall.ui.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.catalog.Run;
import landfall.db.DatabaseAddress;
import landfall.db.duckdb.DuckDbFile;
import landfall.task.ImportResult;
import landfall.task.Review;
import landfall.task.TableService;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.ProgressPane;
import landfall.ui.flow.Step;
import landfall.ui.flow.StepFlow;
import landfall.ui.run.CountTiles;
import landfall.ui.run.UndoAction;
import landfall.ui.table.DataGrid;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// Executes the merge, then shows its counts, the table's rows and location, the equivalent command line and an Undo
/// button.
final class DoneStep implements Step {
    private static final int MAX_PREVIEW_ROWS = 200;

    private final AppContext context;
    private final MergeFlow<?> flow;
    private final StepFlow stepFlow;
    private final BiFunction<ImportResult, DatabaseAddress, String> commandLineBuilder;
    private final BackgroundService<TablePreview> previewService = new BackgroundService<>();
    private final BackgroundService<Run> undoService;
    private final CountTiles tiles = new CountTiles();
    private final BannerStack messages = new BannerStack(150);
    private final DataGrid<List<@Nullable String>> rowsGrid =
            new DataGrid<>("result-rows", "The table's rows", "The table has no rows.");
    private final Label caption = ControlFactory.createMutedLabel("");
    private final GridPane detailsGrid = new GridPane(8, 4);
    private final BooleanProperty undone = new SimpleBooleanProperty();
    private final Button undoButton =
            ControlFactory.assignId(ControlFactory.createButton("Undo", Feather.ROTATE_CCW, this::undoRun), "undo");
    private final VBox view;
    private Supplier<DatabaseAddress> addressSupplier;

    private record TablePreview(DatabaseAddress address, TableService.RowSample sample) {}

    /// @param commandLineBuilder builds the command line that repeats a run
    DoneStep(
            AppContext context,
            MergeFlow<?> flow,
            StepFlow stepFlow,
            BiFunction<ImportResult, DatabaseAddress, String> commandLineBuilder) {
        this.context = context;
        this.flow = flow;
        this.stepFlow = stepFlow;
        this.commandLineBuilder = commandLineBuilder;
        undoService = flow.undoService;
        addressSupplier = context.getDatabaseSelection().getAddressSupplier();
        VBox resultBox =
                new VBox(8, ControlFactory.bindVisibility(tiles, undone.not()), rowsGrid, caption, detailsGrid);
        view = ControlFactory.createPage(
                new ProgressPane(flow.mergeService),
                new ProgressPane(undoService),
                messages,
                BannerStack.of(undoService),
                BannerStack.of(previewService),
                ControlFactory.bindVisibility(
                        ControlFactory.enableGrow(resultBox),
                        flow.result
                                .isNotNull()
                                .and(undoService.runningProperty().not())));
        rowsGrid.table
                .getPlaceholder()
                .visibleProperty()
                .bind(previewService.runningProperty().not());
        ControlFactory.bindVisibility(
                undoButton,
                flow.result
                        .isNotNull()
                        .and(undone.not())
                        .and(undoService.runningProperty().not()));
        flow.result.addListener((_, _, result) -> {
            if (result == null) {
                previewService.discard();
            } else {
                showResult(result);
            }
        });
        flow.mergeService
                .failureProperty()
                .addListener((_, _, failure) ->
                        messages.setBanners(failure == null ? List.of() : List.of(Banner.of(failure))));
    }

    private void showResult(ImportResult result) {
        tiles.showCounts(result.counts(), true);
        List<Node> banners = new ArrayList<>();
        banners.add(ControlFactory.assignId(
                new Banner(
                        Banner.Severity.SUCCESS,
                        "Merged " + result.run().input().name() + " into "
                                + result.run().table() + "."
                                + (result.counts().invalid() == 0
                                        ? ""
                                        : " "
                                                + MessageFormatter.formatCount(
                                                        result.counts().invalid(),
                                                        "invalid row was",
                                                        "invalid rows were")
                                                + " left out: see History.")
                                + result.typedNotices().stream()
                                        .filter(notice -> notice.kind() == Notice.Kind.ARCHIVED)
                                        .map(notice -> " " + notice.text())
                                        .collect(joining())),
                "merged"));
        if (result.laterFailure() != null) {
            banners.add(new Banner(Banner.Severity.WARNING, result.laterFailure()));
        }
        messages.setBanners(banners);
        loadTablePreview(result);
    }

    private void loadTablePreview(ImportResult result) {
        Supplier<DatabaseAddress> currentAddressSupplier = addressSupplier;
        previewService.start(
                monitor -> {
                    DatabaseAddress address = currentAddressSupplier.get();
                    return new TablePreview(
                            address,
                            new TableService(address)
                                    .readLatestRows(result.run().table(), MAX_PREVIEW_ROWS, monitor.cancelSignal()));
                },
                preview -> {
                    showRows(preview.sample);
                    detailsGrid.getChildren().clear();
                    addDetailRow(
                            "Database",
                            preview.address instanceof DuckDbFile file
                                    ? file.path().toString()
                                    : preview.address.getLabel());
                    addDetailRow(
                            "Query it",
                            "SELECT * FROM " + preview.sample.table().ref());
                    addDetailRow("Repeat it", commandLineBuilder.apply(result, preview.address));
                });
    }

    private void addDetailRow(String name, String text) {
        Label label = ControlFactory.addStyleClasses(new Label(name), "field-label");
        label.setMinWidth(Region.USE_PREF_SIZE);
        HBox value = ControlFactory.createCopyableField(name, text);
        GridPane.setHgrow(value, Priority.ALWAYS);
        detailsGrid.addRow(detailsGrid.getChildren().size() / 2, label, value);
    }

    private void showRows(TableService.RowSample sample) {
        DataGrid.showDatabaseRows(rowsGrid, sample.table().columns(), sample.rows());
        caption.setText(
                sample.table().name() + " has " + MessageFormatter.formatCount(sample.totalRowCount(), "row") + "."
                        + (sample.totalRowCount() > MAX_PREVIEW_ROWS
                                ? " These are the " + MAX_PREVIEW_ROWS + " changed last."
                                : ""));
    }

    private void undoRun() {
        ImportResult result = requireNonNull(flow.result.get());
        UndoAction.confirmAndUndo(context.getDialogs(), undoService, addressSupplier, result.run(), run -> {
            undone.set(true);
            messages.setBanners(List.of(ControlFactory.assignId(UndoAction.createSuccessBanner(run), "undone")));
            loadTablePreview(result);
        });
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onEnter(boolean forward) {
        Review review = requireNonNull(flow.review.get());
        addressSupplier = review::database;
        undone.set(false);
        undoService.discard();
        messages.setBanners(List.of());
        rowsGrid.clear();
        caption.setText("");
        detailsGrid.getChildren().clear();
        flow.applyMerge(stepFlow::goToPreviousStep);
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return Bindings.when(flow.mergeService.runningProperty().or(undoService.runningProperty()))
                .then("The change is made whole, or not at all.")
                .otherwise("");
    }

    @Override
    public ObservableValue<Boolean> canGoBack() {
        return flow.mergeService.runningProperty().not().and(flow.result.isNull());
    }

    @Override
    public String getNextLabel() {
        return "Start again";
    }

    @Override
    public List<Node> getActions() {
        return List.of(undoButton);
    }
}
