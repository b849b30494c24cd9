package landfall.cli;

import java.nio.file.Path;
import java.util.List;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.read.InvalidRow;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.storage.DataFile;
import landfall.task.CheckDataFile;
import landfall.task.ImportRequest;
import landfall.task.SpecLibrary;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Holds a file against a spec without loading it. Exits with 1 on drift or invalid rows.",
        footer = "  landfall spec check Claims day2.csv")
final class SpecCheckCommand extends SpecCommand.AbstractSpecCommand {
    private static final int MAX_LISTED_INVALID_ROWS = 20;

    @Parameters(index = "0", paramLabel = "KEY|FILE.json", description = "A saved spec, or a file that holds one.")
    String key = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "A path or an s3:// address.")
    String file = "";

    @Option(names = "--spec-version", paramLabel = "N", description = "The version. Default: the one that imports use.")
    @Nullable Integer version;

    @Option(names = "--invalid-rows", paramLabel = "FILE", description = "Write the invalid rows to this CSV file.")
    @Nullable Path invalidRowsFile;

    @Mixin
    FormatOptions format = new FormatOptions();

    @Override
    int run(Cli cli, SpecLibrary library) {
        try {
            return checkFile(cli, library);
        } catch (LandfallException e) {
            return cli.reportFailure(e, file, jsonOutput);
        }
    }

    private int checkFile(Cli cli, SpecLibrary library) {
        DataFileSpec spec = ImportRequest.isSpecFile(key)
                ? SpecLibrary.readSpecFile(Path.of(key))
                : (version == null ? library.getActiveVersion(key) : library.getVersion(key, version)).spec();
        DataFile dataFile = DataFile.at(file);
        CheckDataFile.Result result = cli.runWithProgress(progress -> CheckDataFile.run(
                dataFile,
                spec,
                Answers.NONE.withFormat(format.toFileFormat()),
                cli.dataDirectory,
                progress,
                cli.cancelSignal));
        try {
            if (invalidRowsFile != null) {
                result.invalidRows().exportCsv(invalidRowsFile, dataFile);
            }
            printResult(cli.terminal, result);
            return result.isClean() ? 0 : Cli.EXIT_REFUSED;
        } finally {
            result.invalidRows().delete();
        }
    }

    private void printResult(Terminal terminal, CheckDataFile.Result result) {
        List<InvalidRow> invalidRows = result.invalidRows().readFirstRows(MAX_LISTED_INVALID_ROWS);
        terminal.printNotices(result.notices());
        if (jsonOutput) {
            terminal.print(new Json()
                    .put("file", file)
                    .put("rows", result.rowCount())
                    .put("invalid", result.invalidRowCount())
                    .put("drift", SpecCommand.DiffCommand.toJson(result.drift()))
                    .put("problems", result.problems())
                    .put(
                            "invalidRows",
                            invalidRows.stream()
                                    .map(row -> new Json()
                                            .put("line", row.line())
                                            .put("column", row.column())
                                            .put("reason", row.reason()))
                                    .toList())
                    .put("notices", result.notices()));
            return;
        }
        terminal.print(file + ": " + result.formatSummary());
        result.problems().forEach(terminal::print);
        if (!result.drift().isEmpty()) {
            terminal.print(SpecCommand.DiffCommand.formatChanges(result.drift()));
        }
        invalidRows.forEach(row -> terminal.print(row.describe()));
    }
}
