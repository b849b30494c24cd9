package landfall.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import landfall.spec.LoadSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Options of the load stage: invalid-row handling and batch size.
final class LoadOptions {
    @Option(
            names = "--max-invalid-rows",
            paramLabel = "N",
            description = "How many invalid rows may be left out. Default: 0.")
    @Nullable Long maxInvalidRows;

    @Option(names = "--invalid-rows", paramLabel = "FILE", description = "Write the invalid rows to this CSV file.")
    @Nullable Path invalidRowsFile;

    @Option(names = "--batch-size", paramLabel = "N", description = "The most rows sent to the database at once.")
    @Nullable Integer batchSize;

    /// Returns the invalid-rows file for the input at zero-based `fileIndex`, or null if `--invalid-rows` is
    /// absent. Inputs after the first get the suffix `_2`, `_3` and so on, so that they do not overwrite the first
    /// file.
    @Nullable Path getInvalidRowsFile(int fileIndex) {
        return invalidRowsFile == null || fileIndex == 0
                ? invalidRowsFile
                : invalidRowsFile.resolveSibling(String.valueOf(invalidRowsFile.getFileName())
                        .replaceFirst("(\\.[^.]*)?$", "_" + (fileIndex + 1) + "$1"));
    }

    LoadSettings applyPersistentOptions(LoadSettings settings) {
        return settings.withBatchSize(requireNonNullElse(batchSize, settings.batchSize()));
    }

    LoadSettings applyRunOptions(LoadSettings settings) {
        return settings.withMaxInvalidRows(requireNonNullElse(maxInvalidRows, settings.maxInvalidRows()));
    }
}
