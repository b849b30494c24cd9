package landfall.ui.history;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.catalog.Run;
import landfall.catalog.RunCounts;
import landfall.db.DatabaseAddress;
import landfall.load.InvalidRows;
import landfall.task.History;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.ProgressPane;
import landfall.ui.common.Screen;
import landfall.ui.run.InvalidRowsPane;
import landfall.ui.run.UndoAction;
import landfall.ui.table.SearchableTable;
import landfall.ui.table.TableViewFactory;
import org.kordamp.ikonli.feather.Feather;

/// The History screen: lists the runs in the current database, with each run's invalid rows and an Undo button.
public final class HistoryScreen implements Screen {
    private final AppContext context;
    private final SearchableTable<Run> runsTable;
    private final BackgroundService<Run> undoService = new BackgroundService<>();
    private final BackgroundService<Integer> purgeService = new BackgroundService<>();

    private final BannerStack messages = new BannerStack(120);
    private final VBox detailsBox = ControlFactory.addStyleClasses(new VBox(8), "card");
    private final InvalidRowsPane invalidRowsPane;

    private final VBox view;

    public HistoryScreen(AppContext context) {
        this.context = context;
        invalidRowsPane = new InvalidRowsPane(context.getDialogs(), null);
        invalidRowsPane.setPrefHeight(200);
        invalidRowsPane.setMinHeight(200);
        runsTable = new SearchableTable<>(
                "History",
                "run",
                context.getDatabaseSelection(),
                database -> new History(database).listRuns(""),
                run -> run.table() + run.input().name() + run.user() + run.outcome() + run.id());
        TableView<Run> table = runsTable.table;
        TableViewFactory.lockWidth(
                TableViewFactory.addTextColumn(table, "When", 136, run -> Run.localTime(run.time())));
        TableViewFactory.addTextColumn(table, "Who", 90, Run::user);
        TableViewFactory.addTextColumn(table, "File", 230, run -> run.input().name());
        TableViewFactory.addTextColumn(table, "Table", 150, Run::table);
        TableViewFactory.lockWidth(TableViewFactory.addTextColumn(
                table, "Outcome", 88, run -> run.outcome().toString()));
        addCountColumn("New", RunCounts::inserted);
        addCountColumn("Changed", RunCounts::updated);
        addCountColumn("Deleted", RunCounts::deleted);
        addCountColumn("Invalid", RunCounts::invalid);
        VBox runsBox = ControlFactory.enableGrow(new VBox(
                8,
                table,
                ControlFactory.bindVisibility(
                        detailsBox,
                        table.getSelectionModel().selectedItemProperty().isNotNull())));
        Node placeholder = ControlFactory.enableGrow(ControlFactory.createEmptyState(
                Feather.CLOCK,
                "No runs yet",
                "Every import into this database is listed here, and a table's latest can be undone.",
                ControlFactory.applyAccentStyle(
                        ControlFactory.createButton("Import a file", () -> context.navigate("Import", null)))));
        view = ControlFactory.createPage(
                runsTable.header,
                messages,
                BannerStack.of(undoService),
                BannerStack.of(purgeService),
                new ProgressPane(undoService),
                ControlFactory.bindVisibility(placeholder, runsTable.empty),
                ControlFactory.bindVisibility(
                        runsBox,
                        runsTable.empty.not().and(undoService.runningProperty().not())));

        table.getSelectionModel().selectedItemProperty().addListener((_, _, run) -> {
            if (run != null) {
                showDetails(run);
            }
        });
        context.getDatabaseSelection().addChangeListener(() -> messages.setBanners(List.of()));
    }

    private void addCountColumn(String title, ToLongFunction<RunCounts> countGetter) {
        TableViewFactory.addNumberColumn(
                        runsTable.table,
                        title,
                        82,
                        run -> countGetter.applyAsLong(run.counts()) == 0
                                ? ""
                                : MessageFormatter.formatNumber(countGetter.applyAsLong(run.counts())))
                .setMinWidth(76);
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onShown() {
        messages.setBanners(List.of());
        runsTable.refresh();
    }

    @Override
    public boolean isBusy() {
        return undoService.isRunning();
    }

    private void showDetails(Run run) {
        Button undoButton = ControlFactory.assignId(
                ControlFactory.createButton(
                        "Undo",
                        Feather.ROTATE_CCW,
                        () -> UndoAction.confirmAndUndo(
                                context.getDialogs(),
                                undoService,
                                context.getDatabaseSelection().getAddressSupplier(),
                                run,
                                undoneRun -> {
                                    messages.setBanners(List.of(UndoAction.createSuccessBanner(undoneRun)));
                                    runsTable.refresh();
                                })),
                "undo");
        boolean undoable = History.findUndoableRunIds(runsTable.getAllRows()).contains(run.id());
        undoButton.setDisable(!undoable);
        HBox headerRow = ControlFactory.createRow(
                ControlFactory.createHeading(run.outcome() + ": " + run.input().name()), ControlFactory.createSpacer());
        if (run.specVersion() > 0) {
            headerRow
                    .getChildren()
                    .add(ControlFactory.assignId(
                            ControlFactory.createButton(
                                    "Spec " + run.specLabel(), Feather.FILE_TEXT, () -> context.navigate("Specs", run)),
                            "run-spec"));
        }
        headerRow
                .getChildren()
                .addAll(ControlFactory.createButton("Purge…", Feather.TRASH_2, () -> purgeUndoData(run)), undoButton);
        String undoDisabledReason = run.outcome() != Run.Outcome.MERGED || undoable
                ? ""
                : run.undoKept() ? "Undo the later runs into this table first." : "Its undo data is gone.";
        detailsBox
                .getChildren()
                .setAll(
                        headerRow,
                        ControlFactory.createLabel(
                                Stream.of(run.summary(), run.outcome() == Run.Outcome.UNDONE ? run.detail() : "")
                                                .filter(part -> !part.isEmpty())
                                                .map(part -> part + ". ")
                                                .collect(joining())
                                        + undoDisabledReason),
                        ControlFactory.addStyleClasses(
                                ControlFactory.createMutedLabel("Run " + run.id() + " · "
                                        + run.mode().label()
                                        + (run.input().time() == null
                                                ? ""
                                                : " · data of "
                                                        + Run.localTime(
                                                                run.input().time()))
                                        + (run.input().sha256().isEmpty()
                                                ? ""
                                                : "\nSHA-256 " + run.input().sha256())),
                                Styles.TEXT_SMALL));
        if (run.counts().invalid() > 0) {
            InvalidRows rows = InvalidRows.of(context.getDataDirectory(), run.id());
            if (rows.isEmpty()) {
                detailsBox
                        .getChildren()
                        .add(ControlFactory.createMutedLabel(
                                "Invalid rows are kept for a table's last three runs, on the computer that ran them."));
            } else {
                invalidRowsPane.showRows(rows, null);
                detailsBox.getChildren().add(invalidRowsPane);
            }
        }
    }

    private void purgeUndoData(Run run) {
        if (context.getDialogs()
                .confirm(
                        "Purge undo data?",
                        "This deletes the undo data and the kept invalid rows of " + run.table()
                                + ". Its rows and its history stay, but none of its runs so far can be undone.",
                        "Purge")) {
            Supplier<DatabaseAddress> addressSupplier =
                    context.getDatabaseSelection().getAddressSupplier();
            purgeService.start(
                    _ -> new History(addressSupplier.get()).purgeUndoData(run.table(), context.getDataDirectory()),
                    purgedRunCount -> {
                        messages.setBanners(List.of(new Banner(
                                Banner.Severity.SUCCESS,
                                "Purged the undo data of " + MessageFormatter.formatCount(purgedRunCount, "run")
                                        + ".")));
                        runsTable.refresh();
                    });
        }
    }
}
