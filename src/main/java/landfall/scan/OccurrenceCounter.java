package landfall.scan;

import java.util.stream.Stream;
import landfall.base.MessageFormatter;

/// Counts the occurrences of a condition in a column, and records the line and value of the first.
public final class OccurrenceCounter {
    /// A format with more parse failures than this is not a near miss. It is no longer tried once its failures also
    /// exceed four times its successes.
    static final int FAILURE_THRESHOLD = 1000;

    private long count;
    private long firstLine = Long.MAX_VALUE;
    private String firstValue = "";

    void add(ValueOccurrence occurrence) {
        count += occurrence.count();
        if (occurrence.line() < firstLine) {
            firstLine = occurrence.line();
            firstValue = MessageFormatter.truncate(occurrence.text().toString(), 100);
        }
    }

    /// Adds `additionalCount` occurrences that follow the first and were not parsed. The first line and value are
    /// unchanged.
    void addCount(long additionalCount) {
        count += additionalCount;
    }

    OccurrenceCounter addAll(OccurrenceCounter other) {
        count += other.count;
        if (other.firstLine < firstLine) {
            firstLine = other.firstLine;
            firstValue = other.firstValue;
        }
        return this;
    }

    static OccurrenceCounter sum(Stream<OccurrenceCounter> counters) {
        OccurrenceCounter sum = new OccurrenceCounter();
        counters.forEachOrdered(sum::addAll);
        return sum;
    }

    /// For a counter of parse failures, returns whether to stop trying the format: the count exceeds both
    /// `FAILURE_THRESHOLD` and four times `parsedCount`.
    boolean exceedsFailureThreshold(long parsedCount) {
        return count > FAILURE_THRESHOLD && count > 4 * parsedCount;
    }

    public long getCount() {
        return count;
    }

    public boolean hasOccurrences() {
        return count > 0;
    }

    String getFirstValue() {
        return firstValue;
    }

    /// Returns a description such as "3 values, first on line 4,812".
    String describeFailures() {
        return (count > FAILURE_THRESHOLD
                        ? "more than " + MessageFormatter.formatNumber(FAILURE_THRESHOLD) + " values"
                        : MessageFormatter.formatCount(count, "value"))
                + ", " + describeLocation();
    }

    String describeLocation() {
        return (count == 1 ? "on line " : "first on line ") + MessageFormatter.formatNumber(firstLine);
    }
}
