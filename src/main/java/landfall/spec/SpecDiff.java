package landfall.spec;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;

/// Computes the differences between two specs as human-readable changes.
public final class SpecDiff {
    /// One difference between two specs.
    ///
    /// @param risk a warning about the effect of the change, or empty if there is none
    public record Change(String subject, String before, String after, String risk) {
        public boolean isRisky() {
            return !risk.isEmpty();
        }

        /// Describes the change, such as "Charge: Integer to Money".
        public String describe() {
            if (before.isEmpty() || after.isEmpty()) {
                return subject + (before.isEmpty() ? ": added, " + after : ": removed, was " + before);
            }
            return subject + ": " + before + " to " + after;
        }
    }

    private final List<Change> changes = new ArrayList<>();

    private SpecDiff() {}

    public static List<Change> compareSpecs(DataFileSpec before, DataFileSpec after) {
        SpecDiff diff = new SpecDiff();
        diff.addIfChanged("Source table", before.sourceTable(), after.sourceTable(), "Rows go to another table");
        diff.addIfChanged(
                "Key", formatKey(before.keyNames()), formatKey(after.keyNames()), "Rows are matched differently");
        if (before.keyNames().equals(after.keyNames())) {
            diff.addIfChanged("Key", formatKeyStatus(before), formatKeyStatus(after), "");
        }
        diff.addColumnListChanges(before, after);
        diff.addSettingsChanges(before.settings(), after.settings());
        for (FileFormat.Setting setting : FileFormat.Setting.values()) {
            diff.addIfChanged(
                    "File " + setting,
                    formatSetting(before.format(), setting),
                    formatSetting(after.format(), setting),
                    "");
        }
        return diff.changes;
    }

    /// Returns only the column changes from `before` to `after`.
    public static List<Change> compareColumns(DataFileSpec before, DataFileSpec after) {
        SpecDiff diff = new SpecDiff();
        diff.addColumnListChanges(before, after);
        return diff.changes;
    }

    private void addColumnListChanges(DataFileSpec before, DataFileSpec after) {
        Map<String, ColumnSpec> unmatchedColumns = new LinkedHashMap<>();
        before.columns().forEach(column -> unmatchedColumns.put(column.name().toLowerCase(Locale.ROOT), column));
        for (ColumnSpec column : after.columns()) {
            ColumnSpec oldColumn = unmatchedColumns.remove(column.name().toLowerCase(Locale.ROOT));
            if (oldColumn == null) {
                addIfChanged(column.name(), "", column.typeAndSize(), "");
            } else {
                addColumnChanges(oldColumn, column);
            }
        }
        unmatchedColumns
                .values()
                .forEach(oldColumn ->
                        addIfChanged(oldColumn.name(), oldColumn.typeAndSize(), "", "The column is no longer filled"));
    }

    private void addColumnChanges(ColumnSpec oldColumn, ColumnSpec newColumn) {
        String name = newColumn.name();
        if (oldColumn.type() != newColumn.type()) {
            addIfChanged(
                    name,
                    oldColumn.type().toString(),
                    newColumn.type().toString(),
                    oldColumn.type().fitsIn(newColumn.type()) ? "" : "Narrower: values may not fit");
        } else {
            boolean narrower = newColumn.type().isText()
                    ? newColumn.width() < oldColumn.width()
                    : newColumn.scale() < oldColumn.scale() || newColumn.wholeDigits() < oldColumn.wholeDigits();
            addIfChanged(
                    name,
                    formatSizedType(oldColumn),
                    formatSizedType(newColumn),
                    narrower ? "Narrower: values may not fit" : "");
        }
        addIfChanged(
                name,
                formatNullability(oldColumn),
                formatNullability(newColumn),
                newColumn.nullable() ? "" : "Narrower: empty values become invalid");
        addIfChanged(
                name,
                oldColumn.load() ? "loaded" : "skipped",
                newColumn.load() ? "loaded" : "skipped",
                newColumn.load() ? "" : "The column is no longer filled");
        addIfChanged(
                name,
                oldColumn.optional() ? "may be absent" : "must be present",
                newColumn.optional() ? "may be absent" : "must be present",
                "");
        addIfChanged(
                name + " header",
                MessageFormatter.quote(oldColumn.header()),
                MessageFormatter.quote(newColumn.header()),
                "");
        addIfChanged(name + " format", describeValueFormat(oldColumn), describeValueFormat(newColumn), "");
        if (oldColumn.format().describe().equals(newColumn.format().describe())) {
            addIfChanged(name + " proven forms", formatProvenForms(oldColumn), formatProvenForms(newColumn), "");
        }
        addIfChanged(name + " minimum length", formatZeroPadding(oldColumn), formatZeroPadding(newColumn), "");
        addIfChanged(
                name + " workbook cells",
                oldColumn.format().readsStoredValues() ? "as stored" : "as displayed",
                newColumn.format().readsStoredValues() ? "as stored" : "as displayed",
                "Percentages change scale");
        addIfChanged(
                name + " null markers",
                String.join(" ", oldColumn.nullMarkers()),
                String.join(" ", newColumn.nullMarkers()),
                "");
        addIfChanged(
                name + " rules",
                oldColumn.rules().describe(),
                newColumn.rules().describe(),
                newColumn.rules().equals(ColumnRules.NONE) ? "" : "Narrower: values may break the rule");
        addIfChanged(name + " description", oldColumn.description(), newColumn.description(), "");
        addIfChanged(name + " fixed settings", formatPins(oldColumn), formatPins(newColumn), "");
    }

    private void addSettingsChanges(LoadSettings oldSettings, LoadSettings newSettings) {
        addIfChanged(
                "Mode",
                oldSettings.mode().toString(),
                newSettings.mode().toString(),
                newSettings.mode().deletes() ? "Rows can be deleted" : "");
        addIfChanged(
                "Parent keys",
                formatDeleteScope(oldSettings),
                formatDeleteScope(newSettings),
                newSettings.mode().deletes() ? "Other rows can be deleted" : "");
        addIfChanged(
                "Invalid rows allowed",
                MessageFormatter.formatNumber(oldSettings.maxInvalidRows()),
                MessageFormatter.formatNumber(newSettings.maxInvalidRows()),
                "");
        addIfChanged(
                "Batch size",
                MessageFormatter.formatNumber(oldSettings.batchSize()),
                MessageFormatter.formatNumber(newSettings.batchSize()),
                "");
        addIfChanged(
                "Archive folder",
                requireNonNullElse(oldSettings.archiveDirectory(), ""),
                requireNonNullElse(newSettings.archiveDirectory(), ""),
                "");
    }

    private void addIfChanged(String subject, String before, String after, String risk) {
        if (!before.equals(after)) {
            changes.add(new Change(subject, before, after, risk));
        }
    }

    private static String formatSizedType(ColumnSpec column) {
        return column.type() == ColumnType.DATE_TIME
                ? column.type() + "(" + column.scale() + ")"
                : column.typeAndSize();
    }

    private static String describeValueFormat(ColumnSpec column) {
        int firstYear = column.format().firstYear();
        String yearWindow = firstYear == ValueFormat.PLAIN.firstYear()
                ? ""
                : firstYear == ValueFormat.NEVER_FUTURE ? "years in the past" : "years from " + firstYear;
        return Stream.of(column.format().describe(), yearWindow)
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private static String formatProvenForms(ColumnSpec column) {
        Set<TextForm> forms = column.format().provenForms();
        return forms == null
                ? "any"
                : forms.stream().sorted().map(TextForm::toString).collect(joining(", "));
    }

    private static String formatZeroPadding(ColumnSpec column) {
        ZeroPadding padding = column.format().zeroPadding();
        return padding.length() == 0
                ? ""
                : MessageFormatter.formatCount(padding.length(), "digit")
                        + (padding.restored() ? ", padded with zeros" : "");
    }

    private static String formatPins(ColumnSpec column) {
        return MessageFormatter.formatList(
                column.pinned().stream().sorted().map(Object::toString).toList());
    }

    private static String formatSetting(FileFormat format, FileFormat.Setting setting) {
        Object value = format.get(setting);
        String text = value.toString().isEmpty()
                ? "none"
                : value instanceof String stringValue ? FileFormat.escape(stringValue) : value.toString();
        return format.isChosen(setting) ? text + " (set)" : text;
    }

    private static String formatDeleteScope(LoadSettings settings) {
        return settings.wholeTable() ? "the whole table" : String.join(", ", settings.parentKeys());
    }

    private static String formatKey(List<String> names) {
        return names.isEmpty() ? "none" : String.join(" + ", names);
    }

    private static String formatKeyStatus(DataFileSpec spec) {
        return spec.keyConfirmed() ? "confirmed" : "suggested";
    }

    private static String formatNullability(ColumnSpec column) {
        return column.nullable() ? "nullable" : "required";
    }
}
