package landfall.ui.specs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecDiff;
import landfall.ui.common.ControlFactory;
import landfall.ui.table.TableViewFactory;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// Lists the differences between two versions of a spec and marks the risky ones.
final class VersionDiff extends VBox {
    /// Sentinel version number for the selected version with its unsaved edits.
    private static final int UNSAVED_VERSION = 0;

    private final SpecEditorState editorState;
    private final ComboBox<Integer> fromComboBox = ControlFactory.assignId(
            ControlFactory.createComboBox(List.of(), VersionDiff::formatVersionLabel), "diff-from");
    private final ComboBox<Integer> toComboBox = ControlFactory.assignId(
            ControlFactory.createComboBox(List.of(), VersionDiff::formatVersionLabel), "diff-to");
    private final Label summaryLabel = ControlFactory.createMutedLabel("");
    private final TableView<SpecDiff.Change> table =
            createChangesTable("These versions are the same.", "Before", "After");
    private List<Object> lastStateKey = List.of();

    VersionDiff(SpecEditorState editorState) {
        super(8);
        this.editorState = editorState;
        fromComboBox.setAccessibleText("Compare from");
        toComboBox.setAccessibleText("Compare to");
        Stream.of(fromComboBox, toComboBox)
                .forEach(box -> box.valueProperty().addListener((_, _, _) -> compareVersions()));
        getChildren()
                .addAll(
                        ControlFactory.createRow(
                                fromComboBox, new FontIcon(Feather.ARROW_RIGHT), toComboBox, summaryLabel),
                        ControlFactory.assignId(table, "diff"));
    }

    static TableView<SpecDiff.Change> createChangesTable(
            String placeholderText, String beforeTitle, String afterTitle) {
        TableView<SpecDiff.Change> table = TableViewFactory.createFittedTable("Changes", placeholderText);
        TableViewFactory.addTextColumn(table, "What", 190, SpecDiff.Change::subject);
        TableViewFactory.addTextColumn(
                table, beforeTitle, 220, change -> change.before().isEmpty() ? "–" : change.before());
        TableViewFactory.addTextColumn(
                table, afterTitle, 220, change -> change.after().isEmpty() ? "–" : change.after());
        TableViewFactory.addTextColumn(table, "Risk", 290, change -> change.isRisky() ? "⚠ " + change.risk() : "")
                .getStyleClass()
                .add("risk");
        return table;
    }

    private static String formatVersionLabel(int version) {
        return version == UNSAVED_VERSION ? "Your edits" : "Version " + version;
    }

    /// Updates the version lists and the comparison. By default it compares unsaved edits with their base version,
    /// otherwise the selected version with the version in use, or with its predecessor if it is the one in use.
    void updateVersionOptions() {
        SpecEditorState.LoadedSpec loadedSpec = requireNonNull(editorState.loadedSpec.get());
        boolean hasEdits = editorState.isEdited();
        List<Object> stateKey = List.of(loadedSpec, hasEdits);
        if (!stateKey.equals(lastStateKey)) {
            lastStateKey = stateKey;
            int selectedVersion = loadedSpec.selectedVersion().version();
            List<Integer> versionNumbers = IntStream.concat(
                            IntStream.rangeClosed(1, loadedSpec.versions().size()),
                            hasEdits ? IntStream.of(UNSAVED_VERSION) : IntStream.empty())
                    .boxed()
                    .toList();
            Stream.of(fromComboBox, toComboBox).forEach(box -> box.getItems().setAll(versionNumbers));
            fromComboBox.setValue(
                    hasEdits
                            ? selectedVersion
                            : loadedSpec.activeVersion() != selectedVersion
                                    ? loadedSpec.activeVersion()
                                    : Math.max(1, selectedVersion - 1));
            toComboBox.setValue(hasEdits ? UNSAVED_VERSION : selectedVersion);
        }
        compareVersions();
    }

    private void compareVersions() {
        SpecEditorState.LoadedSpec loadedSpec = editorState.loadedSpec.get();
        if (loadedSpec == null
                || Stream.of(fromComboBox, toComboBox)
                        .anyMatch(box -> box.getValue() == null
                                || box.getValue() > loadedSpec.versions().size())) {
            return;
        }
        IntFunction<DataFileSpec> specByVersion = version -> version == UNSAVED_VERSION
                ? editorState.buildEditedSpec()
                : loadedSpec.versions().get(version - 1).spec();
        List<SpecDiff.Change> changes = SpecDiff.compareSpecs(
                specByVersion.apply(fromComboBox.getValue()), specByVersion.apply(toComboBox.getValue()));
        table.getItems().setAll(changes);
        summaryLabel.setText(MessageFormatter.formatCount(changes.size(), "change") + ", "
                + MessageFormatter.formatNumber(
                        changes.stream().filter(SpecDiff.Change::isRisky).count()) + " risky");
    }
}
