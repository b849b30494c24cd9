package landfall.catalog;

import java.util.List;
import java.util.Optional;
import landfall.db.Database;
import landfall.db.TableName;
import landfall.db.WorkTables;

/// Stores per-table metadata that cannot be derived from the database schema.
public final class TableMetadataStore {
    static final CatalogTable TABLE = new CatalogTable(
            WorkTables.SharedTable.TABLE_METADATA,
            List.of(
                    CatalogTable.defineTextColumn("TableId").asKey(),
                    CatalogTable.defineTextColumn("Mark").asKey(),
                    CatalogTable.defineTextColumn("RunId")));

    public enum MetadataKey {
        /// A Source table that Landfall created and may therefore rebuild.
        OWN_SOURCE,
        /// An Import table that Landfall created. The run ID identifies the run whose rows it contains.
        OWN_IMPORT,
        APPROVED_SPECS_ONLY
    }

    private final Catalog catalog;

    TableMetadataStore(Catalog catalog) {
        this.catalog = catalog;
    }

    /// A stored key, under any spelling of its table.
    private record Entry(String tableId, String runId) {}

    private List<Entry> listEntries(TableName table, MetadataKey key) {
        return catalog
                .selectRowsByTable(
                        TABLE, table, "AND Mark = ?", row -> new Entry(row.getString(1), row.getString(3)), key.name())
                .stream()
                .filter(entry -> entry.tableId.equals(table.toLookupKey())
                        || catalog.getDatabase().resolveTableName(entry.tableId).equalsIgnoreCase(table))
                .toList();
    }

    /// Returns the ID of the run that set `key` on `table`, or empty if `key` is not set.
    public Optional<String> findRunId(TableName table, MetadataKey key) {
        return listEntries(table, key).stream().map(Entry::runId).findFirst();
    }

    public boolean hasKey(TableName table, MetadataKey key) {
        return findRunId(table, key).isPresent();
    }

    public void setKey(TableName table, MetadataKey key, String runId) {
        Database db = catalog.getDatabase();
        if (db.getSqlExecutor()
                        .execute(
                                "UPDATE " + TABLE.getTableRef(db) + " SET RunId = ? WHERE TableId = ? AND Mark = ?",
                                runId,
                                table.toLookupKey(),
                                key.name())
                == 0) {
            TABLE.insertRow(db, table.toLookupKey(), key.name(), runId);
        }
    }

    public void removeKey(TableName table, MetadataKey key) {
        Database db = catalog.getDatabase();
        for (Entry entry : listEntries(table, key)) {
            db.getSqlExecutor()
                    .execute(
                            "DELETE FROM " + TABLE.getTableRef(db) + " WHERE TableId = ? AND Mark = ?",
                            entry.tableId,
                            key.name());
        }
    }
}
