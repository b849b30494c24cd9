package landfall.task;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.Notice;
import landfall.catalog.RunCounts;
import landfall.db.DatabaseAddress;
import landfall.load.InvalidRows;
import landfall.merge.MergeViolation;
import landfall.merge.Plan;
import landfall.scan.Proposal;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// A merge that is loaded and planned but not committed. It holds no lock and no connection.
public final class Review implements MergeOutcome {
    final MergeInput input;
    final String runId;
    final StagedImport stagedImport;
    private final @Nullable Plan plan;
    private final List<MergeViolation> violations;
    private final List<Notice> notices;
    private final InvalidRows invalidRows;

    Review(
            MergeInput input,
            String runId,
            StagedImport stagedImport,
            @Nullable Plan plan,
            List<MergeViolation> violations,
            List<Notice> notices,
            InvalidRows invalidRows) {
        this.input = input;
        this.runId = runId;
        this.stagedImport = stagedImport;
        this.plan = plan;
        this.violations = List.copyOf(violations);
        this.notices = List.copyOf(notices);
        this.invalidRows = invalidRows;
    }

    public DatabaseAddress database() {
        return input.getDatabase();
    }

    public DataFileSpec spec() {
        return stagedImport.spec();
    }

    /// Returns the plan, or empty if a violation such as duplicate keys prevents planning.
    public Optional<Plan> plan() {
        return Optional.ofNullable(plan);
    }

    public RunCounts counts() {
        return plan == null
                ? stagedImport.counts()
                : stagedImport.counts().withMerge(plan.inserted(), plan.updated(), plan.deleted());
    }

    public List<MergeViolation> getViolations() {
        return violations;
    }

    /// Returns the violations that are not waivable or whose kind is not in `consent`.
    public List<MergeViolation> getUnwaivedViolations(Set<MergeViolation.Kind> consent) {
        return violations.stream()
                .filter(violation -> !(violation.kind().isWaivable() && consent.contains(violation.kind())))
                .toList();
    }

    /// Returns descriptions of the changes to the table's schema and to the saved spec.
    public List<String> columnChanges() {
        return Stream.concat(
                        plan().stream().flatMap(mergePlan -> mergePlan.tableChanges().stream()),
                        stagedImport.specChanges().stream().map(change -> "Spec: " + change))
                .toList();
    }

    public List<Proposal.TypeSuggestion> offers() {
        return stagedImport.typeOffers();
    }

    public List<Notice> typedNotices() {
        return notices;
    }

    public List<String> notices() {
        return Notice.formatWithOptions(notices);
    }

    public InvalidRows invalidRows() {
        return invalidRows;
    }

    /// Returns the messages of the violations that `consent` does not waive, followed by the suggested column types
    /// that would accept the invalid rows, one per line.
    public String refusal(Set<MergeViolation.Kind> consent) {
        return String.join("\n", Notice.formatWithOptions(listRefusalNotices(consent)));
    }

    List<Notice> listRefusalNotices(Set<MergeViolation.Kind> consent) {
        return Stream.concat(
                        getUnwaivedViolations(consent).stream().map(MergeViolation::notice),
                        offers().stream().map(Proposal.TypeSuggestion::toNotice))
                .toList();
    }
}
