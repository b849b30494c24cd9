package landfall.value;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/// Parses the formats in which programs write values: `-12.50`, `2024-01-31` and `2024-01-31 09:30:00`. Nearly every
/// cell of a large file has one of these formats, and positional parsing is several times faster than the general
/// parsers. Any other text is left to [NumberParser] and [DateParser].
public final class CanonicalFormats {
    /// Sentinel returned for text that is not in a canonical format.
    public static final long NO_MATCH = Long.MIN_VALUE;

    public static final int DATE_LENGTH = 10;
    public static final int SECONDS_PER_DAY = 86_400;

    private static final int DATE_TIME_LENGTH = 19;
    private static final int MIN_YEAR = 1900;
    private static final int MAX_YEAR = 2199;

    /// The epoch day on which each month from `MIN_YEAR` to `MAX_YEAR` starts, plus one entry for the following
    /// month.
    private static final int[] MONTH_START_EPOCH_DAYS = new int[(MAX_YEAR - MIN_YEAR + 1) * 12 + 1];

    static {
        MONTH_START_EPOCH_DAYS[0] = (int) LocalDate.of(MIN_YEAR, 1, 1).toEpochDay();
        for (int i = 1; i < MONTH_START_EPOCH_DAYS.length; i++) {
            MONTH_START_EPOCH_DAYS[i] = MONTH_START_EPOCH_DAYS[i - 1]
                    + Month.of((i - 1) % 12 + 1).length(Year.isLeap(MIN_YEAR + (i - 1) / 12));
        }
    }

    private CanonicalFormats() {}

    /// Returns the number multiplied by 10 to the power of `scale`. Returns `NO_MATCH` if the text is not
    /// canonical, or has more than `maxIntegerDigits` integer digits or more than `scale` fraction digits. The sum
    /// of those two limits must not exceed 18.
    static long parseUnscaled(char[] text, int from, int to, char decimalMark, int maxIntegerDigits, int scale) {
        int digitsStart = text[from] == '-' ? from + 1 : from;
        int markOffset = to;
        long value = 0;
        for (int offset = digitsStart; offset < to; offset++) {
            char c = text[offset];
            if (CharSpan.isDigit(c)) {
                value = value * 10 + (c - '0');
            } else if (c == decimalMark && markOffset == to && offset + 1 < to) {
                markOffset = offset;
            } else {
                return NO_MATCH;
            }
        }
        int integerDigits = markOffset - digitsStart;
        int paddingDigits = markOffset == to ? scale : scale - (to - markOffset - 1);
        if (integerDigits < 1
                || integerDigits > maxIntegerDigits
                || paddingDigits < 0
                || (integerDigits > 1 && text[digitsStart] == '0')) {
            return NO_MATCH;
        }
        return (digitsStart == from ? value : -value) * NumberParser.POWERS_OF_TEN[paddingDigits];
    }

    /// Returns the epoch second of an ISO date, with or without an `HH:mm:ss` time, in the years 1900 to 2199.
    /// Returns `NO_MATCH` for any other text.
    public static long parseEpochSecond(char[] text, int from, int to) {
        int length = to - from;
        if ((length != DATE_LENGTH && length != DATE_TIME_LENGTH) || text[from + 4] != '-' || text[from + 7] != '-') {
            return NO_MATCH;
        }
        int year = parseTwoDigits(text, from) * 100 + parseTwoDigits(text, from + 2);
        int month = parseTwoDigits(text, from + 5);
        if (year < MIN_YEAR || year > MAX_YEAR || month < 1 || month > 12) {
            return NO_MATCH;
        }
        int monthIndex = (year - MIN_YEAR) * 12 + month - 1;
        int epochDay = MONTH_START_EPOCH_DAYS[monthIndex] + parseTwoDigits(text, from + 8) - 1;
        if (epochDay < MONTH_START_EPOCH_DAYS[monthIndex] || epochDay >= MONTH_START_EPOCH_DAYS[monthIndex + 1]) {
            return NO_MATCH;
        }
        int second = length == DATE_LENGTH ? 0 : parseSecondOfDay(text, from + DATE_LENGTH);
        return second < 0 ? NO_MATCH : (long) epochDay * SECONDS_PER_DAY + second;
    }

    private static int parseSecondOfDay(char[] text, int separatorOffset) {
        int hour = parseTwoDigits(text, separatorOffset + 1);
        int minute = parseTwoDigits(text, separatorOffset + 4);
        int second = parseTwoDigits(text, separatorOffset + 7);
        boolean hasSeparators = (text[separatorOffset] == ' ' || text[separatorOffset] == 'T')
                && text[separatorOffset + 3] == ':'
                && text[separatorOffset + 6] == ':';
        return hasSeparators && hour < 24 && minute < 60 && second < 60 ? hour * 3600 + minute * 60 + second : -1;
    }

    /// Returns the two-digit number at `offset`. If either character is not a digit, returns 10,000, which is out
    /// of range for every date and time field.
    private static int parseTwoDigits(char[] text, int offset) {
        return CharSpan.isDigit(text[offset]) && CharSpan.isDigit(text[offset + 1])
                ? (text[offset] - '0') * 10 + text[offset + 1] - '0'
                : 10_000;
    }
}
