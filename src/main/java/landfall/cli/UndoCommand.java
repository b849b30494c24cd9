package landfall.cli;

import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.catalog.Run;
import landfall.task.History;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Takes back a table's latest merge. The last three can be undone, one by one.",
        footer = "  landfall undo --table Claims")
final class UndoCommand extends DatabaseCommand {
    @Option(names = "--table", required = true, paramLabel = "BASE", description = "A base name, or the table itself.")
    String table = "";

    @Option(
            names = "--run",
            paramLabel = "ID",
            description = "Undo only this run, as history lists it. It must be its table's latest merge.")
    String runId = "";

    @Option(names = "--purge", description = "Undo nothing, and delete the table's undo data and kept invalid rows.")
    boolean purge;

    @Override
    public int run(Cli cli) {
        History history = new History(database.resolveAddress(cli));
        if (purge && !runId.isEmpty()) {
            throw LandfallException.usage("Give either --run or --purge.");
        }
        if (purge) {
            int purgedRunCount = history.purgeUndoData(table, cli.dataDirectory);
            cli.terminal.print(
                    jsonOutput
                            ? new Json().put("purged", purgedRunCount).toCompactString()
                            : "Purged the undo data of " + MessageFormatter.formatCount(purgedRunCount, "run") + ".");
            return 0;
        }
        Run run = cli.runWithProgress(progress -> history.undoLatestMerge(table, runId, progress, cli.cancelSignal));
        cli.terminal.print(
                jsonOutput
                        ? HistoryCommand.toJson(run)
                                .put("outcome", Run.Outcome.UNDONE.toString())
                                .put("undoKept", false)
                                .toCompactString()
                        : "Undid the import of " + run.input().name() + " into " + run.table() + ": "
                                + run.counts().describeUndo() + ".");
        return 0;
    }
}
