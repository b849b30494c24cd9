package landfall.merge;

import java.util.List;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.catalog.Catalog;
import landfall.db.Database;
import landfall.db.TableName;
import landfall.db.WorkTables;

/// Manages the lifetime of the tables that exist only during a run.
public final class ScratchTables {
    private ScratchTables() {}

    /// Returns the name to create `table` under, and registers it to be dropped when `db` closes.
    static TableName reserveName(Database db, WorkTables.ScratchTable table, String baseTable) {
        TableName name = db.getWorkTables().locate(table, baseTable);
        db.executeOnClose("DROP TABLE IF EXISTS " + db.getDialect().getTableRef(name));
        return name;
    }

    /// Drops the scratch tables of `baseTable` that a killed run left behind, because they contain that run's rows.
    /// Throws if such a name is taken although no run has used `baseTable`, since that table is the user's.
    public static void dropOrphanedTables(Catalog catalog, String baseTable) {
        Database db = catalog.getDatabase();
        List<TableName> scratchNames = Stream.of(WorkTables.ScratchTable.values())
                .map(table -> db.getWorkTables().locate(table, baseTable))
                .toList();
        scratchNames.stream()
                .map(TableName::schema)
                .distinct()
                .flatMap(schema -> db.listTableNames(schema).stream().map(name -> new TableName(schema, name)))
                .filter(name -> scratchNames.stream().anyMatch(name::equalsIgnoreCase))
                .forEach(name -> {
                    if (!catalog.isInternalTable(name)) {
                        throw LandfallException.refused(
                                "The base name " + baseTable + " needs a work table " + name
                                        + ", but Landfall did not create the table of that name. Choose another base name, or rename that table.");
                    }
                    db.dropTableIfExists(name);
                });
    }
}
