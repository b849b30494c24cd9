package landfall.cli;

import java.util.List;
import landfall.base.Json;
import landfall.catalog.Run;
import landfall.task.History;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Lists the runs, newest first.", footer = "  landfall history --table Claims")
final class HistoryCommand extends DatabaseCommand {
    @Option(names = "--table", paramLabel = "BASE", description = "Only the runs into this table.")
    String table = "";

    @Override
    public int run(Cli cli) {
        List<Run> runs = new History(database.resolveAddress(cli)).listRuns(table);
        if (jsonOutput) {
            runs.forEach(run -> cli.terminal.print(toJson(run)));
        } else if (runs.isEmpty()) {
            cli.terminal.printDiagnostic("There are no runs" + (table.isEmpty() ? "" : " into " + table) + " yet.");
        } else {
            cli.terminal.printTable(
                    List.of("Run", "When", "Who", "Table", "File", "Spec", "Outcome", "Rows"),
                    runs.stream()
                            .map(run -> List.of(
                                    run.id(),
                                    Run.localTime(run.time()),
                                    run.user(),
                                    run.table(),
                                    run.input().name(),
                                    run.specLabel(),
                                    run.outcome().toString(),
                                    run.summary())));
        }
        return 0;
    }

    static Json toJson(Run run) {
        return MergeReport.countsToJson(run.counts())
                .put("run", run.id())
                .put("time", run.time())
                .put("user", run.user())
                .put("table", run.table())
                .put("file", run.input().name())
                .put("sha256", run.input().sha256())
                .put("fileTime", run.input().time())
                .put("spec", run.specKey())
                .put("specVersion", run.specVersion())
                .put("mode", run.mode().toString())
                .put("outcome", run.outcome().toString())
                .put("detail", run.detail())
                .put("undoKept", run.undoKept());
    }
}
