package landfall.task.landing;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.spec.DateOrder;

/// The timestamp in a file name.
///
/// @param ranges its meaning in each order in which it is valid; never empty
/// @param inconclusive whether a serial number could have the same form
record FileNameTimestamp(Map<DateOrder, TimeRange> ranges, boolean inconclusive) {
    private static final Pattern TIME_PATTERN = Pattern.compile(
            "(?i)[-_.T ]?(?<hour>\\d\\d)[-_.:]?(?<minute>\\d\\d)(?:[-_.:]?(?<second>\\d\\d)\\d{0,6})?(?!\\d)"
                    + "(?:[-_ ]?(?<meridiem>[ap])m(?![a-z]))?");

    /// Matches text whose digits say nothing about the data: the run ID and run time that archiving
    /// appends, a UUID,
    /// or a hash.
    private static final Pattern IDENTIFIER_PATTERN = Pattern.compile(
            "_\\p{XDigit}{10}_\\d{8}_\\d{6}(?!\\d)|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{32,}");

    /// @param end the index after the timestamp's last character
    private record Match(FileNameTimestamp timestamp, int end) {}

    /// Returns the timestamp in `name`, or empty if it has none. Of several, as in a date range, returns the
    /// latest.
    static Optional<FileNameTimestamp> parse(String name) {
        String nameWithoutIdentifiers = IDENTIFIER_PATTERN.matcher(name).replaceAll("#");
        return FileNameDateFormat.GROUPS.stream()
                .flatMap(formats -> findLatest(nameWithoutIdentifiers, formats).stream())
                .findFirst();
    }

    /// Returns the range in `preferredOrder`, or in the first valid order if that one is invalid.
    TimeRange getRange(DateOrder preferredOrder) {
        return ranges.getOrDefault(preferredOrder, ranges.values().iterator().next());
    }

    /// Returns a copy that has only `orders`, or this timestamp if none would remain.
    FileNameTimestamp retainOrders(Set<DateOrder> orders) {
        Map<DateOrder, TimeRange> retainedRanges = new EnumMap<>(ranges);
        retainedRanges.keySet().retainAll(orders);
        return retainedRanges.isEmpty() ? this : new FileNameTimestamp(retainedRanges, inconclusive);
    }

    private static Optional<FileNameTimestamp> findLatest(String name, List<FileNameDateFormat> formats) {
        Optional<FileNameTimestamp> latest = Optional.empty();
        int index = 0;
        while (index < name.length()) {
            Optional<Match> match = matchAt(name, index, formats);
            if (match.isPresent()) {
                FileNameTimestamp timestamp = match.get().timestamp;
                latest = Optional.of(latest.map(timestamp::mergeLatest).orElse(timestamp));
            }
            index = match.isPresent() ? match.get().end : index + 1;
        }
        return latest;
    }

    private FileNameTimestamp mergeLatest(FileNameTimestamp other) {
        Map<DateOrder, TimeRange> latestRanges = new EnumMap<>(retainOrders(other.ranges.keySet()).ranges);
        latestRanges.replaceAll((order, range) ->
                range.start().isBefore(other.getRange(order).start()) ? other.getRange(order) : range);
        return new FileNameTimestamp(latestRanges, inconclusive);
    }

    private static Optional<Match> matchAt(String name, int index, List<FileNameDateFormat> formats) {
        if (index >= name.length() || (isDigitAt(name, index) && isDigitAt(name, index - 1))) {
            return Optional.empty();
        }
        for (FileNameDateFormat format : formats) {
            Matcher date = createMatcher(format.pattern(), name, index);
            Map<DateOrder, TimeRange> ranges = date.lookingAt() ? format.parseRanges(date) : Map.of();
            if (ranges.isEmpty()) {
                continue;
            }
            FileNameTimestamp timestamp = new FileNameTimestamp(ranges, format.inconclusive());
            Matcher time = createMatcher(TIME_PATTERN, name, date.end());
            // The digits after a date are its time, unless they are the second date of a range.
            if (format.hasDay()
                    && time.lookingAt()
                    && (format.inconclusive()
                            || matchAt(name, date.end() + 1, formats).isEmpty())) {
                ranges.replaceAll((_, day) -> applyTime(day, time));
                return Optional.of(new Match(timestamp, time.end()));
            }
            if (!isDigitAt(name, date.end())) {
                return Optional.of(new Match(timestamp, date.end()));
            }
        }
        return Optional.empty();
    }

    private static TimeRange applyTime(TimeRange day, Matcher time) {
        int hour = Integer.parseInt(time.group("hour"));
        if (time.group("meridiem") != null && hour <= 12) {
            hour = hour % 12 + (time.group("meridiem").equalsIgnoreCase("p") ? 12 : 0);
        }
        int minute = Integer.parseInt(time.group("minute"));
        boolean hasSecond = time.group("second") != null;
        int second = hasSecond ? Integer.parseInt(time.group("second")) : 0;
        // The time digits may be a sequence number such as 0075. Clamped to 00:59:59, it still sorts after 0059.
        LocalDateTime start = day.start()
                .with(
                        hour > 23
                                ? LocalTime.of(23, 59, 59)
                                : LocalTime.of(hour, Math.min(59, minute), minute > 59 ? 59 : Math.min(59, second)));
        return new TimeRange(start, start.plus(Duration.ofSeconds(hasSecond ? 1 : 60 - start.getSecond())));
    }

    private static Matcher createMatcher(Pattern pattern, String name, int index) {
        return pattern.matcher(name).region(index, name.length()).useTransparentBounds(true);
    }

    private static boolean isDigitAt(String name, int index) {
        return index >= 0 && index < name.length() && Character.isDigit(name.charAt(index));
    }
}
