package landfall.cli;

import java.util.List;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.db.DatabaseAddress;
import landfall.task.CollectFiles;
import landfall.task.CollectedFile;
import landfall.task.ImportResult;
import landfall.task.Review;
import landfall.task.landing.LandingDirectory;
import landfall.task.landing.LandingDirectoryStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        abbreviateSynopsis = true,
        sortOptions = false,
        description =
                "Imports the files waiting in a folder or S3 prefix, oldest first. A failure stops the later ones.",
        footer = {
            "  landfall collect /data/acme --table Claims --pattern \"claims_*.csv\"",
            "  landfall collect s3://drop/acme/ --table Members --flag-suffix .done",
            "  landfall collect Acme"
        })
final class CollectCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FOLDER", description = "A saved folder's name, a path, or an s3:// address.")
    String nameOrLocation = "";

    @Mixin
    LandingDirectoryOptions directoryOptions = new LandingDirectoryOptions();

    @Mixin
    ImportOptions options = new ImportOptions();

    @Mixin
    FileCommitOptions commit = new FileCommitOptions();

    private int exitStatus;
    private boolean settlingReported;

    @Override
    public int run(Cli cli) {
        if (options.values.format.entry != null) {
            throw LandfallException.usage("Choose the files in a zip with --pattern, not with --entry.");
        }
        Json baseSettings = new LandingDirectoryStore(cli.dataDirectory)
                .findByName(nameOrLocation)
                .map(LandingDirectory::toJson)
                .orElseGet(this::createUnsavedSettings);
        LandingDirectory landingDirectory = LandingDirectory.of(directoryOptions
                .applyTo(baseSettings, options.spec, options.merge)
                .put("maxInvalidRows", options.load.maxInvalidRows));
        DatabaseAddress address = database.nameOrAddress.isEmpty()
                ? DatabaseOption.createConnectionStore(cli)
                        .resolve(landingDirectory.target().database())
                : database.resolveAddress(cli);
        CollectFiles.Request request = new CollectFiles.Request(
                landingDirectory,
                address,
                commit.dryRun,
                _ -> commit.getAllowedViolations(),
                options.values.toAnswers(),
                options.load.batchSize,
                options.load::getInvalidRowsFile);
        List<CollectedFile> files;
        try (TerminalProgress progress = new TerminalProgress(cli.terminal)) {
            files = new CollectFiles(cli.dataDirectory)
                    .run(
                            request,
                            progress,
                            file -> {
                                progress.close();
                                reportFile(cli, file, landingDirectory);
                            },
                            cli.cancelSignal);
        }
        long alreadyImportedCount = files.stream()
                .filter(file -> file.status() == CollectedFile.Status.ALREADY_IMPORTED)
                .count();
        if (alreadyImportedCount > 0) {
            cli.terminal.printDiagnostic(MessageFormatter.formatCount(alreadyImportedCount, "file was", "files were")
                    + " already imported.");
        }
        if (files.size() == alreadyImportedCount) {
            cli.terminal.printDiagnostic("No files are waiting in " + landingDirectory.location() + ".");
        }
        return exitStatus;
    }

    private Json createUnsavedSettings() {
        if (!options.spec.hasTarget()) {
            throw LandfallException.usage("No landing folder is saved as " + MessageFormatter.quote(nameOrLocation)
                    + ". If that is a path, say where its rows go, with --table BASE.");
        }
        return new Json().put("location", nameOrLocation);
    }

    /// Keeps the last non-zero status, so that a later success does not hide a file that needs consent.
    private void recordExitStatus(int fileExitStatus) {
        if (fileExitStatus != 0) {
            exitStatus = fileExitStatus;
        }
    }

    private void reportFile(Cli cli, CollectedFile file, LandingDirectory landingDirectory) {
        String displayName = MessageFormatter.toSingleLine(file.getName(), 1100);
        MergeReport report = new MergeReport(cli.terminal, jsonOutput ? file.getName() : displayName, jsonOutput);
        if (file.outcome() instanceof ImportResult result) {
            recordExitStatus(report.printResult(result));
        } else if (file.outcome() instanceof Review review) {
            recordExitStatus(report.printDryRun(review, commit.getAllowedViolations()));
        } else if (file.failure() != null) {
            recordExitStatus(cli.reportFailure(file.failure(), file.getName(), jsonOutput));
        } else if (file.status() == CollectedFile.Status.SETTLING) {
            if (!settlingReported) {
                cli.terminal.printDiagnostic("Watching the files for "
                        + MessageFormatter.formatCount(
                                landingDirectory.selectionPolicy().waitSeconds(), "second") + ".");
            }
            settlingReported = true;
        } else if (file.status() != CollectedFile.Status.RUNNING
                // With After.KEEP, already imported files accumulate, so only their count is printed.
                && !(file.status() == CollectedFile.Status.ALREADY_IMPORTED
                        && landingDirectory.postImportAction() == LandingDirectory.PostImportAction.KEEP)) {
            cli.terminal.printDiagnostic(displayName + ": " + file.status() + ". "
                    + String.join("\n", Notice.formatWithOptions(file.details())));
        }
        if (file.status() == CollectedFile.Status.FAILED) {
            cli.terminal.printDiagnostic("Stopped at " + displayName + ".");
        } else if (file.status() == CollectedFile.Status.NEEDS_CONSENT) {
            cli.terminal.printDiagnostic(displayName + " stays in the folder and does not block later files.");
        }
        cli.terminal.out().flush();
    }
}
