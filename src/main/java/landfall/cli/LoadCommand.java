package landfall.cli;

import java.util.ArrayList;
import java.util.List;
import landfall.base.Notice;
import landfall.db.DatabaseAddress;
import landfall.storage.DataFile;
import landfall.task.ImportRequest;
import landfall.task.ImportResult;
import landfall.task.LoadDataFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        abbreviateSynopsis = true,
        sortOptions = false,
        description = "Fills the Import table from a saved spec, and stops. Each file replaces the last one's rows.",
        footer = "  landfall load claims.csv --spec Claims")
final class LoadCommand extends DatabaseCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A path or an s3:// address.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--spec",
            required = true,
            paramLabel = "KEY|FILE.json",
            description = "A saved spec, or a file that holds one.")
    String spec = "";

    @Mixin
    ValueOptions values = new ValueOptions();

    @Mixin
    LoadOptions load = new LoadOptions();

    @Override
    public int run(Cli cli) {
        DatabaseAddress address = database.resolveAddress(cli);
        return FileSequenceRunner.runUntilFailure(cli, files, jsonOutput, (fileIndex, location) -> {
            ImportRequest request = ImportRequest.of(DataFile.at(location), address)
                    .specNamed(spec)
                    .answers(values.toAnswers())
                    .thisRunOnly(settings -> load.applyRunOptions(load.applyPersistentOptions(settings)))
                    .invalidRowsFile(load.getInvalidRowsFile(fileIndex))
                    .build();
            ImportResult result = cli.runWithProgress(
                    progress -> new LoadDataFile(cli.dataDirectory).run(request, progress, cli.cancelSignal));
            if (fileIndex > 0) {
                cli.terminal.printNotices(List.of(
                        Notice.of(result.spec().importTable() + " now holds only the rows of " + location + ".")));
            }
            return new MergeReport(cli.terminal, location, jsonOutput).printResult(result);
        });
    }
}
