package landfall.task.landing;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.spec.DateOrder;

/// The evidence about what the digits mean in the names that share a [FileNameParser#getSeriesKey].
final class FileNameSeries {
    private static final Pattern SIX_DIGITS_PATTERN = Pattern.compile("(?<!\\d)\\d{6}(?!\\d)");

    /// If more years have no file, the digits in `Nov25` and `Dec15` are days of the month.
    private static final int MAX_MISSING_YEARS = 2;

    private final Set<DateOrder> validOrders = EnumSet.allOf(DateOrder.class);
    private final NavigableSet<Integer> yearsAfterMonthName = new TreeSet<>();
    private final Map<String, LocalDate> yearFirstDatesByName = new HashMap<>();
    private boolean hasUndatedName;
    private boolean allYearFirst = true;

    void addUndatedName() {
        hasUndatedName = true;
    }

    void addDatedName(String name, FileNameTimestamp timestamp) {
        validOrders.retainAll(timestamp.ranges().keySet());
        if (!timestamp.inconclusive()) {
            return;
        }
        String baseName = FileNameParser.getBaseName(name);
        parseYearFirstDate(baseName)
                .ifPresentOrElse(date -> yearFirstDatesByName.put(name, date), () -> allYearFirst = false);
        if (FileNameDateFormat.MONTH_NAME_PATTERN.matcher(baseName).find()) {
            yearsAfterMonthName.add(timestamp.getRange(DateOrder.MDY).start().getYear());
        }
    }

    /// Returns the orders in which every dated name is valid.
    Set<DateOrder> getValidOrders() {
        return validOrders;
    }

    /// Returns whether the inconclusive timestamps of this series are serial numbers or days without a year.
    boolean hasNonDateDigits() {
        return hasUndatedName || (allYearFirst && validOrders.isEmpty()) || countMissingYears() > MAX_MISSING_YEARS;
    }

    /// Returns whether every name has six digits that are valid as `yyMMdd`, and those of `name` are greater than
    /// those of `otherName`. Returns false if either name belongs to another series.
    boolean hasGreaterSerialNumber(String name, String otherName) {
        LocalDate date = yearFirstDatesByName.get(name);
        LocalDate otherDate = yearFirstDatesByName.get(otherName);
        return allYearFirst && date != null && otherDate != null && date.isAfter(otherDate);
    }

    private int countMissingYears() {
        return yearsAfterMonthName.isEmpty()
                ? 0
                : yearsAfterMonthName.last() - yearsAfterMonthName.first() + 1 - yearsAfterMonthName.size();
    }

    private static Optional<LocalDate> parseYearFirstDate(String name) {
        Matcher digits = SIX_DIGITS_PATTERN.matcher(name);
        try {
            return digits.find()
                    ? Optional.of(LocalDate.parse("20" + digits.group(), DateTimeFormatter.BASIC_ISO_DATE))
                    : Optional.empty();
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }
}
