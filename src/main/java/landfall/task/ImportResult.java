package landfall.task;

import java.util.List;
import landfall.base.Notice;
import landfall.catalog.Run;
import landfall.catalog.RunCounts;
import landfall.load.InvalidRows;
import landfall.merge.Plan;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// The result of a completed run.
///
/// @param plan the plan that the merge applied; null if the run only loaded the Import table
/// @param laterFailure the message of a failure after the commit, such as in archiving, or null. The merge remains
///     committed.
public record ImportResult(
        Run run,
        DataFileSpec spec,
        @Nullable Plan plan,
        List<Notice> typedNotices,
        InvalidRows invalidRows,
        @Nullable String laterFailure)
        implements MergeOutcome {
    public List<String> notices() {
        return Notice.formatWithOptions(typedNotices);
    }

    public RunCounts counts() {
        return run.counts();
    }
}
