package landfall.value;

import static java.util.Objects.requireNonNullElse;

import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.ValueFormat;
import org.jspecify.annotations.Nullable;

/// The apparent type of a single cell, independent of its column. Used by format detection.
public enum CellPattern {
    EMPTY,
    NUMBER,
    DATE,
    BOOLEAN,
    TEXT;

    public static CellPattern of(@Nullable String cell) {
        CharSpan text = CharSpan.of(requireNonNullElse(cell, "")).trim();
        if (text.isEmpty() || text.isMissingValueToken()) {
            return EMPTY;
        }
        NumberParser numberParser = new NumberParser();
        if (text.isDigits()
                || numberParser.parse(text, DecimalMark.POINT)
                || numberParser.parse(text, DecimalMark.COMMA)) {
            return NUMBER;
        }
        DateParser dateParser = new DateParser(ValueFormat.PLAIN.firstYear());
        if (dateParser.parse(text, DateOrder.MDY) || dateParser.parse(text, DateOrder.DMY)) {
            return DATE;
        }
        return text.parseBoolean() == CharSpan.NOT_BOOLEAN ? TEXT : BOOLEAN;
    }

    public boolean isTyped() {
        return this != EMPTY && this != TEXT;
    }
}
