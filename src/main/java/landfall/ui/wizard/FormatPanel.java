package landfall.ui.wizard;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.read.TableFile;
import landfall.spec.FileFormat;
import landfall.ui.common.ControlFactory;

/// Controls for the detected format. Each change is recorded as a user override and refreshes the preview.
final class FormatPanel extends ScrollPane {
    private static final String FIXED_WIDTH = "Fixed width";
    private static final String DOUBLED = "Doubled";
    private static final String BACKSLASH = "Backslash";

    private final FileState fileState;
    private final VBox fieldsBox = new VBox(8);
    private final List<Consumer<FileFormat>> controlUpdaters = new ArrayList<>();
    private final Label errorLabel = ControlFactory.addStyleClasses(ControlFactory.createLabel(""), Styles.DANGER);
    private final Button detectButton;
    private boolean updatingControls;

    FormatPanel(FileState fileState) {
        this.fileState = fileState;
        detectButton = ControlFactory.addStyleClasses(
                ControlFactory.createButton(
                        "Detect again",
                        () -> fileState.updateAnswers(answers -> answers.withFormat(FileFormat.DETECT))),
                Styles.SMALL,
                Styles.FLAT);
        fieldsBox
                .getChildren()
                .addAll(
                        ControlFactory.createRow(
                                ControlFactory.createHeading("Format"), ControlFactory.createSpacer(), detectButton),
                        ControlFactory.bindVisibility(
                                errorLabel, errorLabel.textProperty().isNotEmpty()));
        Predicate<FileFormat> isText = format -> format.sheet().isEmpty();
        Predicate<FileFormat> isDelimited = isText.and(format -> !format.isFixedWidth());
        addComboBox(
                "entry",
                "File in the zip",
                false,
                () -> getTableFile().map(TableFile::getEntryNames).orElse(List.of()),
                format -> !format.entry().isEmpty(),
                FileFormat::entry,
                FileFormat.Draft::entry);
        addComboBox(
                "sheet",
                "Sheet",
                false,
                () -> getTableFile().map(TableFile::getSheetNames).orElse(List.of()),
                isText.negate(),
                FileFormat::sheet,
                FileFormat.Draft::sheet);
        addComboBox(
                "separator",
                "Column separator",
                true,
                () -> List.of("Comma", "Semicolon", "Tab", "Pipe", "Space", "None", FIXED_WIDTH),
                isText,
                format -> format.isFixedWidth()
                        ? FIXED_WIDTH
                        : format.columnSeparator().isEmpty() ? "None" : FileFormat.escape(format.columnSeparator()),
                (draft, input) -> {
                    if (input.equals(FIXED_WIDTH)) {
                        draft.columnBreaks(List.of(10));
                    } else {
                        draft.columnSeparator(FileFormat.unescape(input));
                    }
                });
        addNumberField(
                "breaks",
                "Columns end after",
                FileFormat::isFixedWidth,
                format -> format.columnBreaks().stream().map(String::valueOf).collect(joining(", ")),
                (draft, numbers) -> draft.columnBreaks(numbers));
        addCheckBox("header", "First row is a header", _ -> true, FileFormat::hasHeader, FileFormat.Draft::hasHeader);
        addNumberField(
                "skip",
                "Lines above the table",
                _ -> true,
                format -> String.valueOf(format.skipLines()),
                (draft, numbers) -> draft.skipLines(numbers.getFirst()));
        addComboBox(
                "encoding",
                "Encoding",
                true,
                () -> List.of(
                        "UTF-8",
                        "UTF-16LE",
                        "UTF-16BE",
                        "windows-1252",
                        "windows-1250",
                        "windows-1251",
                        "ISO-8859-1",
                        "Shift_JIS",
                        "GB18030"),
                isText,
                FileFormat::encoding,
                FileFormat.Draft::encoding);
        addComboBox(
                "terminator",
                "Row terminator",
                true,
                () -> List.of("Any", "CRLF", "LF", "CR"),
                isText,
                format -> format.rowTerminator().isEmpty() ? "Any" : FileFormat.escape(format.rowTerminator()),
                (draft, input) -> draft.rowTerminator(FileFormat.unescape(input)));
        addCheckBox(
                "qualified",
                "Quotes enclose text",
                isDelimited,
                FileFormat::textQualified,
                FileFormat.Draft::textQualified);
        Predicate<FileFormat> isQuoted = isDelimited.and(FileFormat::textQualified);
        addComboBox(
                "quote",
                "Quote",
                false,
                () -> List.of("\"", "'"),
                isQuoted,
                format -> String.valueOf(format.quote()),
                (draft, input) -> draft.quote(input.charAt(0)));
        addComboBox(
                "escape",
                "A quote inside quotes",
                false,
                () -> List.of(DOUBLED, BACKSLASH),
                isQuoted,
                format -> format.escape() == '\\' ? BACKSLASH : DOUBLED,
                (draft, input) -> draft.escape(
                        input.equals(BACKSLASH) ? '\\' : getEffectiveFormat().quote()));
        setContent(fieldsBox);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setMinWidth(228);
        setPrefWidth(228);
        getStyleClass().add("side-panel");
        fieldsBox.setPadding(new Insets(8, 12, 8, 12));
        fileState.preview.addListener((_, _, _) -> updateControls());
        fileState.previewService.failureProperty().addListener((_, _, _) -> updateControls());
        updateControls();
    }

    /// Returns the detected format with the user's overrides. Falls back to `FileFormat.DETECT` without a preview,
    /// so that the controls stay usable when the file cannot be read: changing one often fixes the error.
    private FileFormat getEffectiveFormat() {
        return getTableFile()
                .map(TableFile::getFormat)
                .orElse(FileFormat.DETECT)
                .overriddenBy(fileState.answers.get().format());
    }

    private Optional<TableFile> getTableFile() {
        return Optional.ofNullable(fileState.preview.get()).map(FilePreview::file);
    }

    private void updateControls() {
        updatingControls = true;
        controlUpdaters.forEach(updater -> updater.accept(getEffectiveFormat()));
        detectButton.setVisible(!fileState.answers.get().format().chosen().isEmpty());
        updatingControls = false;
    }

    private void applyFormatChange(Consumer<FileFormat.Draft> change) {
        if (!updatingControls) {
            try {
                errorLabel.setText("");
                fileState.updateAnswers(answers -> answers.choose(change));
            } catch (LandfallException e) {
                errorLabel.setText(e.getText());
            }
        }
    }

    private void addControl(Node node, Predicate<FileFormat> isApplicable, Consumer<FileFormat> updater) {
        fieldsBox.getChildren().add(node);
        controlUpdaters.add(format -> {
            ControlFactory.setDisplayed(node, isApplicable.test(format));
            updater.accept(format);
        });
    }

    private void addComboBox(
            String id,
            String title,
            boolean editable,
            Supplier<List<String>> items,
            Predicate<FileFormat> isApplicable,
            Function<FileFormat, String> getter,
            BiConsumer<FileFormat.Draft, String> setter) {
        ComboBox<String> box = ControlFactory.assignId(new ComboBox<>(), "format-" + id);
        box.setEditable(editable);
        box.valueProperty().addListener((_, _, input) -> {
            if (input != null && !input.isEmpty() && !input.equals(getter.apply(getEffectiveFormat()))) {
                applyFormatChange(draft -> setter.accept(draft, input));
            }
        });
        addControl(ControlFactory.createLabeledField(title, box), isApplicable, format -> {
            List<String> newItems = isApplicable.test(format) ? items.get() : List.of();
            if (!newItems.equals(box.getItems())) {
                box.getItems().setAll(newItems);
            }
            box.setValue(getter.apply(format));
        });
    }

    private void addCheckBox(
            String id,
            String title,
            Predicate<FileFormat> isApplicable,
            Predicate<FileFormat> getter,
            BiConsumer<FileFormat.Draft, Boolean> setter) {
        CheckBox box = ControlFactory.assignId(new CheckBox(title), "format-" + id);
        box.setOnAction(_ -> applyFormatChange(draft -> setter.accept(draft, box.isSelected())));
        addControl(box, isApplicable, format -> box.setSelected(getter.test(format)));
    }

    private void addNumberField(
            String id,
            String title,
            Predicate<FileFormat> isApplicable,
            Function<FileFormat, String> getter,
            BiConsumer<FileFormat.Draft, List<Integer>> setter) {
        TextField field = ControlFactory.assignId(new TextField(), "format-" + id);
        ControlFactory.setOnCommit(field, text -> {
            if (!text.matches("[\\s,]*(\\d{1,7}[\\s,]+)*\\d{1,7}[\\s,]*")) {
                errorLabel.setText(title + ": expected whole numbers of at most 7 digits, got "
                        + MessageFormatter.quote(text) + ".");
            } else if (!text.equals(getter.apply(getEffectiveFormat()))) {
                applyFormatChange(draft -> setter.accept(
                        draft,
                        Pattern.compile("\\d+")
                                .matcher(text)
                                .results()
                                .map(number -> Integer.parseInt(number.group()))
                                .toList()));
            }
        });
        addControl(
                ControlFactory.createLabeledField(title, field),
                isApplicable,
                format -> field.setText(getter.apply(format)));
    }
}
