package landfall.scan;

/// Counts the values of one column that do and do not parse in one candidate format.
abstract sealed class ParseStatistics permits DateStatistics, NumberStatistics {
    final OccurrenceCounter failures = new OccurrenceCounter();
    final ValueDistribution distribution = new ValueDistribution();
    long parsedCount;

    /// Returns the number of values counted, including parse failures.
    final long getTotalCount() {
        return parsedCount + failures.getCount();
    }

    final boolean isViable() {
        return !failures.exceedsFailureThreshold(parsedCount);
    }

    /// Counts `occurrence` as parsed or as a failure, and returns `parsed`.
    final boolean countOutcome(boolean parsed, ValueOccurrence occurrence) {
        if (parsed) {
            parsedCount += occurrence.count();
        } else {
            failures.add(occurrence);
        }
        return parsed;
    }

    final void addCounts(ParseStatistics other) {
        failures.addAll(other.failures);
        distribution.addAll(other.distribution);
        parsedCount += other.parsedCount;
    }
}
