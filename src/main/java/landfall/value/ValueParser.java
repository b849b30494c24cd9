package landfall.value;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.TextForm;
import landfall.spec.ValueFormat;
import landfall.spec.ZeroPadding;
import org.jspecify.annotations.Nullable;

/// Converts the cells of one column to typed values, or reports why a cell is invalid. An instance stores the last
/// value parsed and is not thread-safe.
public final class ValueParser {
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private final ColumnSpec column;
    private final ColumnType type;
    private final ValueFormat format;
    private final Storage storage;
    private final String[] nullMarkers;
    private final NumberParser numberParser = new NumberParser();
    private final DateParser dateParser;
    private final @Nullable RuleValidator ruleValidator;
    private final int resolutionNanos;

    private boolean isNull;
    private boolean isShortCode;
    private long longValue;
    private @Nullable BigDecimal wideDecimal;
    private byte @Nullable [] utf8;
    private CharSpan text = CharSpan.of("");

    /// The representation of a column's values in a [Batch].
    public enum Storage {
        /// A boolean as 0 or 1, an integer, an unscaled decimal, an epoch day, or epoch microseconds or
        /// nanoseconds.
        LONG,
        STRING,
        /// A decimal whose precision is too large for a `long`.
        BIG_DECIMAL;

        public static Storage of(ColumnSpec column) {
            if (column.type().isText()) {
                return STRING;
            }
            return column.type().isDecimal() && column.precision() > ColumnSpec.NARROW_PRECISION ? BIG_DECIMAL : LONG;
        }
    }

    public ValueParser(ColumnSpec column) {
        this.column = column;
        type = column.type();
        format = column.format();
        storage = Storage.of(column);
        nullMarkers = column.nullMarkers().toArray(new String[0]);
        dateParser = new DateParser(format.firstYear());
        ruleValidator = column.rules().equals(ColumnRules.NONE) ? null : new RuleValidator(column);
        resolutionNanos = column.type() == ColumnType.DATE_TIME
                ? BigInteger.TEN.pow(ColumnSpec.NANOSECONDS - column.scale()).intValue()
                : 1;
    }

    /// Parses `cell`, trimming it in place unless the column type is String. Returns null if the cell is valid, and
    /// otherwise an error message. The message never contains the cell's value.
    public @Nullable String parse(@Nullable CharSpan cell) {
        isNull = true;
        if (cell != null && cell.getKind() == CellKind.UNCALCULATED_FORMULA) {
            return "A formula with no stored result. Recalculate and save the workbook in a spreadsheet program";
        }
        if (cell != null && !isNullMarker(cell)) {
            int untrimmedLength = cell.length();
            CharSpan value = cell.getKind().hasDisplayFormat() && format.readsStoredValues()
                    ? StoredValues.toStoredValue(cell)
                    : cell;
            text = type == ColumnType.STRING ? value : value.trim();
            isNull = (text.isEmpty() && (column.key() || type != ColumnType.STRING))
                    || (text.length() != untrimmedLength && text.equalsAny(nullMarkers));
            if (!isNull) {
                String errorMessage = parseValue();
                return errorMessage != null || ruleValidator == null
                        ? errorMessage
                        : ruleValidator.findViolation(text.toString(), this);
            }
        }
        return column.nullable() ? null : column.key() ? "The key is empty" : "A value is required";
    }

    private boolean isNullMarker(CharSpan cell) {
        return cell.equalsAny(nullMarkers)
                && !(cell.getKind() == CellKind.QUOTED_NULL_MARKER && type == ColumnType.STRING);
    }

    private @Nullable String parseValue() {
        return switch (type) {
            case BOOLEAN -> {
                longValue = text.parseBoolean();
                yield longValue == CharSpan.NOT_BOOLEAN ? "Not true, false, yes, no, 1 or 0" : null;
            }
            case NUMERIC_STRING -> text.isDigits() ? parseText() : "Contains a character that is not a digit";
            case STRING -> parseText();
            case INTEGER -> parseInteger();
            case MONEY, MEASURE -> parseDecimal();
            case DATE, DATE_TIME -> parseDate();
        };
    }

    private @Nullable String parseText() {
        ZeroPadding padding = format.zeroPadding();
        isShortCode = text.length() < padding.length() && text.isDigits();
        if (padding.restored() && isShortCode) {
            text = CharSpan.of("0".repeat(padding.length() - text.length()) + text);
        }
        utf8 = text.toUtf8();
        if (utf8 == null) {
            return "Contains an unpaired UTF-16 surrogate";
        }

        return text.length() > column.width()
                ? "Longer than " + MessageFormatter.formatCount(column.width(), "character")
                : null;
    }

    private boolean parseNumber() {
        DecimalMark decimalMark = format.decimalMark();
        return numberParser.parse(text, requireNonNullElse(decimalMark, DecimalMark.POINT))
                && (decimalMark != null || !numberParser.dependsOnDecimalMark());
    }

    private @Nullable String parseInteger() {
        if (!parseNumber() || !numberParser.fitsInteger()) {
            return "Not an Integer";
        }
        longValue = numberParser.toUnscaledLong(0);
        return null;
    }

    private @Nullable String parseDecimal() {
        if (!parseNumber()) {
            return column.type() == ColumnType.MONEY ? "Not an amount" : "Not a number";
        }
        if (numberParser.getUnit().isEmpty()
                ? format.isPercent() && !numberParser.isZero()
                : !numberParser.getUnit().equals(format.unit())) {
            return format.unit().isEmpty() ? "Has a currency or percent sign" : "Not in " + format.unit();
        }
        if (!numberParser.fitsDecimal(column.precision(), column.scale())) {
            return numberParser.getIntegerDigits() > column.wholeDigits()
                    ? "More than " + MessageFormatter.formatCount(column.wholeDigits(), "digit") + " before the point"
                    : "More than " + MessageFormatter.formatCount(column.scale(), "digit") + " after the point";
        }
        if (storage == Storage.LONG) {
            longValue = numberParser.toUnscaledLong(column.scale());
        } else {
            wideDecimal = numberParser.getValue().setScale(column.scale(), RoundingMode.UNNECESSARY);
        }
        return null;
    }

    private @Nullable String parseDate() {
        DateOrder order = format.dateOrder();
        if (!dateParser.parse(text, requireNonNullElse(order, DateOrder.MDY))
                || (order == null && dateParser.requiresDateOrder())) {
            return "Not a " + column.type() + (order == null ? "" : " with the " + order.label());
        }
        if (type == ColumnType.DATE) {
            longValue = dateParser.getEpochDay();
            return dateParser.isWholeDay() ? null : "Has a time of day";
        }
        if (dateParser.isZoned() != format.zoned()) {
            return format.zoned() ? "Has no offset from UTC" : "Has an offset from UTC";
        }
        if (dateParser.getNano() % resolutionNanos != 0) {
            return "More than " + MessageFormatter.formatCount(column.scale(), "digit")
                    + " in the fraction of a second";
        }
        if (column.scale() > ColumnSpec.MICROSECONDS) {
            longValue = dateParser.getEpochSecond() * NANOS_PER_SECOND + dateParser.getNano();
            return dateParser.fitsNanoseconds() ? null : "Outside the years 1678 to 2261";
        }
        longValue = dateParser.getEpochSecond() * 1_000_000 + dateParser.getNano() / 1000;
        return null;
    }

    public boolean isNull() {
        return isNull;
    }

    /// Returns whether the last value, which must be valid, needs a scan to confirm the column's format: its form
    /// is not one for which the date order or decimal mark was proven, or it may have lost leading zeros.
    ///
    /// @param columnSeparator the column separator of the file
    public boolean needsConfirmation(String columnSeparator) {
        if (isNull) {
            return false;
        }
        if (type.isTemporal()) {
            return dateParser.requiresDateOrder() && !format.appliesTo(dateParser.getForm());
        }
        if (type.isNumber()) {
            return numberParser.dependsOnDecimalMark()
                    && (isUnprovenNumberForm('.', columnSeparator) || isUnprovenNumberForm(',', columnSeparator));
        }
        return isShortCode;
    }

    private boolean isUnprovenNumberForm(char character, String columnSeparator) {
        return text.contains(character) && !format.appliesTo(TextForm.ofNumber(character, columnSeparator));
    }

    public boolean hasTwoDigitYear() {
        return !isNull && dateParser.hasTwoDigitYear();
    }

    public Storage getStorage() {
        return storage;
    }

    /// Returns the last value parsed, if the storage is [Storage#LONG].
    public long getLong() {
        return longValue;
    }

    /// Returns the last value parsed, if the storage is [Storage#STRING].
    byte[] getUtf8() {
        return requireNonNull(utf8);
    }

    /// Returns the last value parsed, if the storage is [Storage#BIG_DECIMAL].
    BigDecimal getWideDecimal() {
        return requireNonNull(wideDecimal);
    }

    /// Returns the last value parsed as a number with the same sort order. Not valid for text types.
    public BigDecimal toBigDecimal() {
        return storage == Storage.LONG
                ? BigDecimal.valueOf(longValue, column.type().isDecimal() ? column.scale() : 0)
                : getWideDecimal();
    }
}
