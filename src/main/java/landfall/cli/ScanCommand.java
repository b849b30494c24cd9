package landfall.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.SavedSpec;
import landfall.db.DatabaseAddress;
import landfall.read.ReadStatistics;
import landfall.scan.NearMiss;
import landfall.spec.DataFileSpec;
import landfall.spec.LoadSettings;
import landfall.spec.Question;
import landfall.spec.SpecDiff;
import landfall.spec.SpecJson;
import landfall.storage.DataFile;
import landfall.storage.StorageDirectory;
import landfall.task.CheckDataFile;
import landfall.task.ScanDataFile;
import landfall.task.SpecLibrary;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        abbreviateSynopsis = true,
        sortOptions = false,
        description = "Infers the spec from every row. Opens a database only to save it.",
        footer = {"  landfall scan claims.csv", "  landfall scan claims.csv --save Claims --key ID --mode soft-delete"})
final class ScanCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", description = "A path or an s3:// address.")
    String file = "";

    @Option(
            names = "--save",
            paramLabel = "KEY",
            description = "Save the spec under this key, with the settings given here.")
    @Nullable String specKey;

    @Option(names = "--table", paramLabel = "BASE", description = "The base table name. Default: the key.")
    @Nullable String table;

    @Option(names = "--comment", paramLabel = "TEXT", description = "A note to keep with the saved version.")
    String comment = "";

    @Option(names = "--archive", paramLabel = "DIR", description = "Where imports with this spec move their file.")
    @Nullable String archiveDirectory;

    @Mixin
    ValueOptions values = new ValueOptions();

    @Mixin
    LoadOptions load = new LoadOptions();

    @Mixin
    MergeOptions merge = new MergeOptions();

    @Override
    public int run(Cli cli) {
        DataFile dataFile = DataFile.at(file);
        LoadSettings settings = merge.applyRunOptions(merge.applyPersistentOptions(
                        load.applyRunOptions(load.applyPersistentOptions(LoadSettings.DEFAULT))))
                .withArchiveDirectory(
                        archiveDirectory == null
                                ? null
                                : StorageDirectory.of(archiveDirectory).getLocation());
        String baseTable =
                table != null ? table : requireNonNullElse(specKey, DataFileSpec.baseTableFor(dataFile.name()));
        DatabaseAddress address = specKey == null ? null : database.resolveAddress(cli);
        List<SavedSpec> previousVersions =
                specKey == null || address == null ? List.of() : new SpecLibrary(address).listVersions(specKey);
        ScanDataFile.Request request = new ScanDataFile.Request(
                dataFile, baseTable, values.toAnswers(), merge.getKeyColumns(), settings, specKey, address, comment);
        ScanDataFile.Result result;
        try {
            result = cli.runWithProgress(progress -> ScanDataFile.run(request, progress, cli.cancelSignal));
        } catch (LandfallException e) {
            return cli.reportFailure(e, file, jsonOutput);
        }
        if (load.invalidRowsFile != null) {
            CheckDataFile.writeInvalidRows(
                    result.scan(),
                    result.spec(),
                    cli.dataDirectory,
                    load.invalidRowsFile,
                    new ProgressMonitor(ProgressListener.NONE, cli.cancelSignal));
        }
        if (jsonOutput) {
            cli.terminal.print(toJson(result));
        } else {
            printResult(cli.terminal, result);
        }
        cli.terminal.printNotices(result.typedNotices());
        result.questions().forEach(question -> cli.terminal.printDiagnostic("Question: " + question.withOptions()));
        result.savedSpec()
                .ifPresent(
                        savedSpec -> cli.terminal.printDiagnostic(describeSavedVersion(savedSpec, previousVersions)));
        result.refusal().ifPresent(cli.terminal::printDiagnostic);
        return result.refusal().isPresent() ? Cli.EXIT_REFUSED : 0;
    }

    /// Describes `savedSpec` and how it differs from the last of `previousVersions`, if any. A scan starts from the
    /// default settings, so it can change settings that were saved earlier.
    private static String describeSavedVersion(SavedSpec savedSpec, List<SavedSpec> previousVersions) {
        String versionLabel = "version " + savedSpec.version() + " of the spec "
                + savedSpec.spec().key() + ".";
        if (previousVersions.isEmpty()) {
            return "Saved as " + versionLabel;
        }
        SavedSpec previousVersion = previousVersions.getLast();
        return previousVersion.version() == savedSpec.version()
                ? "Nothing differs from " + versionLabel
                : ("Saved as " + versionLabel + "\n"
                                + SpecCommand.DiffCommand.formatChanges(
                                        SpecDiff.compareSpecs(previousVersion.spec(), savedSpec.spec())))
                        .strip();
    }

    private void printResult(Terminal terminal, ScanDataFile.Result result) {
        terminal.print(file + ": "
                + MessageFormatter.formatCount(result.scan().getStatistics().getDataRowCount(), "row") + ", "
                + result.scan().getFile().describe());
        terminal.printTable(ColumnTableFormatter.formatRows(result.spec(), column -> {
            NearMiss nearMiss = result.nearMisses().get(column.name());
            return nearMiss == null
                    ? column.reason()
                    : nearMiss.description() + ": " + MessageFormatter.quote(nearMiss.firstInvalidValue());
        }));
    }

    private Json toJson(ScanDataFile.Result result) {
        ReadStatistics statistics = result.scan().getStatistics();
        return new Json()
                .put("file", file)
                .put("rows", statistics.getDataRowCount())
                .put("invalid", statistics.getMalformedRowCount())
                .put("skipped", statistics.getSkippedRowCount())
                .put("format", SpecJson.toJson(result.spec().format()))
                .put(
                        "columns",
                        result.spec().columns().stream()
                                .map(column -> SpecJson.toJson(column)
                                        .put(
                                                "nearMiss",
                                                Optional.ofNullable(result.nearMisses()
                                                                .get(column.name()))
                                                        .map(NearMiss::description)
                                                        .orElse(null)))
                                .toList())
                .put("keyConfirmed", result.spec().keyConfirmed())
                .put(
                        "invalidRows",
                        result.scan().getFirstInvalidRows().stream()
                                .map(row -> new Json().put("line", row.line()).put("reason", row.reason()))
                                .toList())
                .put("notices", result.typedNotices())
                .put(
                        "questions",
                        result.questions().stream().map(Question::withOptions).toList())
                .put("savedVersion", result.savedSpec().map(SavedSpec::version).orElse(null));
    }
}
