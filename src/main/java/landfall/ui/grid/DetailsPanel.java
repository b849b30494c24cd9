package landfall.ui.grid;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.ValueFormat;
import landfall.ui.common.ControlFactory;
import org.jspecify.annotations.Nullable;

/// Edits the advanced settings of one column: description, rules, null markers and the pivot for two-digit years.
final class DetailsPanel extends VBox {
    private final ColumnsModel model;
    private final Label nameLabel = ControlFactory.addStyleClasses(ControlFactory.createLabel(""), "heading");
    private final Label reasonLabel = ControlFactory.createMutedLabel("");
    private final List<Runnable> fieldUpdaters = new ArrayList<>();
    private final List<Runnable> fieldCommitters = new ArrayList<>();
    private int columnIndex = -1;

    DetailsPanel(ColumnsModel model, boolean showReason) {
        super(8);
        this.model = model;
        getChildren().addAll(showReason ? List.of(nameLabel, reasonLabel) : List.of(nameLabel));
        addField(
                "description",
                "Description",
                _ -> true,
                ColumnSpec::description,
                (draft, text) -> draft.description = text);
        addField(
                "allowed",
                "Allowed values (a, b, c)",
                _ -> true,
                column -> String.join(", ", column.rules().allowed()),
                (draft, text) -> draft.rules = new ColumnRules(
                        splitCommaSeparated(text), draft.rules.min(), draft.rules.max(), draft.rules.pattern()));
        addField(
                "min",
                "Least value",
                DetailsPanel::hasRange,
                column -> column.rules().min(),
                (draft, text) -> draft.rules = draft.rules.withRange(emptyToNull(text), draft.rules.max()));
        addField(
                "max",
                "Greatest value",
                DetailsPanel::hasRange,
                column -> column.rules().max(),
                (draft, text) -> draft.rules = draft.rules.withRange(draft.rules.min(), emptyToNull(text)));
        addField(
                "pattern",
                "Pattern (regular expression)",
                _ -> true,
                column -> column.rules().pattern(),
                (draft, text) -> draft.rules = new ColumnRules(
                        draft.rules.allowed(), draft.rules.min(), draft.rules.max(), emptyToNull(text)));
        addField(
                "markers",
                "Values that mean null",
                _ -> true,
                column -> String.join(", ", column.nullMarkers()),
                (draft, text) -> draft.nullMarkers = splitCommaSeparated(text));
        addField(
                "first-year",
                "Two-digit years start at",
                column -> column.type().isTemporal(),
                column -> column.format().firstYear() == ValueFormat.NEVER_FUTURE
                        ? "past"
                        : String.valueOf(column.format().firstYear()),
                (draft, text) -> draft.format = draft.format.withFirstYear(parseFirstYear(text)));
    }

    private static boolean hasRange(ColumnSpec column) {
        return column.type().isNumber() || column.type().isTemporal();
    }

    private static List<String> splitCommaSeparated(String text) {
        return Pattern.compile(",")
                .splitAsStream(text)
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static @Nullable String emptyToNull(String text) {
        return text.isEmpty() ? null : text;
    }

    private static int parseFirstYear(String text) {
        if (!text.matches("past|(1[89]|20)\\d\\d")) {
            throw LandfallException.usage("Invalid start year " + MessageFormatter.quote(text)
                    + ". Enter a year from 1800 to 2099, or \"past\" for dates that are never in the future.");
        }
        return text.equals("past") ? ValueFormat.NEVER_FUTURE : Integer.parseInt(text);
    }

    private void addField(
            String id,
            String title,
            Predicate<ColumnSpec> isApplicable,
            Function<ColumnSpec, @Nullable String> getter,
            BiConsumer<ColumnSpec.Draft, String> setter) {
        TextField field = ControlFactory.assignId(new TextField(), "detail-" + id);
        VBox labelledField = ControlFactory.createLabeledField(title, field);
        Runnable commit = () -> {
            String text = field.getText().strip();
            // The field's user data holds the text last set or committed, so that only user input counts as an edit.
            if (columnIndex >= 0
                    && columnIndex < model.getColumns().size()
                    && !field.getText().equals(field.getUserData())) {
                field.setUserData(field.getText());
                model.editColumns(List.of(columnIndex), draft -> setter.accept(draft, text));
            }
        };
        ControlFactory.setOnCommit(field, _ -> commit.run());
        fieldCommitters.add(commit);
        fieldUpdaters.add(() -> {
            String text = requireNonNullElse(getter.apply(model.getColumn(columnIndex)), "");
            if (!text.equals(field.getText())) {
                field.setText(text);
            }
            field.setUserData(field.getText());
            ControlFactory.setDisplayed(labelledField, isApplicable.test(model.getColumn(columnIndex)));
        });
        getChildren().add(labelledField);
    }

    void showColumn(int newColumnIndex) {
        if (newColumnIndex != columnIndex) {
            fieldCommitters.forEach(Runnable::run);
        }
        columnIndex = newColumnIndex;
        nameLabel.setText(model.getColumn(columnIndex).name());
        reasonLabel.setText(model.getColumn(columnIndex).reason());
        fieldUpdaters.forEach(Runnable::run);
    }
}
