package landfall.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import landfall.base.CsvEncoder;
import landfall.base.Json;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.db.TableColumn;
import landfall.task.TableService;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Writes a table to standard output.", footer = "  landfall export SourceClaims > claims.csv")
final class ExportCommand extends DatabaseCommand {
    enum Format {
        CSV,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(paramLabel = "TABLE", description = "A table, or the base name of a Source table.")
    String table = "";

    @Option(names = "--format", paramLabel = "csv|json", description = "Default: csv.")
    Format format = Format.CSV;

    @Option(
            names = "--verbatim",
            description = "In CSV, put no apostrophe before text that a spreadsheet would run as a formula.")
    boolean verbatim;

    private List<TableColumn> columns = List.of();
    private @Nullable JsonRowWriter jsonWriter;
    private long escapedValueCount;

    @Override
    public int run(Cli cli) {
        PrintWriter out = cli.terminal.out();
        new TableService(database.resolveAddress(cli))
                .exportRows(
                        table,
                        schema -> {
                            columns = schema.columns();
                            List<String> columnNames =
                                    columns.stream().map(TableColumn::getName).toList();
                            if (jsonOutput || format == Format.JSON) {
                                jsonWriter = new JsonRowWriter(cli.terminal, new Json().put("columns", columnNames));
                            } else {
                                out.print(CsvEncoder.encodeRow(columnNames.stream()
                                        .map(this::escapeFormula)
                                        .toList()));
                            }
                        },
                        row -> {
                            if (jsonWriter != null) {
                                jsonWriter.writeRow(row);
                            } else {
                                out.print(CsvEncoder.encodeRow(escapeTextCells(row)));
                            }
                        },
                        cli.cancelSignal);
        if (jsonWriter != null) {
            jsonWriter.finish(new Json());
        }
        if (escapedValueCount > 0) {
            cli.terminal.printNotices(List.of(Notice.of(MessageFormatter.formatCount(escapedValueCount, "text value")
                    + " got an apostrophe in front, so that a spreadsheet"
                    + " will not run it as a formula. --verbatim leaves it off.")));
        }
        return 0;
    }

    private List<@Nullable String> escapeTextCells(List<@Nullable String> row) {
        for (int i = 0; i < row.size(); i++) {
            String cell = row.get(i);
            if (cell != null && columns.get(i).spec().type().isText()) {
                row.set(i, escapeFormula(cell));
            }
        }
        return row;
    }

    private String escapeFormula(String text) {
        String escapedText = verbatim ? text : CsvEncoder.escapeFormula(text);
        escapedValueCount += escapedText.length() - text.length();
        return escapedText;
    }
}
