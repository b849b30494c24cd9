package landfall.task;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.Progress;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.DatabaseAddress;
import landfall.db.TableName;
import landfall.load.InvalidRows;
import landfall.merge.UndoData;
import landfall.merge.UndoOperation;

/// Lists and undoes the runs recorded in one database.
public record History(DatabaseAddress database) {
    /// Returns the runs whose base name or target table is `tableName`, newest first. Returns all runs if
    /// `tableName` is empty.
    public List<Run> listRuns(String tableName) {
        return CatalogAccess.readOrDefault(
                database,
                List.of(),
                catalog -> tableName.isEmpty()
                        ? catalog.getRunHistory().listAll()
                        : catalog.getRunHistory().listByTableOrBaseName(tableName));
    }

    /// Returns the ID of each table's latest merge, if its undo data is retained. Only these runs can be undone
    /// next.
    public static Set<String> findUndoableRunIds(List<Run> runsNewestFirst) {
        Set<String> seenTableNames = new HashSet<>();
        return runsNewestFirst.stream()
                .filter(run -> run.outcome() == Run.Outcome.MERGED
                        && seenTableNames.add(run.table().toLowerCase(Locale.ROOT))
                        && run.undoKept())
                .map(Run::id)
                .collect(Collectors.toSet());
    }

    /// Undoes the latest merge into `tableName` and returns its run.
    ///
    /// @param runId the expected ID of the latest merge, which prevents undoing a newer run by accident; empty to
    ///     accept any
    public Run undoLatestMerge(String tableName, String runId, ProgressListener listener, CancelSignal cancel) {
        ProgressMonitor monitor = new ProgressMonitor(listener, cancel);
        return CatalogAccess.callForWriting(requireDatabase(tableName), monitor, catalog -> {
            // One table's name can equal another's base name, so resolve the table to lock from the run.
            Run requestedRun = requireLatestMerge(
                    catalog.getRunHistory().listByTableOrBaseName(tableName).stream()
                            .filter(run -> runId.isEmpty() || run.id().equals(runId))
                            .toList(),
                    runId.isEmpty() ? tableName : tableName + " with the run id " + runId);
            TableName table = lockTables(catalog, requestedRun);
            Run run = requireLatestMerge(catalog.getRunHistory().listByTable(table), tableName);
            if (!runId.isEmpty() && !run.id().equals(runId)) {
                throw LandfallException.refused("Run " + runId + " is not the latest merge into " + run.table()
                        + ". Undo run " + run.id() + " (" + Run.localTime(run.time()) + ") first.");
            }
            monitor.beginStage(Progress.Stage.UNDOING);
            new UndoOperation(catalog, run).apply();
            return run;
        });
    }

    /// Deletes the undo data and stored invalid rows of `tableName`. Returns the number of runs that can no longer
    /// be undone.
    public int purgeUndoData(String tableName, DataFolder dataDirectory) {
        return CatalogAccess.callForWriting(requireDatabase(tableName), ProgressMonitor.createSilent(), catalog -> {
            List<Run> exactMatches =
                    catalog.getRunHistory().listByTable(catalog.getDatabase().resolveTableName(tableName));
            List<Run> runs =
                    exactMatches.isEmpty() ? catalog.getRunHistory().listByTableOrBaseName(tableName) : exactMatches;
            if (runs.isEmpty()) {
                throw createNoMergeException(tableName);
            }
            List<TableName> tables = runs.stream()
                    .collect(Collectors.toMap(
                            run -> List.of(run.baseTable(), run.table()),
                            run -> run,
                            (first, _) -> first,
                            LinkedHashMap::new))
                    .values()
                    .stream()
                    .map(run -> lockTables(catalog, run))
                    .distinct()
                    .toList();
            runs.forEach(run -> InvalidRows.of(dataDirectory, run.id()).delete());
            return tables.stream()
                    .mapToInt(table -> new UndoData(catalog).retainNewestRuns(0, table))
                    .sum();
        });
    }

    /// Acquires the locks that `run` held, and returns its target table.
    private static TableName lockTables(Catalog catalog, Run run) {
        TableName table = catalog.getDatabase().resolveTableName(run.table());
        RunSession.lockTables(catalog, run.baseTable(), table);
        return table;
    }

    private DatabaseAddress requireDatabase(String tableName) {
        if (!database.exists()) {
            throw createNoMergeException(tableName);
        }
        return database;
    }

    private static Run requireLatestMerge(List<Run> runs, String tableName) {
        return runs.stream()
                .filter(run -> run.outcome() == Run.Outcome.MERGED)
                .findFirst()
                .orElseThrow(() -> createNoMergeException(tableName));
    }

    private static LandfallException createNoMergeException(String tableName) {
        return LandfallException.refused("There is no merge into " + tableName + " to undo.");
    }
}
