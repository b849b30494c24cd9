package landfall.task;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.merge.MergeViolation;
import landfall.storage.DataFile;
import org.jspecify.annotations.Nullable;

/// The import status of one file in a landing directory.
///
/// @param time the timestamp that determines the import order
/// @param details the row counts, or the reasons for `status`
/// @param outcome the [ImportResult], or the [Review] in a dry run; null if the file has neither
public record CollectedFile(
        DataFile file,
        long size,
        Instant time,
        Status status,
        List<Notice> details,
        @Nullable MergeOutcome outcome,
        @Nullable LandfallException failure) {
    public enum Status {
        WAITING("Waiting"),
        SETTLING("Settling"),
        CHANGING("Still changing"),
        NO_FLAG("No flag yet"),
        HELD("Held back"),
        /// Refused as older than an imported file, or as a repeated append. Later files do not depend on it.
        NEEDS_CONSENT("Needs consent"),
        /// A placeholder for a day with no delivery.
        NO_DELIVERY("No delivery"),
        RUNNING("Running"),
        IMPORTED("Imported"),
        PLANNED("Would import"),
        ALREADY_IMPORTED("Imported before"),
        IGNORED("No match"),
        FAILED("Failed"),
        CANCELLED("Cancelled");

        private final String label;

        Status(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }

        /// Returns whether later files must be held back to preserve the import order.
        public boolean blocksLaterFiles() {
            return this == CHANGING || this == NO_FLAG || this == FAILED || this == CANCELLED;
        }
    }

    public String getName() {
        return file.name();
    }

    /// Returns `details` without command-line options, one per line.
    public String getDetailText() {
        return String.join("\n", Notice.listTexts(details));
    }

    public boolean offersRemedy(Remedy remedy) {
        return details.stream().anyMatch(detail -> detail.remedy().includes(remedy));
    }

    /// Returns the kinds of violation in `details` that consent alone resolves, without dropping any rows.
    public Set<MergeViolation.Kind> getWaivableKinds() {
        return Stream.of(
                        MergeViolation.Kind.OLDER_FILE,
                        MergeViolation.Kind.DUPLICATE_FILE,
                        MergeViolation.Kind.MASS_DELETE)
                .filter(kind -> kind.getRemedy().streamAlternatives().anyMatch(this::offersRemedy))
                .collect(Collectors.toUnmodifiableSet());
    }

    public CollectedFile withStatus(Status newStatus, String newDetail) {
        return new CollectedFile(file, size, time, newStatus, List.of(Notice.of(newDetail)), null, null);
    }

    CollectedFile withOutcome(Status newStatus, String newDetail, MergeOutcome result) {
        return withOutcome(newStatus, List.of(Notice.of(newDetail)), result);
    }

    CollectedFile withOutcome(Status newStatus, List<Notice> newDetails, MergeOutcome result) {
        return new CollectedFile(file, size, time, newStatus, newDetails, result, null);
    }

    CollectedFile withFailure(LandfallException cause) {
        Status newStatus = cause.kind() == LandfallException.Kind.CANCELLED
                ? Status.CANCELLED
                : getRefusalStatus(cause.getNotices());
        return new CollectedFile(file, size, time, newStatus, cause.getNotices(), null, cause);
    }

    static Status getRefusalStatus(List<Notice> reasons) {
        return reasons.stream()
                        .map(Notice::remedy)
                        .anyMatch(remedy -> remedy.includes(Remedy.Action.ALLOW_OLDER_FILE)
                                || remedy.includes(Remedy.Action.ALLOW_DUPLICATE_FILE))
                ? Status.NEEDS_CONSENT
                : Status.FAILED;
    }
}
