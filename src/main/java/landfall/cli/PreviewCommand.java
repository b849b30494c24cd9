package landfall.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.ColumnNames;
import landfall.spec.Question;
import landfall.spec.SpecJson;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows how each file is read. Touches no database.",
        footer = "  landfall preview claims.csv --rows 5")
final class PreviewCommand extends JsonCommand {
    private static final int MAX_LISTED_INVALID_ROWS = 10_000;
    private static final int ROWS_PER_TABLE = 1000;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A path or an s3:// address.")
    List<String> files = new ArrayList<>();

    @Option(names = "--rows", paramLabel = "N|all", description = "How many rows to show. Default: 20.")
    String rowLimitArgument = "20";

    @Mixin
    FormatOptions format = new FormatOptions();

    @Override
    public int run(Cli cli) {
        if (!rowLimitArgument.matches("all|\\d{1,18}")) {
            throw LandfallException.usage("--rows takes a number, or all.");
        }
        long maxRows = rowLimitArgument.equals("all") ? Long.MAX_VALUE : Long.parseLong(rowLimitArgument);
        int exitStatus = 0;
        for (String location : files) {
            try {
                TableFile file = TableFile.open(
                        DataFile.at(location),
                        Answers.NONE.withFormat(format.toFileFormat()).withRows(format.toRowAnswers()),
                        null);
                exitStatus = Math.max(
                        exitStatus,
                        jsonOutput ? printJson(cli, location, file, maxRows) : printText(cli, location, file, maxRows));
            } catch (LandfallException e) {
                exitStatus = Math.max(exitStatus, cli.reportFailure(e, location, jsonOutput));
            }
        }
        return exitStatus;
    }

    /// Passes each data row to `dataRowConsumer`, adds up to `MAX_LISTED_INVALID_ROWS` invalid rows to
    /// `invalidRows`, adds the unanswered
    /// questions to `questions`, and returns the notices.
    private static List<Notice> readRows(
            Cli cli,
            TableFile file,
            long maxRows,
            List<PreviewDataFile.PreviewRow> invalidRows,
            List<Question> questions,
            Consumer<PreviewDataFile.PreviewRow> dataRowConsumer) {
        List<Notice> notices = new ArrayList<>(PreviewDataFile.run(
                file,
                maxRows,
                line -> {
                    if (line.kind() == PreviewDataFile.Kind.DATA) {
                        dataRowConsumer.accept(line);
                    } else if (line.kind() == PreviewDataFile.Kind.INVALID
                            && invalidRows.size() < MAX_LISTED_INVALID_ROWS) {
                        invalidRows.add(line);
                    }
                },
                questions::add,
                cli.cancelSignal));
        if (invalidRows.size() == MAX_LISTED_INVALID_ROWS) {
            notices.add(
                    Notice.of("Only the first " + MessageFormatter.formatCount(MAX_LISTED_INVALID_ROWS, "invalid row")
                            + " are listed. scan --invalid-rows FILE writes them all."));
        }
        return notices;
    }

    private static int printText(Cli cli, String location, TableFile file, long maxRows) {
        cli.terminal.print(location + ": " + file.describe());
        List<List<@Nullable String>> tableRows = new ArrayList<>();
        tableRows.add(Stream.concat(Stream.of("Line"), ColumnNames.fromHeaders(file.listColumnHeaders()).stream())
                .toList());
        List<PreviewDataFile.PreviewRow> invalidRows = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        List<Notice> notices = readRows(cli, file, maxRows, invalidRows, questions, line -> {
            tableRows.add(Stream.concat(Stream.of(String.valueOf(line.lineNumber())), line.cells().stream())
                    .toList());
            if (tableRows.size() == ROWS_PER_TABLE) {
                cli.terminal.printTable(tableRows);
                tableRows.clear();
            }
        });
        cli.terminal.printTable(tableRows);
        invalidRows.forEach(line -> cli.terminal.printDiagnostic(
                "Line " + MessageFormatter.formatNumber(line.lineNumber()) + " is invalid: " + line.remark() + "."));
        cli.terminal.printNotices(notices);
        questions.forEach(question -> cli.terminal.printDiagnostic("Question: " + question.withOptions()));
        return 0;
    }

    private static int printJson(Cli cli, String location, TableFile file, long maxRows) {
        Json leadingFields = new Json()
                .put("file", location)
                .put("format", SpecJson.toJson(file.getFormat()))
                .put("header", file.getHeader());
        List<PreviewDataFile.PreviewRow> invalidRows = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        Json trailingFields = new Json();
        JsonRowWriter jsonWriter = new JsonRowWriter(cli.terminal, leadingFields);
        int exitStatus = 0;
        try {
            trailingFields.put(
                    "notices",
                    readRows(
                            cli,
                            file,
                            maxRows,
                            invalidRows,
                            questions,
                            line -> jsonWriter.writeRow(line.cells().stream()
                                    .map(cell -> requireNonNullElse(cell, ""))
                                    .toList())));
        } catch (LandfallException e) {
            trailingFields.put("error", e.getMessage());
            exitStatus = cli.reportFailure(e);
        }
        jsonWriter.finish(trailingFields
                .put(
                        "invalidRows",
                        invalidRows.stream()
                                .map(line -> new Json()
                                        .put("line", line.lineNumber())
                                        .put("reason", line.remark())
                                        .put("raw", line.rawText()))
                                .toList())
                .put("questions", questions.stream().map(Question::withOptions).toList()));
        return exitStatus;
    }
}
