package landfall.task;

import java.util.List;
import landfall.base.Notice;
import landfall.catalog.Run;
import landfall.catalog.RunCounts;
import landfall.load.FieldMapping;
import landfall.merge.MergeViolation;
import landfall.scan.Proposal;
import landfall.spec.DataFileSpec;
import landfall.task.resolve.PendingSpecVersion;
import org.jspecify.annotations.Nullable;

/// Describes a loaded Import table.
///
/// @param spec the effective spec of this run
/// @param pendingSpec the spec version to save when the merge commits; null for a query
/// @param distinctKeys whether it is known that no two rows have exactly the same key
/// @param specChanges descriptions of the changes that these rows required in the saved spec
record StagedImport(
        DataFileSpec spec,
        @Nullable PendingSpecVersion pendingSpec,
        FieldMapping fields,
        RunCounts counts,
        boolean distinctKeys,
        Run.Input input,
        List<Notice> notices,
        List<String> specChanges,
        List<Proposal.TypeSuggestion> typeOffers,
        List<MergeViolation> violations) {
    /// Returns the saved spec version that this run started from, or 0 if there is none.
    int getBaseVersion() {
        return pendingSpec == null ? 0 : pendingSpec.baseVersion();
    }

    StagedImport withKeyConfirmed() {
        return new StagedImport(
                spec.withKeyConfirmed(true),
                pendingSpec == null ? null : pendingSpec.withKeyConfirmed(),
                fields,
                counts,
                distinctKeys,
                input,
                notices,
                specChanges,
                typeOffers,
                violations);
    }
}
