package landfall.cli;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import landfall.merge.MergeViolation;
import landfall.task.MergeTask;
import landfall.task.Review;
import picocli.CommandLine.Option;

/// Options that determine whether a planned merge is committed.
sealed class CommitOptions permits FileCommitOptions {
    @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
    boolean dryRun;

    @Option(names = "--allow-mass-delete", description = "Allow deleting more than half of the table's rows.")
    boolean allowMassDelete;

    @Option(
            names = "--allow-lost-zeros",
            description = "Allow updates that only remove zeros from stored text, such as 02134 to 2134.")
    boolean allowLostZeros;

    /// The reviews of the files that this dry run has planned so far.
    private final List<Review> plannedReviews = new ArrayList<>();

    /// Returns a new, mutable set.
    Set<MergeViolation.Kind> getAllowedViolations() {
        Set<MergeViolation.Kind> kinds = EnumSet.noneOf(MergeViolation.Kind.class);
        if (allowMassDelete) {
            kinds.add(MergeViolation.Kind.MASS_DELETE);
        }
        if (allowLostZeros) {
            kinds.add(MergeViolation.Kind.LOST_ZEROS);
        }
        return kinds;
    }

    /// Runs `task`, prints the outcome with `report` and returns the exit status. If `dryRun` is set, the merge is
    /// prepared and then discarded.
    <R> int runMerge(Cli cli, MergeTask<R> task, R request, MergeReport report) {
        if (!dryRun) {
            return report.printResult(cli.runWithProgress(progress -> task.run(request, progress, cli.cancelSignal)));
        }
        Review review =
                cli.runWithProgress(progress -> task.prepare(request, plannedReviews, progress, cli.cancelSignal));
        plannedReviews.add(review);
        try {
            return report.printDryRun(review, getAllowedViolations());
        } finally {
            task.discard(review);
        }
    }
}
