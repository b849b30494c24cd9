package landfall.scan;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import landfall.spec.ColumnSpec;
import landfall.spec.DateOrder;
import landfall.spec.TextForm;
import landfall.value.DateParser;

/// Statistics of a column's values parsed as dates in one [DateOrder].
final class DateStatistics extends ParseStatistics {
    final DateOrder order;

    /// Counts the values that need a date order to be parsed.
    final OccurrenceCounter orderDependent = new OccurrenceCounter();

    private final OccurrenceCounter orderSensitive = new OccurrenceCounter();
    final OccurrenceCounter twoDigitYears = new OccurrenceCounter();

    private final OccurrenceCounter nonMidnightTimes = new OccurrenceCounter();
    private final OccurrenceCounter withOffset = new OccurrenceCounter();
    private final OccurrenceCounter withoutOffset = new OccurrenceCounter();
    private final OccurrenceCounter finerThanMicros = new OccurrenceCounter();

    /// The `orderDependent` values, by form.
    final Map<TextForm, OccurrenceCounter> countersByForm = new EnumMap<>(TextForm.class);

    /// The forms of the values that are not valid in this order.
    final Set<TextForm> failedForms = EnumSet.noneOf(TextForm.class);

    private long compactCount;
    private boolean outsideNanoRange;
    boolean hasTime;

    DateStatistics(DateOrder order) {
        this.order = order;
    }

    void add(DateParser parser, boolean parsed, ValueOccurrence occurrence, boolean collectSummary) {
        if (!countOutcome(parsed, occurrence)) {
            if (parser.requiresDateOrder()) {
                failedForms.add(parser.getForm());
            }
            return;
        }
        (parser.isZoned() ? withOffset : withoutOffset).add(occurrence);
        if (parser.requiresDateOrder()) {
            orderDependent.add(occurrence);
            getFormCounter(parser.getForm()).add(occurrence);
        }
        if (parser.isOrderSensitive()) {
            orderSensitive.add(occurrence);
        }
        if (parser.hasTwoDigitYear()) {
            twoDigitYears.add(occurrence);
        }
        if (parser.hasTime()) {
            hasTime = true;
            if (!parser.isWholeDay()) {
                nonMidnightTimes.add(occurrence);
            }
            if (parser.getNano() % 1000 != 0) {
                finerThanMicros.add(occurrence);
            }
        }
        compactCount += parser.isCompact() && occurrence.text().isDigits() ? occurrence.count() : 0;
        outsideNanoRange |= !parser.fitsNanoseconds();
        if (collectSummary) {
            distribution.add((double) parser.getEpochSecond(), occurrence);
        }
    }

    void addAll(DateStatistics other) {
        addCounts(other);
        orderDependent.addAll(other.orderDependent);
        orderSensitive.addAll(other.orderSensitive);
        twoDigitYears.addAll(other.twoDigitYears);
        nonMidnightTimes.addAll(other.nonMidnightTimes);
        withOffset.addAll(other.withOffset);
        withoutOffset.addAll(other.withoutOffset);
        finerThanMicros.addAll(other.finerThanMicros);

        compactCount += other.compactCount;
        outsideNanoRange |= other.outsideNanoRange;
        hasTime |= other.hasTime;
        other.countersByForm.forEach((form, counter) -> getFormCounter(form).addAll(counter));
        failedForms.addAll(other.failedForms);
    }

    private OccurrenceCounter getFormCounter(TextForm form) {
        return countersByForm.computeIfAbsent(form, _ -> new OccurrenceCounter());
    }

    /// Returns an example for the date order question: the first value that changes if day and month are swapped,
    /// or else the first value that needs a date order.
    String getOrderExample() {
        return (orderSensitive.hasOccurrences() ? orderSensitive : orderDependent).getFirstValue();
    }

    /// Returns whether every parsed date consists of digits only. Such values are inferred as dates only if the
    /// header indicates a date.
    boolean hasOnlyCompactDates() {
        return compactCount == parsedCount;
    }

    boolean isMostlyZoned() {
        return withOffset.getCount() > withoutOffset.getCount();
    }

    /// Returns `NANOSECONDS` if a value is finer than microseconds and a nanosecond timestamp can hold all values:
    /// none has an offset or is out of its range. Otherwise returns `MICROSECONDS`.
    int getFractionDigits() {
        return finerThanMicros.hasOccurrences() && !withOffset.hasOccurrences() && !outsideNanoRange
                ? ColumnSpec.NANOSECONDS
                : ColumnSpec.MICROSECONDS;
    }

    OccurrenceCounter countDateFailures() {
        return OccurrenceCounter.sum(Stream.of(failures, nonMidnightTimes));
    }

    OccurrenceCounter countDateTimeFailures(boolean requireOffset, int fractionDigits) {
        OccurrenceCounter totalFailures =
                OccurrenceCounter.sum(Stream.of(failures, requireOffset ? withoutOffset : withOffset));
        return fractionDigits > ColumnSpec.MICROSECONDS ? totalFailures : totalFailures.addAll(finerThanMicros);
    }
}
