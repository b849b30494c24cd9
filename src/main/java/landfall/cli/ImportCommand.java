package landfall.cli;

import java.util.ArrayList;
import java.util.List;
import landfall.db.DatabaseAddress;
import landfall.storage.DataFile;
import landfall.task.ImportRequest;
import landfall.task.ProcessDataFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        abbreviateSynopsis = true,
        sortOptions = false,
        description = "Loads each file and merges it into the Source table. Scans first if no spec is saved for it.",
        footer = {
            "  landfall import claims.csv --table Claims",
            "  landfall import day2.csv --table Claims --mode soft-delete --dry-run"
        })
final class ImportCommand extends DatabaseCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A path or an s3:// address.")
    List<String> files = new ArrayList<>();

    @Option(names = "--archive", paramLabel = "DIR", description = "Move the file here after the commit.")
    @Nullable String archiveDirectory;

    @Mixin
    ImportOptions options = new ImportOptions();

    @Mixin
    FileCommitOptions commit = new FileCommitOptions();

    @Override
    public int run(Cli cli) {
        options.spec.requireTarget();
        DatabaseAddress address = database.resolveAddress(cli);
        return FileSequenceRunner.runUntilFailure(cli, files, jsonOutput, (fileIndex, location) -> {
            ImportRequest request = options.createRequestBuilder(
                            DataFile.at(location),
                            address,
                            settings -> archiveDirectory == null
                                    ? settings
                                    : settings.withArchiveDirectory(archiveDirectory))
                    .invalidRowsFile(options.load.getInvalidRowsFile(fileIndex))
                    .allowViolations(commit.getAllowedViolations())
                    .build();
            return commit.runMerge(
                    cli,
                    new ProcessDataFile(cli.dataDirectory),
                    request,
                    new MergeReport(cli.terminal, location, jsonOutput));
        });
    }
}
