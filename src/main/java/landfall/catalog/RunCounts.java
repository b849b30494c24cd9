package landfall.catalog;

import java.util.ArrayList;
import java.util.List;
import landfall.base.MessageFormatter;

/// The row counts of a run. Invariant: `read() == loaded + invalid + skipped`.
///
/// @param corrected the number of loaded rows that the user corrected manually
/// @param unchanged the number of incoming rows that equal their Source row
public record RunCounts(
        long loaded,
        long invalid,
        long skipped,
        long corrected,
        long inserted,
        long updated,
        long unchanged,
        long deleted) {
    public static final RunCounts NONE = ofLoad(0, 0, 0, 0);

    public static RunCounts ofLoad(long loaded, long invalid, long skipped, long corrected) {
        return new RunCounts(loaded, invalid, skipped, corrected, 0, 0, 0, 0);
    }

    public RunCounts withMerge(long insertedCount, long updatedCount, long deletedCount) {
        return new RunCounts(
                loaded,
                invalid,
                skipped,
                corrected,
                insertedCount,
                updatedCount,
                loaded - insertedCount - updatedCount,
                deletedCount);
    }

    public long read() {
        return loaded + invalid + skipped;
    }

    public String describeUndo() {
        List<String> parts = new ArrayList<>();
        if (inserted > 0) {
            parts.add(MessageFormatter.formatCount(inserted, "new row") + " removed");
        }
        if (updated > 0) {
            parts.add(MessageFormatter.formatCount(updated, "changed row") + " set back");
        }
        if (deleted > 0) {
            parts.add(MessageFormatter.formatCount(deleted, "deleted row") + " restored");
        }
        return parts.isEmpty() ? "no row to change" : MessageFormatter.formatList(parts);
    }

    /// Formats the merge counts, such as "1 new, 1 changed, 0 unchanged, 0 deleted".
    public String describeMerge() {
        return MessageFormatter.formatNumber(inserted) + " new, " + MessageFormatter.formatNumber(updated)
                + " changed, " + MessageFormatter.formatNumber(unchanged) + " unchanged, "
                + MessageFormatter.formatNumber(deleted) + " deleted";
    }
}
