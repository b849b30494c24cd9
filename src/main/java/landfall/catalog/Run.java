package landfall.catalog;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;

/// One entry of the run history. It contains no cell value.
///
/// @param time when the run was executed. A merge writes the same timestamp to the audit columns.
/// @param specVersion the version of the saved spec, or 0 if the spec was not saved
/// @param keys the key columns on which rows were matched
/// @param detail why the run was refused, or who undid it
public record Run(
        String id,
        String baseTable,
        String table,
        String user,
        Instant time,
        Input input,
        String specKey,
        int specVersion,
        MergeMode mode,
        List<String> keys,
        RunCounts counts,
        Outcome outcome,
        String detail,
        boolean undoKept) {
    /// The input of a run.
    ///
    /// @param time the timestamp of the data as determined by a landing directory, or null if there is none
    public record Input(
            String name, String sha256, @Nullable Instant time) {}

    public enum Outcome {
        MERGED("Merged"),
        /// Only the Import table was loaded; nothing was merged.
        LOADED("Loaded"),
        REFUSED("Refused"),
        FAILED("Failed"),
        CANCELLED("Cancelled"),
        UNDONE("Undone");

        private final String label;

        Outcome(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    Run withTable(String newTable) {
        return new Run(
                id,
                baseTable,
                newTable,
                user,
                time,
                input,
                specKey,
                specVersion,
                mode,
                keys,
                counts,
                outcome,
                detail,
                undoKept);
    }

    /// Returns the spec key and version, such as "Claims v2", or an empty string if no saved spec was used.
    public String specLabel() {
        return specVersion == 0 ? "" : specKey + " v" + specVersion;
    }

    /// Returns the row counts, or `detail` if the run was refused, failed or was cancelled.
    public String summary() {
        String description = switch (outcome) {
            case MERGED, UNDONE -> counts.describeMerge();
            case LOADED -> MessageFormatter.formatNumber(counts.loaded()) + " loaded";
            case REFUSED, FAILED, CANCELLED -> detail;
        };
        return Stream.of(
                        description,
                        counts.invalid() == 0 ? "" : MessageFormatter.formatNumber(counts.invalid()) + " invalid",
                        counts.corrected() == 0 ? "" : MessageFormatter.formatNumber(counts.corrected()) + " corrected")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    public static String newId() {
        return UUID.randomUUID().toString().replace("-", "").substring(0, 10);
    }

    /// Formats `time` in the system time zone, such as "2027-01-02 09:30".
    public static String localTime(Instant time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(time.atZone(ZoneId.systemDefault()));
    }
}
