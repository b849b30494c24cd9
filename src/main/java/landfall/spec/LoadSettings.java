package landfall.spec;

import java.util.List;
import landfall.base.LandfallException;
import org.jspecify.annotations.Nullable;

/// The load and merge settings of a spec.
///
/// @param batchSize the maximum number of rows sent to the database in one batch
/// @param parentKeys the columns of a composite key that restrict deletes to rows whose parent is in the incoming data
/// @param wholeTable whether a delete mode with a composite key may delete any row of the table
/// @param archiveDirectory the directory to which a file is moved after its merge; null to not move it
public record LoadSettings(
        long maxInvalidRows,
        int batchSize,
        MergeMode mode,
        List<String> parentKeys,
        boolean wholeTable,
        @Nullable String archiveDirectory) {
    public static final LoadSettings DEFAULT =
            new LoadSettings(0, 5_000, MergeMode.INSERT_UPDATE, List.of(), false, null);

    public LoadSettings {
        parentKeys = List.copyOf(parentKeys);
        if (maxInvalidRows < 0) {
            throw LandfallException.usage(
                    "The maximum number of invalid rows must not be negative, got " + maxInvalidRows + ".");
        }
        if (batchSize < 1) {
            throw LandfallException.usage("The batch size must be at least 1, got " + batchSize + ".");
        }
    }

    public LoadSettings withMaxInvalidRows(long newMaxInvalidRows) {
        return new LoadSettings(newMaxInvalidRows, batchSize, mode, parentKeys, wholeTable, archiveDirectory);
    }

    public LoadSettings withBatchSize(int newBatchSize) {
        return new LoadSettings(maxInvalidRows, newBatchSize, mode, parentKeys, wholeTable, archiveDirectory);
    }

    public LoadSettings withMode(MergeMode newMode) {
        return new LoadSettings(maxInvalidRows, batchSize, newMode, parentKeys, wholeTable, archiveDirectory);
    }

    public LoadSettings withDeleteScope(List<String> newParentKeys, boolean newWholeTable) {
        return new LoadSettings(maxInvalidRows, batchSize, mode, newParentKeys, newWholeTable, archiveDirectory);
    }

    public LoadSettings withArchiveDirectory(@Nullable String directory) {
        return new LoadSettings(maxInvalidRows, batchSize, mode, parentKeys, wholeTable, directory);
    }
}
