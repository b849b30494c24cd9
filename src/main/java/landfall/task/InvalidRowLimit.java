package landfall.task;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.merge.MergeViolation;
import landfall.read.InvalidRow;
import landfall.spec.LoadSettings;

/// Enforces the `maxInvalidRows` setting of a run, and lists the first invalid rows in its messages.
final class InvalidRowLimit {
    static final int MAX_REPORTED_ROWS = 10;

    private InvalidRowLimit() {}

    static Optional<MergeViolation> findViolation(
            long invalidRowCount, LoadSettings settings, List<InvalidRow> firstInvalidRows) {
        if (invalidRowCount <= settings.maxInvalidRows()) {
            return Optional.empty();
        }
        String limitText = settings.maxInvalidRows() == 0
                ? "none are"
                : MessageFormatter.formatCount(settings.maxInvalidRows(), "is", "are");
        MergeViolation violation = new MergeViolation(
                MergeViolation.Kind.INVALID_ROWS,
                MessageFormatter.formatCount(invalidRowCount, "row is", "rows are") + " invalid, and " + limitText
                        + " allowed." + formatInvalidRows(invalidRowCount, firstInvalidRows));
        return Optional.of(
                invalidRowCount > MAX_REPORTED_ROWS
                        ? violation.withRemedy(Remedy.Action.ALLOW_INVALID_ROWS, Remedy.Action.EXPORT_INVALID_ROWS)
                        : violation);
    }

    /// Returns the notice for a run that went on without its invalid rows.
    static Notice createNotice(long invalidRowCount, List<InvalidRow> firstInvalidRows) {
        return Notice.of(MessageFormatter.formatCount(invalidRowCount, "invalid row was", "invalid rows were")
                        + " left out." + formatInvalidRows(invalidRowCount, firstInvalidRows))
                .withRemedy(invalidRowCount > MAX_REPORTED_ROWS ? Remedy.Action.EXPORT_INVALID_ROWS : Remedy.NONE);
    }

    private static String formatInvalidRows(long invalidRowCount, List<InvalidRow> firstInvalidRows) {
        return firstInvalidRows.stream()
                        .limit(MAX_REPORTED_ROWS)
                        .map(row -> "\n  " + row.describe())
                        .collect(joining())
                + (invalidRowCount > MAX_REPORTED_ROWS
                        ? "\n  And " + MessageFormatter.formatNumber(invalidRowCount - MAX_REPORTED_ROWS) + " more."
                        : "");
    }
}
