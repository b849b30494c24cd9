package landfall.cli;

import java.util.Set;
import landfall.merge.MergeViolation;
import picocli.CommandLine.Option;

/// The [CommitOptions] of the commands that import files.
final class FileCommitOptions extends CommitOptions {
    @Option(names = "--allow-older-file", description = "Let a file change the rows of a newer one.")
    boolean allowOlderFile;

    @Option(names = "--allow-duplicate-file", description = "Append a file whose bytes are already imported.")
    boolean allowDuplicateFile;

    @Override
    Set<MergeViolation.Kind> getAllowedViolations() {
        Set<MergeViolation.Kind> kinds = super.getAllowedViolations();
        if (allowOlderFile) {
            kinds.add(MergeViolation.Kind.OLDER_FILE);
        }
        if (allowDuplicateFile) {
            kinds.add(MergeViolation.Kind.DUPLICATE_FILE);
        }
        return kinds;
    }
}
