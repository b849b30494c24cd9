package landfall.spec;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import landfall.base.LandfallException;

/// One column of a file and the table column that it maps to.
///
/// @param header the column's text in the file's header row; empty if there is none
/// @param width the maximum length of a text value, in UTF-16 code units
/// @param precision the total number of digits of a decimal
/// @param scale the number of fractional digits of a decimal, or of a DateTime's seconds
/// @param load whether the column is loaded into the table
/// @param optional whether a file may omit the column
/// @param nullMarkers the strings that are read as null, in addition to an empty field
/// @param pinned the properties that the user set, which later files cannot change
/// @param reason why the column has its type; it contains no cell value
public record ColumnSpec(
        String header,
        String name,
        ColumnType type,
        int width,
        int precision,
        int scale,
        boolean nullable,
        boolean key,
        boolean load,
        boolean optional,
        ValueFormat format,
        List<String> nullMarkers,
        ColumnRules rules,
        Set<Pin> pinned,
        String description,
        String reason) {
    public static final int MAX_PRECISION = 38;
    /// The maximum precision that always fits in a 64-bit integer.
    public static final int NARROW_PRECISION = 18;

    public static final int MICROSECONDS = 6;
    public static final int NANOSECONDS = 9;
    public static final List<String> STANDARD_NULL_MARKERS = List.of("NULL", "\\N");

    public enum Pin {
        TYPE,
        WIDTH,
        NULLABLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ColumnSpec {
        nullMarkers = List.copyOf(nullMarkers);
        pinned = Set.copyOf(pinned);
        nullable &= !key;
        if (type.isDecimal() && (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision)) {
            throw LandfallException.usage("Column " + name + " needs a precision from 1 to " + MAX_PRECISION
                    + " and a scale from 0 to the precision, got precision " + precision + " and scale " + scale + ".");
        }
        if (type == ColumnType.DATE_TIME && (scale < 0 || scale > NANOSECONDS)) {
            throw LandfallException.usage(
                    "Column " + name + " needs a scale from 0 to " + NANOSECONDS + ", got " + scale + ".");
        }
        if (width < 1) {
            throw LandfallException.usage("Column " + name + " needs a width of at least 1, got " + width + ".");
        }
    }

    /// Returns a nullable column named `header`, with the default size for `type`.
    public static ColumnSpec of(String header, ColumnType type) {
        int scale = type.isDecimal() ? 2 : type == ColumnType.DATE_TIME ? MICROSECONDS : 0;
        return new ColumnSpec(
                header,
                header,
                type,
                100,
                type.isDecimal() ? NARROW_PRECISION : 0,
                scale,
                true,
                false,
                true,
                false,
                ValueFormat.PLAIN,
                STANDARD_NULL_MARKERS,
                ColumnRules.NONE,
                Set.of(),
                "",
                "");
    }

    /// Returns `maxLength` rounded up to a multiple of 100, and at least 100.
    public static int widthFor(int maxLength) {
        return Math.max(1, (maxLength + 99) / 100) * 100;
    }

    public ColumnSpec asKey() {
        return with(draft -> draft.key = true);
    }

    /// Returns a copy modified by `mutator`: `column.with(c -> c.width = 200)`.
    public ColumnSpec with(Consumer<Draft> mutator) {
        Draft draft = new Draft(this);
        mutator.accept(draft);
        return new ColumnSpec(
                draft.header,
                draft.name,
                draft.type,
                draft.width,
                draft.precision,
                draft.scale,
                draft.nullable,
                draft.key,
                draft.load,
                draft.optional,
                draft.format,
                draft.nullMarkers,
                draft.rules,
                draft.pinned,
                draft.description,
                draft.reason);
    }

    public int wholeDigits() {
        return precision - scale;
    }

    /// Returns the size, such as "200" for text or "18,2" for a decimal, or an empty string for other types.
    public String size() {
        return type.isText() ? String.valueOf(width) : type.isDecimal() ? precision + "," + scale : "";
    }

    /// Returns the type with its size, such as "Money(18,2)".
    public String typeAndSize() {
        return size().isEmpty() ? type.toString() : type + "(" + size() + ")";
    }

    /// A mutable copy of a column, passed to the mutator of `with`.
    public static final class Draft {
        public String header;
        public String name;
        public ColumnType type;
        public int width;
        public int precision;
        public int scale;
        public boolean nullable;
        public boolean key;
        public boolean load;
        public boolean optional;
        public ValueFormat format;
        public List<String> nullMarkers;
        public ColumnRules rules;
        public final Set<Pin> pinned;
        public String description;
        public String reason;

        private Draft(ColumnSpec column) {
            header = column.header;
            name = column.name;
            type = column.type;
            width = column.width;
            precision = column.precision;
            scale = column.scale;
            nullable = column.nullable;
            key = column.key;
            load = column.load;
            optional = column.optional;
            format = column.format;
            nullMarkers = column.nullMarkers;
            rules = column.rules;
            pinned = new HashSet<>(column.pinned);
            description = column.description;
            reason = column.reason;
        }

        /// Copies the type, width, precision and scale of `other`.
        public void takeTypeOf(ColumnSpec other) {
            type = other.type;
            width = other.width;
            precision = other.precision;
            scale = other.scale;
        }
    }
}
