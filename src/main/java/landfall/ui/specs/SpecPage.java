package landfall.ui.specs;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.catalog.Run;
import landfall.catalog.SavedSpec;
import landfall.export.SpecExport;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Dialogs;
import landfall.ui.grid.ColumnEditor;
import landfall.ui.run.SettingsPane;
import landfall.ui.table.TableViewFactory;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// The page of one spec: its version, status and actions, with tabs for columns, settings, version comparison and file
/// validation.
final class SpecPage extends VBox {
    private final AppContext context;
    private final SpecEditorState editorState;
    private final Label titleLabel = ControlFactory.createTitle("");
    private final Label summaryLabel =
            ControlFactory.assignId(ControlFactory.addStyleClasses(new Label(), Styles.TEXT_MUTED), "spec-about");
    private final Label keyReasonLabel = ControlFactory.createMutedLabel("");
    private final MenuButton versionMenu = ControlFactory.assignId(new MenuButton(), "spec-versions");
    private final Button saveButton = ControlFactory.assignId(
            ControlFactory.createButton("Save", Feather.SAVE, this::saveVersion), "save-version");
    private final Button restoreButton;
    private final Button approveButton = ControlFactory.assignId(
            ControlFactory.applyAccentStyle(
                    ControlFactory.createButton("Approve", Feather.CHECK, this::approveVersion)),
            "approve");
    private final CheckBox approvedOnlyCheckBox =
            ControlFactory.assignId(new CheckBox("The table accepts approved specs only"), "approved-only");
    private final BannerStack messages = new BannerStack(120);
    private final BackgroundService<Path> exportService = new BackgroundService<>();
    private final SettingsPane settingsPane;
    private final VersionDiff versionDiff;
    private final FileValidationPane validationPane;

    SpecPage(AppContext context, SpecEditorState editorState, Runnable onClose) {
        this.context = context;
        this.editorState = editorState;
        getStyleClass().add("page");
        restoreButton = ControlFactory.assignId(
                ControlFactory.createButton("Restore", Feather.ROTATE_CCW, editorState::restoreVersion), "restore");
        settingsPane = new SettingsPane(context.getDialogs(), editorState.settings);
        versionDiff = new VersionDiff(editorState);
        validationPane = new FileValidationPane(context, editorState::buildEditedSpec);
        MenuButton exportMenu =
                ControlFactory.assignId(new MenuButton("Export", new FontIcon(Feather.DOWNLOAD)), "export-spec");
        SpecExport.listFormats()
                .forEach(exportFormat -> exportMenu
                        .getItems()
                        .add(ControlFactory.createMenuItem(exportFormat.label(), () -> exportSpec(exportFormat))));
        Stream.of(exportMenu, versionMenu).forEach(menu -> menu.setMinWidth(USE_PREF_SIZE));
        approvedOnlyCheckBox.setOnAction(_ -> editorState.setApprovedOnly(approvedOnlyCheckBox.isSelected()));
        VBox approvalBox = new VBox(
                12,
                ControlFactory.createHeading("Approval"),
                approvedOnlyCheckBox,
                ControlFactory.createMutedLabel(
                        "Imports use the approved version, and a file's drift from it is saved as a draft. This is a workflow:"
                                + " the database's permissions are what enforce it."));
        TabPane tabs = ControlFactory.enableGrow(new TabPane(
                ControlFactory.createTab(
                        "Columns", new VBox(8, new ColumnEditor(editorState.columnsModel, false), keyReasonLabel)),
                ControlFactory.createTab(
                        "Settings",
                        ControlFactory.createScrollPane(ControlFactory.createCardPair(settingsPane, approvalBox))),
                ControlFactory.createTab("Compare", versionDiff),
                ControlFactory.createTab("Check a file", validationPane)));
        getChildren()
                .addAll(
                        ControlFactory.createRow(
                                ControlFactory.assignId(
                                        ControlFactory.createIconButton("All specs", Feather.ARROW_LEFT, onClose),
                                        "all-specs"),
                                titleLabel,
                                versionMenu,
                                ControlFactory.createSpacer(),
                                exportMenu,
                                restoreButton,
                                saveButton,
                                approveButton),
                        summaryLabel,
                        messages,
                        BannerStack.of(editorState.libraryService),
                        BannerStack.of(exportService),
                        tabs);
        editorState.loadedSpec.addListener((_, _, loadedSpec) -> {
            if (loadedSpec != null) {
                showSpec(loadedSpec);
            }
        });
        ControlFactory.registerShortcut(this, "Shortcut+S", () -> {
            // Moving the focus commits the text field that is being edited.
            tabs.requestFocus();
            saveButton.fire();
        });
        editorState.columnsModel.addChangeListener(this::updateControls);
        editorState.settings.addListener((_, _, _) -> updateControls());
        settingsPane.validationError.addListener((_, _, _) -> updateControls());
        tabs.getSelectionModel()
                .selectedIndexProperty()
                .addListener((_, _, _) ->
                        settingsPane.showSettings(editorState.buildEditedSpec().keyNames()));
    }

    static boolean confirmDiscardEdits(Dialogs dialogs, SpecEditorState editorState) {
        return !editorState.isEdited()
                || dialogs.confirm("Discard your edits?", "They are not saved as a version.", "Discard");
    }

    private void showSpec(SpecEditorState.LoadedSpec loadedSpec) {
        SavedSpec savedSpec = loadedSpec.selectedVersion();
        titleLabel.setText(savedSpec.spec().key());
        versionMenu.setText("Version " + savedSpec.version() + " · " + savedSpec.getStatusLabel());
        versionMenu
                .getItems()
                .setAll(loadedSpec.versions().stream()
                        .sorted(Comparator.comparingInt(SavedSpec::version).reversed())
                        .map(version -> ControlFactory.createMenuItem(
                                "Version " + version.version() + " · " + version.getStatusLabel() + " · "
                                        + version.savedBy() + ", " + Run.localTime(version.savedOn()),
                                () -> {
                                    if (confirmDiscardEdits(context.getDialogs(), editorState)) {
                                        editorState.selectVersion(version.version());
                                    }
                                }))
                        .toList());
        summaryLabel.setText(Stream.of(
                        "Fills " + savedSpec.spec().sourceTable(),
                        loadedSpec.activeVersion() == savedSpec.version()
                                ? "Imports use this version"
                                : "Imports use version " + loadedSpec.activeVersion(),
                        savedSpec.isApproved()
                                ? savedSpec.describeStatus()
                                : savedSpec.savedBy() + ", " + Run.localTime(savedSpec.savedOn()),
                        MessageFormatter.toSingleLine(savedSpec.comment(), 200))
                .filter(part -> !part.isEmpty())
                .collect(joining(" · ")));
        summaryLabel.setTooltip(TableViewFactory.createTooltip(summaryLabel.getText()));
        approvedOnlyCheckBox.setSelected(loadedSpec.approvedOnly());
        messages.setBanners(
                loadedSpec.statusMessage().isEmpty()
                        ? List.of()
                        : List.of(new Banner(Banner.Severity.SUCCESS, loadedSpec.statusMessage())));
        settingsPane.showSettings(savedSpec.spec().keyNames());
        validationPane.clearResult();
        updateControls();
    }

    void clearValidationResult() {
        validationPane.clearResult();
    }

    private void updateControls() {
        SpecEditorState.LoadedSpec loadedSpec = editorState.loadedSpec.get();
        if (loadedSpec != null) {
            boolean hasEdits = editorState.isEdited();
            saveButton.setDisable(
                    !hasEdits || !settingsPane.validationError.get().isEmpty());
            // An approval applies to a saved version, so edits must be saved first.
            approveButton.setDisable(hasEdits || loadedSpec.selectedVersion().isApproved());
            approvedOnlyCheckBox.setDisable(hasEdits);
            ControlFactory.setDisplayed(
                    restoreButton,
                    !hasEdits
                            && loadedSpec.selectedVersion().version()
                                    < loadedSpec.versions().size());
            keyReasonLabel.setText(
                    settingsPane.validationError.get().isEmpty()
                            ? editorState.buildEditedSpec().keyReason()
                            : settingsPane.validationError.get());
            versionDiff.updateVersionOptions();
        }
    }

    private void saveVersion() {
        TextField commentField = ControlFactory.assignId(new TextField(), "comment");
        commentField.setPrefWidth(420);
        if (context.getDialogs()
                .showForm(
                        "Save a new version",
                        ControlFactory.createLabeledField("What changed, and why (optional)", commentField),
                        "Save")) {
            editorState.saveEdits(commentField.getText().strip());
        }
    }

    private void approveVersion() {
        SavedSpec savedSpec = editorState.getSelectedVersion();
        if (context.getDialogs()
                .confirm(
                        "Approve version " + savedSpec.version() + "?",
                        "Imports with " + savedSpec.spec().key()
                                + " will use this exact version, its key included. The approval is recorded in your name.",
                        "Approve")) {
            editorState.approveVersion();
        }
    }

    private void exportSpec(SpecExport exportFormat) {
        SavedSpec savedSpec = editorState.getSelectedVersion();
        context.getDialogs()
                .chooseFileToSave(exportFormat.label(), savedSpec.spec().key() + exportFormat.extension())
                .ifPresent(file -> exportService.start(
                        _ -> exportFormat.writeTo(file, savedSpec),
                        writtenPath -> messages.setBanners(List.of(new Banner(
                                Banner.Severity.SUCCESS,
                                "Exported version " + savedSpec.version() + " to " + writtenPath + ".")))));
    }
}
