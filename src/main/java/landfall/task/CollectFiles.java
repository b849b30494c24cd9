package landfall.task;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.db.DatabaseAddress;
import landfall.merge.MergeViolation;
import landfall.spec.Answers;
import landfall.task.landing.LandingDirectory;
import org.jspecify.annotations.Nullable;

/// Imports the pending files of a landing directory, oldest first, with one run per file.
public record CollectFiles(DataFolder dataDirectory) {
    /// The landing directory to import, and the options for its runs.
    ///
    /// @param dryRun whether to only plan each file against the current table, without changing anything
    /// @param consent maps each file's name to the kinds of violation that the user accepts for it
    /// @param invalidRowsFile maps the zero-based index of each loaded file to the path for its invalid rows, or to
    ///     null
    public record Request(
            LandingDirectory landingDirectory,
            DatabaseAddress database,
            boolean dryRun,
            Function<String, Set<MergeViolation.Kind>> consent,
            Answers answers,
            @Nullable Integer batchSize,
            IntFunction<@Nullable Path> invalidRowsFile) {
        public static Request of(
                LandingDirectory landingDirectory, DatabaseAddress database, boolean dryRun, boolean allowMassDelete) {
            return of(
                    landingDirectory,
                    database,
                    dryRun,
                    _ -> allowMassDelete ? Set.of(MergeViolation.Kind.MASS_DELETE) : Set.of());
        }

        public static Request of(
                LandingDirectory landingDirectory,
                DatabaseAddress database,
                boolean dryRun,
                Function<String, Set<MergeViolation.Kind>> consent) {
            return new Request(landingDirectory, database, dryRun, consent, Answers.NONE, null, _ -> null);
        }
    }

    /// Returns the files in import order, each with its current status. Changes nothing and skips the `waitSeconds`
    /// delay.
    public List<CollectedFile> listFiles(Request request, CancelSignal cancel) {
        return new DirectoryImporter(
                        request, dataDirectory, new ProgressMonitor(ProgressListener.NONE, cancel), _ -> {})
                .listFiles();
    }

    /// Imports the pending files. A failed file is reported in the result and blocks the files after it, unless
    /// its status is `NEEDS_CONSENT`. Throws only if no file's import was started.
    ///
    /// @param statusListener called each time a file's status changes
    public List<CollectedFile> run(
            Request request, ProgressListener listener, Consumer<CollectedFile> statusListener, CancelSignal cancel) {
        List<CollectedFile> files = new DirectoryImporter(
                        request, dataDirectory, new ProgressMonitor(listener, cancel), statusListener)
                .importFiles();
        if (request.landingDirectory().selectionPolicy().requireFiles()
                && files.stream().allMatch(file -> file.outcome() == null && file.failure() == null)) {
            throw LandfallException.failed("No files are ready in "
                    + request.landingDirectory().location() + ", and at least one is required.");
        }
        return files;
    }
}
