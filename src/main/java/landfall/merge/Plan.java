package landfall.merge;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import org.jspecify.annotations.Nullable;

/// The changes that a merge would make. None has been applied yet.
///
/// @param tableRows the table's current row count, excluding soft-deleted rows
/// @param changedCells the changed cells of the first updated rows
/// @param changedColumns the number of changed rows by column name; unchanged columns are omitted
/// @param deletedKeys the first keys that would be deleted
/// @param money the net change in the sum of each Money column
/// @param fingerprint a checksum of every affected cell, to detect a stale plan; empty if the plan is applied
///     immediately
public record Plan(
        long inserted,
        long updated,
        long deleted,
        long tableRows,
        List<String> tableChanges,
        List<CellChange> changedCells,
        Map<String, Long> changedColumns,
        List<String> deletedKeys,
        Map<String, BigDecimal> money,
        List<Notice> typedNotices,
        String fingerprint) {
    public record CellChange(
            long line,
            String key,
            String column,
            @Nullable String before,
            @Nullable String after) {}

    Plan withFingerprint(String newFingerprint) {
        return new Plan(
                inserted,
                updated,
                deleted,
                tableRows,
                tableChanges,
                changedCells,
                changedColumns,
                deletedKeys,
                money,
                typedNotices,
                newFingerprint);
    }

    public List<String> notices() {
        return Notice.formatWithOptions(typedNotices);
    }

    public boolean isMassDelete() {
        return deleted * 2 > tableRows;
    }

    /// Formats `change` with its sign and digit grouping, such as `+1,250.00`.
    public static String signed(BigDecimal change) {
        return (change.signum() > 0 ? "+" : "") + MessageFormatter.groupDigits(change.toPlainString());
    }
}
