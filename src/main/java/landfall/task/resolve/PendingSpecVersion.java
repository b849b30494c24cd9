package landfall.task.resolve;

import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// A spec version that is saved when the merge commits.
///
/// @param spec the spec to save, or null to use the saved version unchanged
/// @param baseVersion the saved version that `spec` was derived from, or 0
/// @param latestVersion the latest version number at the time of staging
public record PendingSpecVersion(@Nullable DataFileSpec spec, int baseVersion, int latestVersion) {
    public PendingSpecVersion withKeyConfirmed() {
        return spec == null ? this : new PendingSpecVersion(spec.withKeyConfirmed(true), baseVersion, latestVersion);
    }
}
