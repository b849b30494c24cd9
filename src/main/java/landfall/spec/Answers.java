package landfall.spec;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The user's explicit choices for a file. They override detection and suppress the corresponding questions.
///
/// @param allText whether every column is loaded as text
/// @param keptFormats whether the spec's date orders and decimal marks apply even if the file contradicts them
/// @param types maps a column to its required type
/// @param mapping maps a file header to the spec or table column that it populates
/// @param absent the spec or table columns that are known to be missing from the file
/// @param rows what to do with rows that may or may not be data
/// @param zeroPadding maps a column to whether the leading zeros that its codes have lost are restored
public record Answers(
        FileFormat format,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark,
        boolean allText,
        boolean keptFormats,
        Map<String, ColumnType> types,
        Map<String, String> mapping,
        Set<String> absent,
        RowAnswers rows,
        Map<String, Boolean> zeroPadding) {
    public static final Answers NONE =
            new Answers(FileFormat.DETECT, null, null, false, false, Map.of(), Map.of(), Set.of());

    public Answers {
        types = Map.copyOf(types);
        mapping = Map.copyOf(mapping);
        absent = Set.copyOf(absent);
        zeroPadding = Map.copyOf(zeroPadding);
    }

    public Answers(
            FileFormat format,
            @Nullable DateOrder dateOrder,
            @Nullable DecimalMark decimalMark,
            boolean allText,
            boolean keptFormats,
            Map<String, ColumnType> types,
            Map<String, String> mapping,
            Set<String> absent) {
        this(format, dateOrder, decimalMark, allText, keptFormats, types, mapping, absent, RowAnswers.NONE, Map.of());
    }

    /// Returns whether any answer affects type inference or value parsing.
    public boolean shapeValues() {
        return dateOrder != null || decimalMark != null || allText || !types.isEmpty();
    }

    public Answers withKeptFormats(boolean keepFormats) {
        return new Answers(
                format, dateOrder, decimalMark, allText, keepFormats, types, mapping, absent, rows, zeroPadding);
    }

    public Answers withType(String column, ColumnType type) {
        Map<String, ColumnType> newTypes = new HashMap<>(types);
        newTypes.put(column, type);
        return new Answers(
                format, dateOrder, decimalMark, allText, keptFormats, newTypes, mapping, absent, rows, zeroPadding);
    }

    public Answers withFormat(FileFormat newFormat) {
        return new Answers(
                newFormat, dateOrder, decimalMark, allText, keptFormats, types, mapping, absent, rows, zeroPadding);
    }

    /// Returns a copy with the format settings that `mutator` sets: `NONE.choose(f ->
    /// f.columnSeparator("|").hasHeader(false))`.
    public Answers choose(Consumer<FileFormat.Draft> mutator) {
        return withFormat(format.choose(mutator));
    }

    public Answers withDateOrder(@Nullable DateOrder order) {
        return new Answers(format, order, decimalMark, allText, keptFormats, types, mapping, absent, rows, zeroPadding);
    }

    public Answers withDecimalMark(@Nullable DecimalMark mark) {
        return new Answers(format, dateOrder, mark, allText, keptFormats, types, mapping, absent, rows, zeroPadding);
    }

    public Answers withAllText(boolean newAllText) {
        return new Answers(
                format, dateOrder, decimalMark, newAllText, keptFormats, types, mapping, absent, rows, zeroPadding);
    }

    public Answers withMapping(String header, String column) {
        Map<String, String> newMapping = new HashMap<>(mapping);
        newMapping.put(header, column);
        return new Answers(
                format, dateOrder, decimalMark, allText, keptFormats, types, newMapping, absent, rows, zeroPadding);
    }

    public Answers withAbsent(String column) {
        Set<String> newAbsent = new HashSet<>(absent);
        newAbsent.add(column);
        return new Answers(
                format, dateOrder, decimalMark, allText, keptFormats, types, mapping, newAbsent, rows, zeroPadding);
    }

    public Answers withRows(RowAnswers newRows) {
        return new Answers(
                format, dateOrder, decimalMark, allText, keptFormats, types, mapping, absent, newRows, zeroPadding);
    }

    public Answers withRowAction(RowAnswers.Subject subject, RowAction action) {
        return withRows(rows.withAction(subject, action));
    }

    public Answers withZeroPadding(String column, boolean pad) {
        Map<String, Boolean> newZeroPadding = new HashMap<>(zeroPadding);
        newZeroPadding.put(column, pad);
        return new Answers(
                format, dateOrder, decimalMark, allText, keptFormats, types, mapping, absent, rows, newZeroPadding);
    }
}
