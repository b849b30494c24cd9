package landfall.ui.specs;

import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import landfall.catalog.Run;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.db.DatabaseAddress;
import landfall.task.SpecLibrary;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.PageStack;
import landfall.ui.common.Screen;
import landfall.ui.table.SearchableTable;
import landfall.ui.table.TableViewFactory;
import org.kordamp.ikonli.feather.Feather;

/// The Specs screen: shows either the searchable list of specs or the [SpecPage] of the open spec.
public final class SpecsScreen implements Screen {
    private final AppContext context;
    private final SearchableTable<SpecLibrary.Entry> specsTable;
    private final BackgroundService<SavedSpec> importService = new BackgroundService<>();

    private final SpecEditorState editorState;
    private final SpecPage page;
    private final StackPane view;

    public SpecsScreen(AppContext context) {
        this.context = context;
        editorState = new SpecEditorState();
        page = new SpecPage(context, editorState, this::closeSpec);
        specsTable = new SearchableTable<>(
                "Specs",
                "spec",
                context.getDatabaseSelection(),
                database -> new SpecLibrary(database).listEntries(),
                entry -> entry.activeVersion().spec().key()
                        + entry.activeVersion().spec().sourceTable()
                        + entry.formatStatus());
        TableView<SpecLibrary.Entry> table = specsTable.table;
        TableViewFactory.addTextColumn(
                table, "Name", 200, entry -> entry.activeVersion().spec().key());
        TableViewFactory.addTextColumn(
                table, "Table", 220, entry -> entry.activeVersion().spec().sourceTable());
        TableViewFactory.lockWidth(TableViewFactory.addNumberColumn(
                table, "In use", 70, entry -> "v" + entry.activeVersion().version()));
        TableViewFactory.addTextColumn(table, "Status", 190, SpecLibrary.Entry::formatStatus);
        TableViewFactory.addTextColumn(table, "Last run", 210, SpecLibrary.Entry::formatLastRun);
        TableViewFactory.setOnRowActivated(table, _ -> openSelectedSpec());
        Button openButton = ControlFactory.assignId(
                ControlFactory.applyAccentStyle(ControlFactory.createButton("Open", this::openSelectedSpec)),
                "open-spec");
        openButton
                .disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        Node placeholder = ControlFactory.enableGrow(ControlFactory.createEmptyState(
                Feather.FILE_TEXT,
                "No specs yet",
                "A spec says how a kind of file is read and loaded. Save one from the wizard's Columns step, or import one as JSON.",
                ControlFactory.applyAccentStyle(
                        ControlFactory.createButton("Scan a file", () -> context.navigate("Import", null)))));
        VBox libraryPage = ControlFactory.createPage(
                specsTable.header,
                BannerStack.of(editorState.libraryService),
                BannerStack.of(importService),
                ControlFactory.bindVisibility(placeholder, specsTable.empty),
                ControlFactory.bindVisibility(table, specsTable.empty.not()),
                ControlFactory.createRow(
                        ControlFactory.assignId(
                                ControlFactory.createButton("Import JSON…", Feather.UPLOAD, this::importJson),
                                "import-spec"),
                        ControlFactory.createSpacer(),
                        openButton));
        view = new StackPane(
                ControlFactory.bindVisibility(libraryPage, editorState.loadedSpec.isNull()),
                ControlFactory.bindVisibility(page, editorState.loadedSpec.isNotNull()));
        page.visibleProperty().addListener((_, _, _) -> PageStack.takeFocusFrom(getView()));
    }

    private void openSelectedSpec() {
        SpecLibrary.Entry entry = specsTable.table.getSelectionModel().getSelectedItem();
        if (entry != null) {
            editorState.openSpec(
                    context.getDatabaseSelection().getAddressSupplier(),
                    entry.latestVersion().spec().key(),
                    SpecStore.LATEST);
        }
    }

    private void importJson() {
        Supplier<DatabaseAddress> addressSupplier =
                context.getDatabaseSelection().getAddressSupplier();
        context.chooseFile("Choose a JSON spec", List.of("*.json"))
                .ifPresent(file -> importService.start(
                        _ -> new SpecLibrary(addressSupplier.get())
                                .saveSpec(
                                        SpecLibrary.readSpecFile(file),
                                        SpecStore.LATEST,
                                        "Imported from " + file.getFileName()),
                        savedSpec -> editorState.openSpec(
                                addressSupplier, savedSpec.spec().key(), savedSpec.version())));
    }

    private void closeSpec() {
        if (SpecPage.confirmDiscardEdits(context.getDialogs(), editorState)) {
            editorState.closeSpec();
            specsTable.refresh();
        }
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onShown() {
        if (editorState.loadedSpec.get() == null) {
            specsTable.refresh();
        } else if (!editorState.isEdited()) {
            editorState.refresh();
        }
    }

    /// Opens the spec version that a run used.
    ///
    /// @param subject a [Run]; any other type is ignored
    @Override
    public void open(Object subject) {
        if (subject instanceof Run run && SpecPage.confirmDiscardEdits(context.getDialogs(), editorState)) {
            editorState.openSpec(context.getDatabaseSelection().getAddressSupplier(), run.specKey(), run.specVersion());
        }
    }

    @Override
    public void close() {
        page.clearValidationResult();
    }

    @Override
    public boolean hasUnsavedEdits() {
        return editorState.isEdited();
    }
}
