package landfall.db;

import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import landfall.spec.DataFileSpec;

/// Names, locates and recognizes Landfall's internal tables.
///
/// @param schema the work schema; empty for the session's schema
public record WorkTables(String schema) {
    public static final WorkTables DEFAULT = new WorkTables("");

    /// The tables that exist once per work schema.
    public enum SharedTable {
        FORMAT("LandfallFormat"),
        SPECS("LandfallSpecs"),
        RUNS("LandfallRuns"),
        TABLE_METADATA("LandfallTables"),
        LOCKS("LandfallLocks"),
        EARLY_LOAD("LandfallEarly");

        private final String tableName;

        SharedTable(String tableName) {
            this.tableName = tableName;
        }
    }

    /// The tables that exist only during a run. Each name ends with the base name whose lock the run holds.
    public enum ScratchTable {
        /// The materialized result of a query.
        QUERY("LandfallQuery"),
        /// The keys of invalid rows, which are excluded from deletion.
        INVALID_KEYS("LandfallKeep"),
        /// The rows that a merge inserts, updates or deletes.
        CHANGE_SET("LandfallDiff"),
        /// A new or rebuilt Source table, until it is filled and renamed.
        NEW_TABLE("LandfallNew");

        private final String prefix;

        ScratchTable(String prefix) {
            this.prefix = prefix;
        }
    }

    /// The tables that hold a run's undo data. Each name ends with the run ID.
    public enum UndoTable {
        BEFORE("LandfallBefore_"),
        AFTER("LandfallAfter_");

        private final String prefix;

        UndoTable(String prefix) {
            this.prefix = prefix;
        }
    }

    public TableName locate(SharedTable table) {
        return new TableName(schema, table.tableName);
    }

    /// `NEW_TABLE` is always in the session's schema, because a rename cannot move it to the Source table's schema.
    public TableName locate(ScratchTable table, String baseTable) {
        return new TableName(table == ScratchTable.NEW_TABLE ? "" : schema, table.prefix + baseTable);
    }

    public TableName locate(UndoTable table, String runId) {
        return new TableName(schema, table.prefix + runId);
    }

    public TableName locateImportTable(String baseTable) {
        return new TableName(schema, DataFileSpec.importTableOf(baseTable));
    }

    /// Returns a random name for a temporary object, such as a stage or an index, that contains `purpose`.
    public static String createUniqueName(String purpose) {
        return "Landfall" + purpose + "_" + UUID.randomUUID().toString().replace("-", "");
    }

    /// Returns whether `table` has the name of a shared, undo or scratch table.
    ///
    /// @param isBaseTable tests whether a base name is in use, which distinguishes `LandfallNewClaims` from a
    ///     user's `LandfallNewsletter`
    public static boolean isReservedName(TableName table, Predicate<String> isBaseTable) {
        String name = table.name();
        return Stream.of(SharedTable.values()).anyMatch(sharedTable -> sharedTable.tableName.equalsIgnoreCase(name))
                || Stream.of(UndoTable.values())
                        .anyMatch(undoTable -> name.matches("(?i)" + undoTable.prefix + "\\p{XDigit}{10}"))
                || Stream.of(ScratchTable.values())
                        .map(scratchTable -> scratchTable.prefix)
                        .anyMatch(prefix -> name.regionMatches(true, 0, prefix, 0, prefix.length())
                                && isBaseTable.test(name.substring(prefix.length())));
    }
}
