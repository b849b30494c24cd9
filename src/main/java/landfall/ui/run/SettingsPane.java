package landfall.ui.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.spec.LoadSettings;
import landfall.spec.MergeMode;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Dialogs;
import org.jspecify.annotations.Nullable;

/// Edits [LoadSettings]: the merge mode, the maximum number of invalid rows and the archive directory. Advanced
/// settings are in a collapsed section.
public final class SettingsPane extends VBox {
    private static final String WHOLE_TABLE = "Any row of the table";

    /// Why the entered settings are invalid, or an empty string if they are valid.
    public final StringProperty validationError = new SimpleStringProperty("");

    private final ObjectProperty<LoadSettings> settings;
    private final Map<MergeMode, RadioButton> modeButtons = new EnumMap<>(MergeMode.class);
    private final ComboBox<List<String>> deleteScopeComboBox = ControlFactory.assignId(
            ControlFactory.createComboBox(
                    List.of(),
                    parentKeys -> parentKeys.isEmpty()
                            ? WHOLE_TABLE
                            : "Only rows whose " + String.join(" + ", parentKeys) + " is in the data"),
            "delete-scope");
    private final Node deleteScopeField =
            ControlFactory.createLabeledField("Which rows may be deleted", deleteScopeComboBox);
    private final TextField maxInvalidRowsField = ControlFactory.assignId(new TextField(), "max-invalid");
    private final TextField archiveDirectoryField =
            ControlFactory.assignId(ControlFactory.createSearchField("Leave the file where it is"), "archive");
    private final TextField batchSizeField = new TextField();
    private List<String> keyColumnNames = List.of();
    private boolean updatingControls;

    /// @param dialogs null if there is no file to archive, which omits the archive directory field
    public SettingsPane(@Nullable Dialogs dialogs, ObjectProperty<LoadSettings> settings) {
        super(12);
        this.settings = settings;
        ToggleGroup group = new ToggleGroup();
        VBox modeButtonsBox = new VBox(8);
        for (MergeMode mode : MergeMode.values()) {
            RadioButton button = ControlFactory.assignId(new RadioButton(mode.label()), "mode-" + mode);
            button.setToggleGroup(group);
            button.setWrapText(true);
            modeButtons.put(mode, button);
            modeButtonsBox.getChildren().add(button);
        }
        deleteScopeComboBox.setPromptText("Choose…");
        getChildren()
                .addAll(
                        ControlFactory.createHeading("How they are merged"),
                        modeButtonsBox,
                        deleteScopeField,
                        ControlFactory.createLabeledField("Invalid rows to allow", maxInvalidRowsField));
        if (dialogs != null) {
            Button browseButton = ControlFactory.createButton(
                    "Browse…",
                    () -> dialogs.chooseDirectory("Choose the archive folder")
                            .ifPresent(directory -> archiveDirectoryField.setText(directory.toString())));
            getChildren()
                    .add(ControlFactory.createLabeledField(
                            "Afterwards, move the file to",
                            ControlFactory.createRow(ControlFactory.enableGrow(archiveDirectoryField), browseButton)));
        }
        getChildren()
                .add(ControlFactory.createCollapsedPane(
                        "More settings", ControlFactory.createLabeledField("Rows in a batch", batchSizeField)));
        ChangeListener<@Nullable Object> controlListener = (_, _, _) -> readControls();
        Stream.of(
                        group.selectedToggleProperty(),
                        deleteScopeComboBox.valueProperty(),
                        maxInvalidRowsField.textProperty(),
                        archiveDirectoryField.textProperty(),
                        batchSizeField.textProperty())
                .forEach(property -> property.addListener(controlListener));
    }

    /// Updates the controls from `settings`, for a table whose key columns are `keyNames`.
    public void showSettings(List<String> keyNames) {
        LoadSettings currentSettings = settings.get();
        updatingControls = true;
        keyColumnNames = keyNames;
        List<List<String>> scopes = new ArrayList<>();
        // Any proper subset of the key can be the parent key. Only the first 4 columns are considered, because longer
        // keys are rare.
        int candidateCount = Math.min(keyColumnNames.size(), 4);
        for (int mask = 1; mask < 1 << candidateCount && Integer.bitCount(mask) < keyColumnNames.size(); mask++) {
            int subsetMask = mask;
            scopes.add(IntStream.range(0, candidateCount)
                    .filter(i -> (subsetMask >> i & 1) == 1)
                    .mapToObj(keyColumnNames::get)
                    .toList());
        }
        scopes.add(List.of());
        deleteScopeComboBox.getItems().setAll(scopes);
        boolean parentKeysValid =
                !currentSettings.parentKeys().isEmpty() && keyColumnNames.containsAll(currentSettings.parentKeys());
        deleteScopeComboBox.setValue(
                parentKeysValid ? currentSettings.parentKeys() : currentSettings.wholeTable() ? List.of() : null);
        requireNonNull(modeButtons.get(currentSettings.mode())).setSelected(true);
        maxInvalidRowsField.setText(String.valueOf(currentSettings.maxInvalidRows()));
        archiveDirectoryField.setText(requireNonNullElse(currentSettings.archiveDirectory(), ""));
        batchSizeField.setText(String.valueOf(currentSettings.batchSize()));
        updatingControls = false;
        readControls();
    }

    private void readControls() {
        if (updatingControls) {
            return;
        }
        MergeMode mode = modeButtons.keySet().stream()
                .filter(candidateMode ->
                        requireNonNull(modeButtons.get(candidateMode)).isSelected())
                .findFirst()
                .orElse(MergeMode.INSERT_UPDATE);
        boolean needsDeleteScope = mode.deletesMissing() && keyColumnNames.size() > 1;
        ControlFactory.setDisplayed(deleteScopeField, needsDeleteScope);
        String maxInvalidRowsText = maxInvalidRowsField.getText().replaceAll("[,\\s]", "");
        String batchSizeText = batchSizeField.getText().replaceAll("[,\\s]", "");
        if (!maxInvalidRowsText.matches("\\d{1,15}") || !batchSizeText.matches("[1-9]\\d{0,8}")) {
            validationError.set(
                    maxInvalidRowsText.matches("\\d{1,15}")
                            ? "The batch size must be a whole number from 1 to 999,999,999, got "
                                    + MessageFormatter.quote(batchSizeField.getText()) + "."
                            : "The number of invalid rows to allow must be a whole number, got "
                                    + MessageFormatter.quote(maxInvalidRowsField.getText()) + ".");
            return;
        }
        List<String> parentKeys = keyColumnNames.size() > 1 ? deleteScopeComboBox.getValue() : null;
        settings.set(new LoadSettings(
                Long.parseLong(maxInvalidRowsText),
                Integer.parseInt(batchSizeText),
                mode,
                requireNonNullElse(parentKeys, List.of()),
                parentKeys != null && parentKeys.isEmpty(),
                archiveDirectoryField.getText().isBlank()
                        ? null
                        : archiveDirectoryField.getText().strip()));
        validationError.set(
                mode.deletesMissing() && keyColumnNames.isEmpty()
                        ? "Deleting missing rows needs a key."
                        : needsDeleteScope && parentKeys == null ? "Choose which rows may be deleted." : "");
    }
}
