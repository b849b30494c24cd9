package landfall.ui.folders;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.catalog.Run;
import landfall.merge.MergeViolation;
import landfall.task.CollectedFile;
import landfall.task.CollectedFile.Status;
import landfall.task.ImportResult;
import landfall.task.Review;
import landfall.task.landing.LandingDirectory;
import landfall.ui.common.AppContext;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.PageStack;
import landfall.ui.common.ProgressPane;
import landfall.ui.common.Screen;
import landfall.ui.run.CountTiles;
import landfall.ui.table.TableViewFactory;
import landfall.ui.wizard.IncomingFileContext;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// The Folders screen: shows the selected landing directory, its pending files and the result for each file.
public final class LandingDirectoriesScreen implements Screen {
    private static final String LAST_DIRECTORY_KEY = "landingFolder";

    private final AppContext context;
    private final LandingDirectoryState state;
    private final BorderPane view = new BorderPane();
    private final TableView<CollectedFile> table = ControlFactory.assignId(
            TableViewFactory.createFittedTable("Files", "Files that arrive in the folder are listed here."),
            "folder-files");
    private final VBox descriptionBox = ControlFactory.addStyleClasses(new VBox(4), "card");
    private final CountTiles countTiles = new CountTiles();
    private final BannerStack detailBanners = new BannerStack(150);
    private final VBox page;

    public LandingDirectoriesScreen(AppContext context) {
        this.context = context;
        state = new LandingDirectoryState(context.getDataDirectory());
        table.setItems(state.files);
        TableViewFactory.addTextColumn(table, "File", 200, CollectedFile::getName);
        TableViewFactory.lockWidth(
                TableViewFactory.addTextColumn(table, "Time", 136, file -> Run.localTime(file.time())));
        TableViewFactory.lockWidth(TableViewFactory.addNumberColumn(
                table, "Bytes", 100, file -> MessageFormatter.formatNumber(file.size())));
        TableViewFactory.lockWidth(TableViewFactory.addColumn(table, "Status", 152, StatusCell::new));
        TableViewFactory.addTextColumn(
                table,
                "Result",
                320,
                file -> file.getDetailText().lines().findFirst().orElse(""));
        table.getSelectionModel().selectedItemProperty().addListener((_, _, file) -> showDetails(file));
        showDetails(null);

        BooleanBinding idle = state.collectService.runningProperty().not();
        BooleanBinding hasDirectories = Bindings.isNotEmpty(state.directoryNames);
        ProgressPane progress = new ProgressPane(state.collectService);
        VBox.setVgrow(progress, null);
        Node placeholder = ControlFactory.enableGrow(ControlFactory.createEmptyState(
                Feather.INBOX,
                "No landing folders yet",
                "Save the folder or S3 prefix where a system's files arrive. Collecting them is then two clicks here,"
                        + " or one command in a scheduler.",
                ControlFactory.assignId(
                        ControlFactory.applyAccentStyle(
                                ControlFactory.createButton("Add a folder", () -> openForm(false))),
                        "folder-add")));
        page = ControlFactory.createPage(
                ControlFactory.createRow(
                        ControlFactory.createTitle("Folders"),
                        ControlFactory.createSpacer(),
                        disableWhileCollecting(
                                ControlFactory.bindVisibility(createDirectorySelector(), hasDirectories))),
                BannerStack.of(state.loadService),
                ControlFactory.bindVisibility(
                        placeholder,
                        hasDirectories
                                .not()
                                .and(state.loadService.runningProperty().not())),
                ControlFactory.bindVisibility(
                        ControlFactory.enableGrow(new VBox(
                                8,
                                descriptionBox,
                                disableWhileCollecting(createActionBar()),
                                BannerStack.of(state.listFilesService),
                                BannerStack.of(state.collectService),
                                table,
                                progress,
                                ControlFactory.bindVisibility(new VBox(8, countTiles, detailBanners), idle))),
                        hasDirectories));
        view.setCenter(page);
        ControlFactory.registerShortcut(page, "F5", this::onShown);
        state.selectedDirectory.addListener((_, _, _) -> updateDescription());
        state.selectedName.addListener((_, _, directoryName) -> {
            context.getPreferences().put(LAST_DIRECTORY_KEY, directoryName);
            updateDescription();
        });
        state.summary.addListener((_, _, _) -> selectLastProcessedFile());
    }

    private Node disableWhileCollecting(Node controls) {
        controls.disableProperty().bind(state.collectService.runningProperty());
        return controls;
    }

    private HBox createDirectorySelector() {
        MenuButton menu = ControlFactory.assignId(new MenuButton("", new FontIcon(Feather.INBOX)), "folder-choice");
        menu.setMnemonicParsing(false);
        menu.setAccessibleText("Landing folder");
        menu.textProperty().bind(state.selectedName);
        state.directoryNames.subscribe(() -> menu.getItems()
                .setAll(state.directoryNames.stream()
                        .map(name -> ControlFactory.createMenuItem(name, () -> state.selectDirectory(name)))
                        .toList()));
        return ControlFactory.createRow(
                menu,
                ControlFactory.assignId(
                        ControlFactory.createButton("Settings", Feather.SLIDERS, () -> openForm(true)), "folder-edit"),
                ControlFactory.createButton("New", Feather.PLUS, () -> openForm(false)),
                ControlFactory.assignId(
                        ControlFactory.createIconButton("Remove", Feather.TRASH_2, this::removeDirectory),
                        "folder-remove"));
    }

    private HBox createActionBar() {
        Label summaryLabel = ControlFactory.assignId(ControlFactory.createHeading(""), "folder-summary");
        summaryLabel.textProperty().bind(state.summary);
        return ControlFactory.createRow(
                summaryLabel,
                ControlFactory.createSpacer(),
                ControlFactory.assignId(
                        ControlFactory.createIconButton("Look again", Feather.REFRESH_CW, this::onShown),
                        "folder-refresh"),
                ControlFactory.assignId(
                        ControlFactory.createButton("Dry run", () -> state.collectFiles(true)), "dry-run"),
                ControlFactory.assignId(
                        ControlFactory.applyAccentStyle(ControlFactory.createButton(
                                "Collect", Feather.DOWNLOAD, () -> state.collectFiles(false))),
                        "collect"));
    }

    private void updateDescription() {
        LandingDirectory landingDirectory = state.selectedDirectory.get();
        if (landingDirectory == null) {
            return;
        }
        String fileFilterText = Stream.of(
                        landingDirectory.selectionPolicy().patterns().stream(),
                        landingDirectory.selectionPolicy().suffixes().stream().map(suffix -> "*" + suffix),
                        Stream.of(landingDirectory.selectionPolicy().listFile())
                                .filter(listFileName -> !listFileName.isEmpty())
                                .map(listFileName -> "Those in " + listFileName))
                .flatMap(descriptions -> descriptions)
                .collect(joining(", "));
        Label locationLabel = ControlFactory.createHeading(landingDirectory.location());
        locationLabel.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        String database = landingDirectory.target().database();
        Node command = ControlFactory.createCopyableField(
                "The command for a scheduler",
                "landfall collect " + MessageFormatter.quoteShellArgument(state.selectedName.get()));
        descriptionBox
                .getChildren()
                .setAll(ControlFactory.createRow(
                        ControlFactory.enableGrow(new VBox(
                                4,
                                locationLabel,
                                ControlFactory.createMutedLabel(
                                        (fileFilterText.isEmpty() ? "Every file" : fileFilterText) + " into "
                                                + landingDirectory.target().getLabel()
                                                + (landingDirectory.target().mode() == null
                                                        ? ""
                                                        : " ("
                                                                + landingDirectory
                                                                        .target()
                                                                        .mode() + ")")
                                                + " in " + (database.isEmpty() ? "the embedded database" : database)
                                                + ", then " + landingDirectory.postImportAction() + "."))),
                        applyMinWidth(ControlFactory.createLabeledField("For a scheduler", command))));
    }

    private static VBox applyMinWidth(VBox box) {
        box.setMinWidth(280);
        return box;
    }

    /// Selects the last file that stopped the run or needs consent, or otherwise the last file that has a result.
    private void selectLastProcessedFile() {
        List<CollectedFile> files = state.files;
        boolean needsAction = files.stream().anyMatch(LandingDirectoriesScreen::needsAction);
        IntStream.range(0, files.size())
                .filter(i ->
                        needsAction ? needsAction(files.get(i)) : files.get(i).outcome() != null)
                .max()
                .ifPresent(i -> {
                    table.getSelectionModel().clearAndSelect(i);
                    table.scrollTo(Math.max(0, i - 3));
                });
    }

    private static boolean needsAction(CollectedFile file) {
        return file.status().blocksLaterFiles() || file.status() == Status.NEEDS_CONSENT;
    }

    private void showDetails(@Nullable CollectedFile file) {
        List<Node> banners = new ArrayList<>();
        List<String> notices = List.of();
        ControlFactory.setDisplayed(countTiles, file != null && file.outcome() != null);
        if (file != null && file.outcome() instanceof ImportResult result) {
            countTiles.showCounts(result.counts(), true);
            notices = Notice.listTexts(result.typedNotices());
        } else if (file != null && file.outcome() instanceof Review review) {
            countTiles.showCounts(review.counts(), review.plan().isPresent());
            notices = Stream.concat(review.columnChanges().stream(), Notice.listTexts(review.typedNotices()).stream())
                    .toList();
        }
        if (file != null && file.status() == Status.FAILED) {
            banners.add(new Banner(Banner.Severity.ERROR, file.getDetailText(), createFailureActions(file)));
        } else if (file != null && file.status() == Status.NEEDS_CONSENT) {
            banners.add(new Banner(
                    Banner.Severity.WARNING,
                    file.getDetailText(),
                    ControlFactory.assignId(
                            ControlFactory.createButton("Import it anyway…", () -> confirmImport(file)),
                            "allow-file")));
        } else if (file != null
                && file.outcome() == null
                && !file.getDetailText().isEmpty()) {
            banners.add(new Banner(Banner.Severity.INFO, file.getDetailText()));
        }
        if (!notices.isEmpty()) {
            banners.add(new Banner(Banner.Severity.INFO, String.join("\n", notices)));
        }
        detailBanners.setBanners(banners);
    }

    private Node[] createFailureActions(CollectedFile file) {
        if (file.outcome() instanceof ImportResult) {
            return new Node[0];
        }
        return new Node[] {
            file.offersRemedy(Remedy.Action.ALLOW_MASS_DELETE)
                    ? ControlFactory.assignId(
                            ControlFactory.createButton("Delete them…", this::confirmMassDelete), "allow-mass-delete")
                    : ControlFactory.assignId(
                            ControlFactory.createButton("Open in the wizard", () -> openInWizard(file)),
                            "open-in-wizard")
        };
    }

    private void openInWizard(CollectedFile file) {
        context.navigate(
                "Import",
                new IncomingFileContext(
                        file.file(),
                        requireNonNull(state.selectedDirectory.get()).target()));
    }

    /// Collects again with consent for `file` alone, and only to the violations that its message describes.
    private void confirmImport(CollectedFile file) {
        if (context.getDialogs()
                .confirm(
                        "Import " + file.getName() + " anyway?",
                        file.getDetailText() + "\nThe other waiting files are collected too.",
                        "Import it")) {
            state.collectFiles(false, name -> name.equals(file.getName()) ? file.getWaivableKinds() : Set.of());
        }
    }

    private void confirmMassDelete() {
        if (context.getDialogs()
                .confirm(
                        "Delete more than half of the rows?",
                        "This file, and each one after it in this run, may then delete more than half of the table's rows.",
                        "Collect and delete")) {
            state.collectFiles(false, _ -> Set.of(MergeViolation.Kind.MASS_DELETE));
        }
    }

    private void openForm(boolean editExisting) {
        LandingDirectoryForm form = new LandingDirectoryForm(
                context,
                editExisting ? state.selectedName.get() : "",
                editExisting ? requireNonNull(state.selectedDirectory.get()) : null,
                name -> {
                    PageStack.takeFocusFrom(view);
                    view.setCenter(page);
                    state.loadDirectories(name.isEmpty() ? state.selectedName.get() : name);
                });
        view.setCenter(form.view);
        form.focusNameField();
    }

    private void removeDirectory() {
        if (context.getDialogs()
                .confirm(
                        "Remove " + state.selectedName.get() + "?",
                        "Its settings are forgotten, so a scheduler can no longer collect it by this name. Its files"
                                + " and its table stay.",
                        "Remove")) {
            state.removeSelectedDirectory();
        }
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onShown() {
        if (!isBusy()) {
            state.loadDirectories(context.getPreferences().getString(LAST_DIRECTORY_KEY, ""));
        }
    }

    @Override
    public boolean isBusy() {
        return state.collectService.isRunning();
    }
}
