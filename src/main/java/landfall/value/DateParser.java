package landfall.value;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import landfall.spec.DateOrder;
import landfall.spec.TextForm;
import landfall.spec.ValueFormat;

/// A strict parser for a date with an optional time. It uses no exceptions or regular expressions. An instance stores
/// the last value parsed and is not thread-safe.
public final class DateParser {
    private static final List<String> MONTHS =
            Stream.of(Month.values()).map(Month::name).toList();
    private static final List<String> WEEKDAYS =
            Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList();

    private static final int MIN_LENGTH = 6;
    private static final int MAX_LENGTH = 64;
    private static final long SECONDS_PER_DAY = CanonicalFormats.SECONDS_PER_DAY;

    private final int firstYear;

    private final TextCursor cursor = new TextCursor();
    private final TimeParser timeParser = new TimeParser(cursor);

    private long currentEpochDay;
    private long epochDay;
    private boolean requiresDateOrder;
    private boolean dayEqualsMonth;
    private TextForm form = TextForm.SLASH_DATE;
    private boolean compact;
    private boolean twoDigitYear;

    /// @param firstYear the first year of the 100-year range for two-digit years, or [ValueFormat#NEVER_FUTURE]
    public DateParser(int firstYear) {
        this.firstYear = firstYear;
    }

    /// Returns false if no text with `digitCount` digits and `nonDigitCount` other characters is a date. The
    /// shortest dates have the forms `20240131` and `1/2/24`.
    public static boolean couldBeDate(int digitCount, int nonDigitCount) {
        return nonDigitCount > 1 ? digitCount > 2 : digitCount == 8 || digitCount >= 12;
    }

    public boolean parse(String trimmedText, DateOrder order) {
        return parse(CharSpan.of(trimmedText), order);
    }

    /// Parses `trimmedText` and returns whether it is a valid date. `order` applies only if the text does not
    /// determine the field order.
    public boolean parse(CharSpan trimmedText, DateOrder order) {
        cursor.reset(trimmedText);
        timeParser.clear();
        requiresDateOrder = compact = twoDigitYear = false;
        int length = trimmedText.length();

        return length >= MIN_LENGTH
                && length <= MAX_LENGTH
                && parseDate(order)
                && (cursor.isAtEnd() || timeParser.parse(compact));
    }

    private boolean parseDate(DateOrder order) {
        if (!CharSpan.isDigit(cursor.peek())) {
            if (cursor.consumeName(WEEKDAYS) > 0) {
                cursor.skipSeparators();
            }
            if (!CharSpan.isDigit(cursor.peek())) {
                return parseMonthNameFirst();
            }
        }
        int firstField = cursor.consumeNumber(8);
        int firstDigitCount = cursor.getDigitCount();
        if (firstDigitCount == 8) {
            compact = true;
            return isPlausibleYear(firstField / 10_000)
                    && setDate(firstField / 10_000, firstField / 100 % 100, firstField % 100);
        }
        char separator = cursor.peek();
        if ((separator == '-' || separator == '/' || separator == '.') && cursor.isBeforeDigit()) {
            cursor.consume(separator);
            return parseNumericDate(firstField, firstDigitCount, separator, order);
        }
        cursor.skipOrdinalSuffix();
        cursor.skipSeparators();
        int month = cursor.consumeName(MONTHS);
        cursor.skipSeparators();
        return firstDigitCount == 4
                ? setDate(firstField, month, cursor.consumeNumber(2))
                : firstDigitCount <= 2 && parseYear(month, firstField);
    }

    private boolean parseNumericDate(int firstField, int firstDigitCount, char separator, DateOrder order) {
        int secondField = cursor.consumeNumber(2);
        int secondDigitCount = cursor.getDigitCount();
        if (!cursor.consume(separator)) {
            return false;
        }
        if (firstDigitCount == 4) {
            int day = cursor.consumeNumber(2);
            return (isPlausibleYear(firstField) || secondDigitCount + cursor.getDigitCount() == 4)
                    && setDate(firstField, secondField, day);
        }
        int thirdField = cursor.consumeNumber(4);
        if (firstDigitCount > 2) {
            return false;
        }
        requiresDateOrder = true;
        dayEqualsMonth = firstField == secondField;
        form = switch (separator) {
            case '/' -> TextForm.SLASH_DATE;
            case '.' -> TextForm.DOT_DATE;
            default -> cursor.getDigitCount() == 4 ? TextForm.DASH_DATE : TextForm.SHORT_DASH_DATE;
        };
        int month = order == DateOrder.MDY ? firstField : secondField;
        int day = order == DateOrder.MDY ? secondField : firstField;
        if (cursor.getDigitCount() == 4) {
            return order != DateOrder.YMD && setDate(thirdField, month, day);
        }
        // Without zero padding, 1.2.10 is more likely a version number and 1-2-10 an identifier than a date.
        boolean zeroPadded = firstDigitCount + secondDigitCount == 4;
        if (cursor.getDigitCount() != 2 || (!zeroPadded && (separator != '/' || order == DateOrder.YMD))) {
            return false;
        }
        return order == DateOrder.YMD
                ? setDateWithTwoDigitYear(firstField, secondField, thirdField)
                : setDateWithTwoDigitYear(thirdField, month, day);
    }

    private boolean parseMonthNameFirst() {
        int month = cursor.consumeName(MONTHS);
        if (month == 0) {
            return false;
        }
        cursor.skipSeparators();
        int day = cursor.consumeNumber(2);
        cursor.skipOrdinalSuffix();
        return cursor.skipSeparators() && parseYear(month, day);
    }

    private boolean parseYear(int month, int day) {
        int year = cursor.consumeNumber(4);
        return cursor.getDigitCount() == 4
                ? setDate(year, month, day)
                : cursor.getDigitCount() == 2 && setDateWithTwoDigitYear(year, month, day);
    }

    private boolean setDateWithTwoDigitYear(int shortYear, int month, int day) {
        twoDigitYear = true;
        if (firstYear != ValueFormat.NEVER_FUTURE) {
            return setDate(firstYear + Math.floorMod(shortYear - firstYear, 100), month, day);
        }
        return (setDate(2000 + shortYear, month, day) && epochDay <= getCurrentEpochDay())
                || setDate(1900 + shortYear, month, day);
    }

    /// Returns the current date as an epoch day. Computed lazily because the time zone rules are slow to load.
    private long getCurrentEpochDay() {
        if (currentEpochDay == 0) {
            currentEpochDay = LocalDate.now(ZoneId.systemDefault()).toEpochDay();
        }
        return currentEpochDay;
    }

    private static boolean isPlausibleYear(int year) {
        return (year >= 1800 && year <= 2200) || year == 9999;
    }

    private boolean setDate(int year, int month, int day) {
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return false;
        }
        epochDay = LocalDate.of(year, month, day).toEpochDay();
        return true;
    }

    public long getEpochDay() {
        return epochDay;
    }

    /// Returns the epoch second of the instant if the text has a UTC offset, and otherwise of the local time
    /// interpreted as UTC.
    public long getEpochSecond() {
        return epochDay * SECONDS_PER_DAY + timeParser.secondOfDay;
    }

    public int getNano() {
        return timeParser.nano;
    }

    public boolean hasTime() {
        return timeParser.present;
    }

    /// Returns whether the value is midnight with no UTC offset, so that a Date column stores it without loss.
    public boolean isWholeDay() {
        return timeParser.secondOfDay == 0 && timeParser.nano == 0 && !timeParser.zoned;
    }

    /// Returns whether the value in epoch nanoseconds fits in a `long`, which is true for the years 1678 to 2261.
    public boolean fitsNanoseconds() {
        return Math.abs(getEpochSecond()) < Long.MAX_VALUE / 1_000_000_000L - SECONDS_PER_DAY;
    }

    public boolean isZoned() {
        return timeParser.zoned;
    }

    /// Returns whether the text does not determine the order of day and month, so that the `order` argument was
    /// used.
    public boolean requiresDateOrder() {
        return requiresDateOrder;
    }

    /// Returns whether swapping day and month would change the value. False for `01/01/2024`.
    public boolean isOrderSensitive() {
        return requiresDateOrder && !dayEqualsMonth;
    }

    /// Returns the form of the text, whether or not it is a valid date. Defined only if [#requiresDateOrder].
    public TextForm getForm() {
        return form;
    }

    /// Returns whether the date has no separators, as in `20240131`.
    public boolean isCompact() {
        return compact;
    }

    public boolean hasTwoDigitYear() {
        return twoDigitYear;
    }
}
