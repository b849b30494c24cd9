package landfall.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.spec.MergeMode;

/// The history of all runs against a database.
public final class RunHistory {
    static final CatalogTable TABLE = new CatalogTable(
            WorkTables.SharedTable.RUNS,
            Stream.of(
                            Stream.of(CatalogTable.defineTextColumn("RunId").asKey()),
                            Stream.of("BaseId", "TableId", "BaseTable", "TableName", "RunBy", "RunOn")
                                    .map(CatalogTable::defineTextColumn),
                            Stream.of(CatalogTable.defineLongTextColumn("FileName")),
                            Stream.of("FileHash", "FileTime", "SpecKey", "MergeMode", "Outcome")
                                    .map(CatalogTable::defineTextColumn),
                            Stream.of("KeyColumns", "Detail").map(CatalogTable::defineLongTextColumn),
                            Stream.of(
                                            "SpecVersion",
                                            "Loaded",
                                            "Invalid",
                                            "Skipped",
                                            "Corrected",
                                            "Inserted",
                                            "Updated",
                                            "Unchanged",
                                            "Deleted",
                                            "UndoKept")
                                    .map(CatalogTable::defineIntegerColumn))
                    .flatMap(Function.identity())
                    .toList());

    private final Catalog catalog;

    RunHistory(Catalog catalog) {
        this.catalog = catalog;
    }

    /// Returns all runs, newest first.
    public List<Run> listAll() {
        return selectRuns("ORDER BY RunOn DESC");
    }

    /// Returns the runs whose table name or base name is `name`, newest first.
    public List<Run> listByTableOrBaseName(String name) {
        return selectRunsByTable(
                        catalog.getDatabase().resolveTableName(name), "OR BaseId = ?", Catalog.toLookupKey(name))
                .filter(run -> run.baseTable().equalsIgnoreCase(name)
                        || isRunOf(run, catalog.getDatabase().resolveTableName(name)))
                .toList();
    }

    /// Returns the runs into `table`, newest first.
    public List<Run> listByTable(TableName table) {
        return selectRunsByTable(table, "").filter(run -> isRunOf(run, table)).toList();
    }

    private static boolean isRunOf(Run run, TableName table) {
        return Catalog.toLookupKey(run.table()).equals(table.toLookupKey());
    }

    public Optional<Run> find(String id) {
        return selectRuns("WHERE RunId = ?", id).stream().findFirst();
    }

    /// Returns the current time, or 1 microsecond after the latest run of `table` if that is later (clock skew).
    /// This timestamp identifies the rows that a run wrote.
    public Instant getNextTimestamp(TableName table) {
        Instant now = Catalog.getCurrentTime();
        return listByTable(table).stream()
                .findFirst()
                .map(run -> run.time().plus(1, ChronoUnit.MICROS))
                .filter(now::isBefore)
                .orElse(now);
    }

    /// Inserts `run`, replacing any entry with the same ID, so that a retried run has one entry with its last
    /// outcome.
    public void saveRun(Run run) {
        if (find(run.id()).isPresent()) {
            catalog.getDatabase()
                    .getSqlExecutor()
                    .execute("DELETE FROM " + TABLE.getTableRef(catalog.getDatabase()) + " WHERE RunId = ?", run.id());
        }
        RunCounts counts = run.counts();
        TABLE.insertRow(
                catalog.getDatabase(),
                run.id(),
                Catalog.toLookupKey(run.baseTable()),
                Catalog.toLookupKey(run.table()),
                run.baseTable(),
                run.table(),
                run.user(),
                Catalog.formatTimestamp(run.time()),
                run.input().name(),
                run.input().sha256(),
                Catalog.formatTimestamp(run.input().time()),
                run.specKey(),
                run.mode().name(),
                run.outcome().name(),
                String.join("\n", run.keys()),
                run.detail(),
                (long) run.specVersion(),
                counts.loaded(),
                counts.invalid(),
                counts.skipped(),
                counts.corrected(),
                counts.inserted(),
                counts.updated(),
                counts.unchanged(),
                counts.deleted(),
                run.undoKept() ? 1L : 0L);
    }

    public void markUndone(Run run) {
        updateRun(
                "Outcome = ?, Detail = ?, UndoKept = 0",
                Run.Outcome.UNDONE.name(),
                "Undone by " + Catalog.getUserName() + " at "
                        + Catalog.getCurrentTime().truncatedTo(ChronoUnit.SECONDS),
                run.id());
    }

    public void markUndoUnavailable(Run run) {
        updateRun("UndoKept = 0", run.id());
    }

    private void updateRun(String assignments, Object... parameters) {
        catalog.getDatabase()
                .getSqlExecutor()
                .execute(
                        "UPDATE " + TABLE.getTableRef(catalog.getDatabase()) + " SET " + assignments
                                + " WHERE RunId = ?",
                        parameters);
    }

    private List<Run> selectRuns(String clauses, Object... parameters) {
        return catalog.selectRows(TABLE, clauses, RunHistory::readRun, parameters).stream()
                .map(this::resolveTable)
                .toList();
    }

    private Stream<Run> selectRunsByTable(TableName table, String condition, Object... parameters) {
        return catalog
                .selectRowsByTable(TABLE, table, condition + " ORDER BY RunOn DESC", RunHistory::readRun, parameters)
                .stream()
                .map(this::resolveTable);
    }

    private Run resolveTable(Run run) {
        return run.withTable(catalog.getDatabase().resolveTableName(run.table()).toString());
    }

    private static Run readRun(ResultSet row) throws SQLException {
        return new Run(
                row.getString(1),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                Instant.parse(row.getString(7)),
                new Run.Input(row.getString(8), row.getString(9), Catalog.parseTimestamp(row.getString(10))),
                row.getString(11),
                row.getInt(16),
                MergeMode.valueOf(row.getString(12)),
                row.getString(14).lines().toList(),
                new RunCounts(
                        row.getLong(17),
                        row.getLong(18),
                        row.getLong(19),
                        row.getLong(20),
                        row.getLong(21),
                        row.getLong(22),
                        row.getLong(23),
                        row.getLong(24)),
                Run.Outcome.valueOf(row.getString(13)),
                row.getString(15),
                row.getLong(25) == 1);
    }
}
