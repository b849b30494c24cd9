package landfall.value;

import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DecimalMark;
import landfall.spec.ValueFormat;
import org.jspecify.annotations.Nullable;

/// The fast path of [ValueParser]. It accepts a cell that fits its column and is ASCII text, a boolean, or in one of
/// the [CanonicalFormats]. It declines every other cell, and never classifies a cell as null or invalid.
public final class FastPathParser {
    private static final int NONE = 0;
    private static final int NUMBER = 1;
    private static final int TIME = 2;
    private static final int BOOLEAN = 3;
    private static final int TEXT = 4;

    private final int kind;
    private final boolean digitsOnly;
    private final boolean dateOnly;
    private final char decimalMarkChar;
    private final int scale;
    private final int maxIntegerDigits;
    private final int minLength;
    private final int maxLength;
    private final String[] nullMarkers;

    /// A bit mask of the first character of each null marker, modulo 64. Most cells need no string comparison
    /// because their bit is clear.
    private final long nullMarkerMask;

    public FastPathParser(ColumnSpec column) {
        ColumnType type = column.type();
        ValueFormat format = column.format();
        DecimalMark decimalMark = format.decimalMark();
        kind = !column.rules().equals(ColumnRules.NONE)
                ? NONE
                : switch (type) {
                    case STRING, NUMERIC_STRING -> TEXT;
                    case BOOLEAN -> BOOLEAN;
                    case INTEGER -> NUMBER;
                    case MONEY, MEASURE ->
                        ValueParser.Storage.of(column) == ValueParser.Storage.LONG && !format.isPercent()
                                ? NUMBER
                                : NONE;
                    case DATE -> TIME;
                    case DATE_TIME -> format.zoned() || column.scale() > ColumnSpec.MICROSECONDS ? NONE : TIME;
                };
        digitsOnly = type == ColumnType.NUMERIC_STRING;
        dateOnly = type == ColumnType.DATE;
        decimalMarkChar = decimalMark == null ? '0' : decimalMark.mark();
        scale = type.isDecimal() ? column.scale() : 0;
        maxIntegerDigits = type.isDecimal() ? column.wholeDigits() : ColumnSpec.NARROW_PRECISION;
        minLength = format.zeroPadding().length();
        maxLength = column.width();
        nullMarkers = column.nullMarkers().toArray(new String[0]);
        long mask = 0;
        for (String marker : nullMarkers) {
            mask |= marker.isEmpty() ? 0 : 1L << marker.charAt(0);
        }
        nullMarkerMask = mask;
    }

    /// Parses a non-empty cell into the current row of `batch`. Returns false, and writes nothing, if the cell
    /// needs the full [ValueParser].
    public boolean parseInto(char[] text, int from, int to, Batch batch, int columnIndex) {
        if (kind == TEXT) {
            byte[] asciiBytes = toAscii(text, from, to);
            if (asciiBytes != null) {
                batch.setUtf8(columnIndex, asciiBytes);
            }
            return asciiBytes != null;
        }
        long value = parseLong(text, from, to);
        if (value != CanonicalFormats.NO_MATCH) {
            batch.setLong(columnIndex, value);
        }
        return value != CanonicalFormats.NO_MATCH;
    }

    /// Returns the value encoded as by [ValueParser#getLong], or [CanonicalFormats#NO_MATCH] if the cell needs the
    /// full parser.
    public long parseLong(char[] text, int from, int to) {
        if (isNullMarker(text, from, to)) {
            return CanonicalFormats.NO_MATCH;
        }
        if (kind == NUMBER) {
            return CanonicalFormats.parseUnscaled(text, from, to, decimalMarkChar, maxIntegerDigits, scale);
        }
        if (kind == TIME) {
            long epochSecond = CanonicalFormats.parseEpochSecond(text, from, to);
            return epochSecond == CanonicalFormats.NO_MATCH || (dateOnly && to - from != CanonicalFormats.DATE_LENGTH)
                    ? CanonicalFormats.NO_MATCH
                    : dateOnly ? epochSecond / CanonicalFormats.SECONDS_PER_DAY : epochSecond * 1_000_000;
        }
        int booleanValue = kind == BOOLEAN ? new CharSpan(text, from, to).parseBoolean() : CharSpan.NOT_BOOLEAN;
        return booleanValue == CharSpan.NOT_BOOLEAN ? CanonicalFormats.NO_MATCH : booleanValue;
    }

    private byte @Nullable [] toAscii(char[] text, int from, int to) {
        if (to - from > maxLength || to - from < minLength || text[from] <= ' ' || isNullMarker(text, from, to)) {
            return null;
        }
        byte[] bytes = new byte[to - from];
        int minChar = digitsOnly ? '0' : 1;
        int maxChar = digitsOnly ? '9' : 0x7F;
        int outOfRangeBits = 0;
        for (int i = 0; i < bytes.length; i++) {
            char c = text[from + i];
            outOfRangeBits |= (c - minChar) | (maxChar - c);
            bytes[i] = (byte) c;
        }
        return outOfRangeBits < 0 ? null : bytes;
    }

    private boolean isNullMarker(char[] text, int from, int to) {
        return (nullMarkerMask >>> text[from] & 1) != 0 && new CharSpan(text, from, to).equalsAny(nullMarkers);
    }
}
