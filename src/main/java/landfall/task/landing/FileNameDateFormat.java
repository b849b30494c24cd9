package landfall.task.landing;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.Year;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.spec.DateOrder;

/// One way to write a date in a file name.
///
/// @param pattern has the groups `year`, `month`, `day`, `week` and `quarter` for the fields whose position is
///     fixed, and `first`, `second` and `third` for those that depend on the [DateOrder]
/// @param inconclusive whether a serial number could have the same form
record FileNameDateFormat(Pattern pattern, boolean inconclusive) {
    private static final String YEAR = "(?<year>(?:19|20)\\d\\d)";
    private static final String SEPARATOR = "[-_. ]?";
    private static final String WORD_START = "(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))";
    private static final String MONTH_NAME =
            WORD_START + "(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may"
                    + "|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String QUARTER = WORD_START + "q(?<quarter>[1-4])";
    private static final String WEEK =
            WORD_START + "w(?:k|eek)?" + SEPARATOR + "(?<week>5[0-3]|[1-4]\\d|0?[1-9])(?!\\d)";
    private static final String SHORT_YEAR = "'?(?<year>\\d\\d)(?!\\d|(?:st|nd|rd|th)(?![a-z]))";
    private static final int MIN_INCONCLUSIVE_YEAR = 2010;
    private static final int MAX_FUTURE_YEARS = 5;
    private static final int RECENT_YEARS = 10;

    static final Pattern MONTH_NAME_PATTERN = Pattern.compile(MONTH_NAME, Pattern.CASE_INSENSITIVE);

    /// The formats, grouped from most to least specific. A group applies only if no earlier one matches.
    static final List<List<FileNameDateFormat>> GROUPS = List.of(
            List.of(
                    compile(false, YEAR + "[-_.]?(?<month>[01]\\d)[-_.]?(?<day>[0-3]\\d)"),
                    compile(false, "(?<first>\\d\\d)(?<sep>[-_. ]?)(?<second>\\d\\d)\\k<sep>" + YEAR),
                    compile(false, YEAR + SEPARATOR + MONTH_NAME + SEPARATOR + DAY),
                    compile(false, MONTH_NAME + SEPARATOR + DAY + ",?" + SEPARATOR + YEAR),
                    compile(false, DAY + SEPARATOR + MONTH_NAME + SEPARATOR + YEAR)),
            List.of(
                    compile(false, YEAR + "(?<sep>[-_. ])(?<month>\\d\\d?)\\k<sep>(?<day>\\d\\d?)"),
                    compile(false, "(?<first>\\d\\d?)(?<sep>[-_. ])(?<second>\\d\\d?)\\k<sep>" + YEAR)),
            List.of(
                    compile(false, DAY + SEPARATOR + MONTH_NAME + SEPARATOR + "(?<year>\\d\\d)(?!\\d)"),
                    compile(false, MONTH_NAME + SEPARATOR + DAY + "[-_. ](?<year>\\d\\d)(?!\\d)")),
            List.of(
                    compile(false, YEAR + "-(?<month>\\d\\d)(?!\\d)"),
                    compile(false, YEAR + SEPARATOR + MONTH_NAME),
                    compile(false, MONTH_NAME + SEPARATOR + YEAR),
                    compile(false, YEAR + SEPARATOR + WEEK),
                    compile(false, WEEK + SEPARATOR + YEAR),
                    compile(false, YEAR + SEPARATOR + QUARTER),
                    compile(false, QUARTER + SEPARATOR + YEAR)),
            List.of(
                    compile(true, YEAR + "[_. ]?(?<month>\\d\\d)(?![a-z\\d])"),
                    compile(true, "(?<month>\\d\\d)[-_. ]" + YEAR + "(?!\\d)"),
                    compile(
                            true,
                            "(?<first>\\d\\d?)(?<sep>[-_. ])(?<second>\\d\\d?)\\k<sep>(?<third>\\d\\d)(?![a-z\\d])"),
                    compile(true, "(?<first>\\d\\d)(?<second>\\d\\d)(?<third>\\d\\d)(?![a-z\\d])")),
            List.of(
                    compile(true, MONTH_NAME + SEPARATOR + SHORT_YEAR),
                    compile(true, QUARTER + "[-_. ']" + SHORT_YEAR)));

    private static FileNameDateFormat compile(boolean inconclusive, String regex) {
        return new FileNameDateFormat(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), inconclusive);
    }

    /// Returns the range that `match` denotes in each order that yields a valid date. A format with fixed fields
    /// yields the same range in every order.
    Map<DateOrder, TimeRange> parseRanges(MatchResult match) {
        Map<DateOrder, TimeRange> ranges = new EnumMap<>(DateOrder.class);
        for (DateOrder order : DateOrder.values()) {
            parseRange(match, order).ifPresent(range -> ranges.put(order, range));
        }
        // 240115 is in 2024 rather than 2015.
        int minRecentYear = getCurrentYear() - RECENT_YEARS;
        if (ranges.values().stream().anyMatch(range -> range.start().getYear() >= minRecentYear)) {
            ranges.values().removeIf(range -> range.start().getYear() < minRecentYear);
        }
        return ranges;
    }

    private Optional<TimeRange> parseRange(MatchResult match, DateOrder order) {
        if (hasGroup("week")) {
            // ISO week 1 contains January 4.
            LocalDate monday = LocalDate.of(parseGroup(match, "year"), 1, 4)
                    .with(DayOfWeek.MONDAY)
                    .plusWeeks(parseGroup(match, "week") - 1L);
            return Optional.of(
                    new TimeRange(monday.atStartOfDay(), monday.plusWeeks(1).atStartOfDay()));
        }
        if (hasGroup("quarter")) {
            return createRange(match.group("year"), parseGroup(match, "quarter") * 3 - 2, 1, Period.ofMonths(3));
        }
        if (hasGroup("month")) {
            int month = parseMonth(match.group("month"));
            return hasGroup("day")
                    ? createRange(match.group("year"), month, parseGroup(match, "day"), Period.ofDays(1))
                    : createRange(match.group("year"), month, 1, Period.ofMonths(1));
        }
        String lastField = match.group(hasGroup("third") ? "third" : "year");
        int first = parseGroup(match, "first");
        int second = parseGroup(match, "second");
        return switch (order) {
            case MDY -> createRange(lastField, first, second, Period.ofDays(1));
            case DMY -> createRange(lastField, second, first, Period.ofDays(1));
            case YMD -> createRange(match.group("first"), second, Integer.parseInt(lastField), Period.ofDays(1));
        };
    }

    private Optional<TimeRange> createRange(String yearText, int month, int day, Period length) {
        int year = Integer.parseInt(yearText) + (yearText.length() <= 2 ? 2000 : 0);
        try {
            LocalDate date = LocalDate.of(year, month, day);
            return isPlausibleYear(year)
                    ? Optional.of(
                            new TimeRange(date.atStartOfDay(), date.plus(length).atStartOfDay()))
                    : Optional.empty();
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    /// Unless the format is unmistakable, a distant year means that the digits are something else, such as an ID.
    private boolean isPlausibleYear(int year) {
        if (inconclusive) {
            return year >= MIN_INCONCLUSIVE_YEAR && year <= getCurrentYear() + 1;
        }
        return !hasGroup("first") || year <= getCurrentYear() + MAX_FUTURE_YEARS;
    }

    /// Returns whether this format names a single day, which a time of day may follow.
    boolean hasDay() {
        return hasGroup("day") || hasGroup("first");
    }

    private static int getCurrentYear() {
        return Year.now(ZoneId.systemDefault()).getValue();
    }

    private boolean hasGroup(String groupName) {
        return pattern.namedGroups().containsKey(groupName);
    }

    private static int parseGroup(MatchResult match, String groupName) {
        return Integer.parseInt(match.group(groupName));
    }

    private static int parseMonth(String text) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(Month::getValue)
                .orElseGet(() -> Integer.parseInt(text));
    }
}
