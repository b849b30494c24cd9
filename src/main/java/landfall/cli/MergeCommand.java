package landfall.cli;

import java.util.List;
import landfall.db.BulkSettings;
import landfall.db.DatabaseAddress;
import landfall.task.ExecuteMergeSql;
import landfall.task.QueryRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Merges a query's rows into a table that exists. Columns are matched by name.",
        footer = {
            "  landfall merge --query \"SELECT ID, Name FROM Staff\" --into People --key ID",
            "  landfall merge --from Billing --query \"SELECT * FROM Fees\" --into Fees"
        })
final class MergeCommand extends DatabaseCommand {
    @Option(names = "--query", required = true, paramLabel = "SQL", description = "One SELECT statement.")
    String query = "";

    @Option(
            names = "--into",
            required = true,
            paramLabel = "TABLE",
            description = "The target table. Without --key, its primary key is the key.")
    String table = "";

    @Option(
            names = "--from",
            paramLabel = "DATABASE",
            description = "Where the query runs, named as for --db. Default: the target's database.")
    @Nullable String sourceDatabase;

    @Option(
            names = "--bulk-timeout",
            paramLabel = "SECONDS",
            description = "The longest that one batch may take on SQL Server. Default: 300.")
    int bulkTimeoutSeconds = BulkSettings.DEFAULT.timeoutSeconds();

    @Option(
            names = "--no-table-lock",
            description = "Bulk-copy into SQL Server without locking the whole Import table.")
    boolean noTableLock;

    @Mixin
    MergeOptions merge = new MergeOptions();

    @Mixin
    LoadOptions load = new LoadOptions();

    @Mixin
    CommitOptions commit = new CommitOptions();

    @Override
    public int run(Cli cli) {
        DatabaseAddress target = database.resolveAddress(cli);
        QueryRequest request = new QueryRequest(
                sourceDatabase == null
                        ? target
                        : DatabaseOption.createConnectionStore(cli).resolve(sourceDatabase, database.parameters),
                query,
                target,
                table,
                merge.getKeyColumns(),
                merge.applyRunOptions(merge.applyPersistentOptions(
                        load.applyRunOptions(load.applyPersistentOptions(QueryRequest.DEFAULT_SETTINGS)))),
                new BulkSettings(bulkTimeoutSeconds, !noTableLock),
                commit.getAllowedViolations(),
                load.invalidRowsFile);
        return FileSequenceRunner.runUntilFailure(
                cli,
                List.of(request.getLabel()),
                jsonOutput,
                (_, label) -> commit.runMerge(
                        cli,
                        new ExecuteMergeSql(cli.dataDirectory),
                        request,
                        new MergeReport(cli.terminal, label, jsonOutput)));
    }
}
