package landfall.task.landing;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.Remedy;
import landfall.catalog.Run;
import landfall.spec.DateOrder;
import landfall.storage.StorageDirectory.FileEntry;
import org.jspecify.annotations.Nullable;

/// Determines the time and the order of files. Names that differ only in their digits form a series and share one
/// [DateOrder], so `claims_01152024` proves that `claims_02012024` is month first.
public final class FileTimeResolver {
    /// How the time of one file relates to that of another.
    public enum RelativeAge {
        OLDER,
        /// Older in one valid [DateOrder], but not in another.
        POSSIBLY_OLDER,
        NOT_OLDER
    }

    private final @Nullable DateOrder configuredOrder;
    private final int dayOffset;
    private final ZoneId zone = ZoneId.systemDefault();
    private final Map<String, Optional<FileNameTimestamp>> timestampsByName = new HashMap<>();
    private final Map<String, FileNameSeries> seriesByKey = new HashMap<>();

    /// @param configuredOrder the order of the dates in names, or null to infer it
    /// @param dayOffset the number of days to add to each file's time
    public FileTimeResolver(@Nullable DateOrder configuredOrder, int dayOffset) {
        this.configuredOrder = configuredOrder;
        this.dayOffset = dayOffset;
    }

    /// Adds `name` to the evidence about its series.
    public void addName(String name) {
        if (timestampsByName.containsKey(name)) {
            return;
        }
        Optional<FileNameTimestamp> timestamp = FileNameTimestamp.parse(FileNameParser.getBaseName(name));
        timestampsByName.put(name, timestamp);
        FileNameSeries series = getSeries(name);
        timestamp.ifPresentOrElse(parsed -> series.addDatedName(name, parsed), series::addUndatedName);
    }

    private FileNameSeries getSeries(String name) {
        return seriesByKey.computeIfAbsent(FileNameParser.getSeriesKey(name), _ -> new FileNameSeries());
    }

    private Optional<FileNameTimestamp> findTimestamp(String name) {
        addName(name);
        FileNameSeries series = getSeries(name);
        return timestampsByName
                .getOrDefault(name, Optional.empty())
                .filter(timestamp -> !timestamp.inconclusive() || !series.hasNonDateDigits())
                .map(timestamp -> timestamp
                        .retainOrders(configuredOrder == null ? Set.of() : Set.of(configuredOrder))
                        .retainOrders(series.getValidOrders()));
    }

    /// Returns the start of the timestamp in `name`, or empty if it has none.
    public Optional<LocalDateTime> findNameTime(String name) {
        return findTimestamp(name)
                .map(timestamp -> timestamp.getRange(DateOrder.MDY).start());
    }

    /// Returns the timestamp in the name, interpreted in the system time zone, or else the modification time. Adds
    /// `dayOffset` days to either.
    public Instant getFileTime(FileEntry entry) {
        return getFileTime(entry, DateOrder.MDY);
    }

    private Instant getFileTime(FileEntry entry, DateOrder preferredOrder) {
        return findTimestamp(entry.getName())
                .map(timestamp -> timestamp.getRange(preferredOrder).start().atZone(zone))
                .orElse(entry.stamp().modified().atZone(zone))
                .plusDays(dayOffset)
                .toInstant()
                .truncatedTo(ChronoUnit.MICROS);
    }

    /// Sorts by file time, then by name with digit sequences compared numerically (`part2` before `part10`).
    public List<FileEntry> sortOldestFirst(Collection<FileEntry> entries) {
        return sortOldestFirst(entries, DateOrder.MDY);
    }

    private List<FileEntry> sortOldestFirst(Collection<FileEntry> entries, DateOrder preferredOrder) {
        record SortKey(FileEntry entry, Instant time, String paddedName) {}
        entries.forEach(entry -> addName(entry.getName()));
        return entries.stream()
                .map(entry -> new SortKey(
                        entry, getFileTime(entry, preferredOrder), FileNameParser.padDigits(entry.getName())))
                .sorted(Comparator.comparing(SortKey::time).thenComparing(SortKey::paddedName))
                .map(SortKey::entry)
                .toList();
    }

    /// Throws if the order of `entries` depends on a [DateOrder] that is neither configured nor proven.
    public void requireUnambiguousOrder(Collection<FileEntry> entries) {
        List<FileEntry> sortedEntries = sortOldestFirst(entries);
        for (DateOrder order : List.of(DateOrder.DMY, DateOrder.YMD)) {
            List<FileEntry> alternative = sortOldestFirst(entries, order);
            int index = IntStream.range(0, alternative.size())
                    .filter(i -> !alternative.get(i).equals(sortedEntries.get(i)))
                    .findFirst()
                    .orElse(-1);
            if (index >= 0) {
                throw LandfallException.refused(
                                "The order of the files is ambiguous",
                                "Whether " + sortedEntries.get(index).getName() + " or "
                                        + alternative.get(index).getName()
                                        + " is older depends on whether the dates in the names are month first, day"
                                        + " first or year first. Set that order for the landing folder.")
                        .withRemedy(Remedy.Action.SET_NAME_DATE_ORDER);
            }
        }
    }

    /// Compares the time of `input` with that of `otherInput`. Each is the timestamp in its name, or else its
    /// recorded file time. An input with neither is not older than any other, and none is older than it.
    public RelativeAge compareAge(Run.Input input, Run.Input otherInput) {
        addName(input.name());
        addName(otherInput.name());
        if (findTimestamp(input.name()).isEmpty()
                && findTimestamp(otherInput.name()).isEmpty()) {
            // Compare instants, because local times repeat when daylight saving time ends.
            return input.time() != null
                            && otherInput.time() != null
                            && input.time().isBefore(otherInput.time())
                    ? RelativeAge.OLDER
                    : RelativeAge.NOT_OLDER;
        }
        if (configuredOrder == null
                && getSeries(input.name()).hasGreaterSerialNumber(input.name(), otherInput.name())) {
            return RelativeAge.NOT_OLDER;
        }
        long olderCount = Stream.of(DateOrder.values())
                .filter(order -> findRange(input, order)
                        .flatMap(range -> findRange(otherInput, order).filter(range::isBefore))
                        .isPresent())
                .count();
        return olderCount == 0
                ? RelativeAge.NOT_OLDER
                : olderCount == DateOrder.values().length ? RelativeAge.OLDER : RelativeAge.POSSIBLY_OLDER;
    }

    /// Returns the range of `input` without `dayOffset`, which only a recorded time includes.
    private Optional<TimeRange> findRange(Run.Input input, DateOrder preferredOrder) {
        return findTimestamp(input.name())
                .map(timestamp -> timestamp.getRange(preferredOrder))
                .or(() -> Optional.ofNullable(input.time())
                        .map(time -> LocalDateTime.ofInstant(time, zone).minusDays(dayOffset))
                        .map(time -> new TimeRange(time, time.plusNanos(1))));
    }
}
