package landfall.value;

import landfall.spec.ColumnSpec;

/// Parses the time that follows a date, including a fraction of a second and a UTC offset. Stores the last value
/// parsed.
final class TimeParser {
    private final TextCursor cursor;

    boolean present;
    boolean zoned;
    /// Converted to UTC if the text has an offset, so it can be negative or exceed one day.
    int secondOfDay;

    int nano;

    TimeParser(TextCursor cursor) {
        this.cursor = cursor;
    }

    void clear() {
        secondOfDay = nano = 0;
        present = zoned = false;
    }

    /// Parses the remaining text and returns whether it is a valid time.
    ///
    /// @param compact whether the date has the form `20240131`, in which case the time needs no separator or colons
    boolean parse(boolean compact) {
        int start = cursor.getPosition();
        if (!cursor.consume('T') && !cursor.consume(':')) {
            cursor.consume(',');
            cursor.skipSpaces();
        }
        if (cursor.getPosition() == start && !compact) {
            return false;
        }
        int hour = cursor.consumeNumber(2);
        boolean hasColons = cursor.getDigitCount() > 0 && cursor.consume(':');
        if (!hasColons && !(compact && cursor.getDigitCount() == 2)) {
            return false;
        }
        int minute = cursor.consumeNumber(2);
        if (cursor.getDigitCount() != 2) {
            return false;
        }
        int second = 0;
        if (hasColons ? cursor.consume(':') : CharSpan.isDigit(cursor.peek())) {
            second = cursor.consumeNumber(2);
            if (cursor.getDigitCount() != 2 || !parseFraction()) {
                return false;
            }
        }
        cursor.skipSpaces();
        boolean hasSuffix = !cursor.isAtEnd();
        boolean isPm = hasSuffix && (cursor.consume("PM") || cursor.consume("P.M."));
        if (isPm || (hasSuffix && (cursor.consume("AM") || cursor.consume("A.M.")))) {
            if (hour < 1 || hour > 12) {
                return false;
            }
            hour = hour % 12 + (isPm ? 12 : 0);
            cursor.skipSpaces();
        }
        present = true;
        secondOfDay = hour * 3600 + minute * 60 + second;
        return hour < 24 && minute < 60 && second < 60 && (cursor.isAtEnd() || parseUtcOffset());
    }

    private boolean parseFraction() {
        if (!cursor.consume('.') && !cursor.consume(',')) {
            return true;
        }
        nano = cursor.consumeNumber(ColumnSpec.NANOSECONDS);
        for (int i = cursor.getDigitCount(); i < ColumnSpec.NANOSECONDS; i++) {
            nano *= 10;
        }
        cursor.skipAll('0');
        return cursor.getDigitCount() > 0;
    }

    private boolean parseUtcOffset() {
        zoned = true;
        if ((cursor.consume('Z') || cursor.consume("UTC") || cursor.consume("GMT")) && cursor.isAtEnd()) {
            return true;
        }
        int sign = cursor.consume('+') ? 1 : cursor.consume('-') ? -1 : 0;
        int hours = cursor.consumeNumber(2);
        if (sign == 0 || cursor.getDigitCount() != 2) {
            return false;
        }
        int minutes = 0;
        if (!cursor.isAtEnd()) {
            cursor.consume(':');
            minutes = cursor.consumeNumber(2);
        }
        secondOfDay -= sign * (hours * 3600 + minutes * 60);
        return cursor.getDigitCount() == 2 && hours <= 18 && minutes < 60 && cursor.isAtEnd();
    }
}
