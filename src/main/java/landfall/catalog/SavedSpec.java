package landfall.catalog;

import java.time.Instant;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// One immutable saved version of a spec. `approvedBy` and `approvedOn` are null if it is not approved.
public record SavedSpec(
        DataFileSpec spec,
        int version,
        String savedBy,
        Instant savedOn,
        String comment,
        @Nullable String approvedBy,
        @Nullable Instant approvedOn) {
    public boolean isApproved() {
        return approvedBy != null;
    }

    /// Returns "Draft", or the user and time of the approval.
    public String describeStatus() {
        return approvedOn == null ? getStatusLabel() : "Approved by " + approvedBy + " on " + Run.localTime(approvedOn);
    }

    public String getStatusLabel() {
        return isApproved() ? "Approved" : "Draft";
    }
}
