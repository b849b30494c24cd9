package landfall.catalog;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.SqlExecutor;
import landfall.db.TableName;
import landfall.db.TableNameResolver;
import landfall.db.WorkTables;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// Landfall's internal tables in a target database. They are created on the first write, so reading needs no DDL
/// privileges.
public final class Catalog {
    public static final int FORMAT_VERSION = 1;

    private static final DateTimeFormatter TIMESTAMP_FORMAT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final CatalogTable FORMAT_TABLE =
            new CatalogTable(WorkTables.SharedTable.FORMAT, List.of(CatalogTable.defineIntegerColumn("FormatVersion")));

    private final Database db;
    private boolean tablesExist;

    /// Throws if the tables have a format version newer than `FORMAT_VERSION`.
    public Catalog(Database db) {
        this.db = db;
        tablesExist = catalogTablesExist();
    }

    private boolean catalogTablesExist() {
        if (db.findTable(FORMAT_TABLE.getName(db)).isEmpty()) {
            return false;
        }
        long version = db.getSqlExecutor().queryLong("SELECT MAX(FormatVersion) FROM " + FORMAT_TABLE.getTableRef(db));
        if (version > FORMAT_VERSION) {
            throw LandfallException.failed("This database's specs and history have format version " + version
                    + ", but the maximum supported version is " + FORMAT_VERSION + ". Install a newer Landfall.");
        }
        return version > 0;
    }

    /// Returns the catalog, creating its tables if they are missing. Call it before starting a transaction that
    /// writes to them.
    public static Catalog openForWriting(DatabaseAddress address, Database db, ProgressMonitor monitor) {
        Catalog catalog = new Catalog(db);
        if (!catalog.tablesExist) {
            // A separate session, so that the lock is released here and not at the end of the caller's run.
            try (Database setupSession = address.open(monitor)) {
                setupSession.acquireLock(FORMAT_TABLE.getName(db));
                if (!new Catalog(setupSession).tablesExist) {
                    createTables(setupSession);
                }
            }
            catalog.tablesExist = true;
        }
        return catalog;
    }

    private static void createTables(Database db) {
        db.getSqlExecutor().runInTransaction(() -> {
            Stream.of(SpecStore.TABLE, RunHistory.TABLE, TableMetadataStore.TABLE, FORMAT_TABLE)
                    .filter(table -> db.findTable(table.getName(db)).isEmpty())
                    .forEach(table -> table.create(db));
            FORMAT_TABLE.insertRow(db, (long) FORMAT_VERSION);
        });
    }

    /// Returns whether `table` is one of Landfall's own catalog, work or Import tables.
    public boolean isInternalTable(TableName table) {
        return WorkTables.isReservedName(
                        table, baseTable -> isImportTable(db.getWorkTables().locateImportTable(baseTable)))
                || isImportTable(table);
    }

    private boolean isImportTable(TableName table) {
        return getTableMetadataStore().hasKey(table, TableMetadataStore.MetadataKey.OWN_IMPORT);
    }

    public TableName resolveSourceTable(DataFileSpec spec) {
        return db.resolveTableName(spec.sourceTable());
    }

    public SpecStore getSpecStore() {
        return new SpecStore(this);
    }

    public RunHistory getRunHistory() {
        return new RunHistory(this);
    }

    public TableMetadataStore getTableMetadataStore() {
        return new TableMetadataStore(this);
    }

    public Database getDatabase() {
        return db;
    }

    <T> List<T> selectRows(CatalogTable table, String clauses, SqlExecutor.RowMapper<T> mapper, Object... parameters) {
        return tablesExist
                ? db.getSqlExecutor()
                        .queryList(
                                "SELECT " + table.buildColumnList() + " FROM " + table.getTableRef(db) + " " + clauses,
                                mapper,
                                parameters)
                : List.of();
    }

    /// Returns the rows of `table` whose `TableId` is any spelling of `targetTable`. The caller must resolve each
    /// row's name, because one spelling can denote two tables.
    ///
    /// @param clauses the SQL that follows the `WHERE` condition on `TableId`
    <T> List<T> selectRowsByTable(
            CatalogTable table,
            TableName targetTable,
            String clauses,
            SqlExecutor.RowMapper<T> mapper,
            Object... parameters) {
        List<String> lookupKeys =
                TableNameResolver.listLookupKeys(targetTable, db.getDialect().schema());
        return selectRows(
                table,
                "WHERE TableId IN (" + String.join(", ", Collections.nCopies(lookupKeys.size(), "?")) + ") " + clauses,
                mapper,
                Stream.concat(lookupKeys.stream(), Stream.of(parameters)).toArray());
    }

    /// Returns `name` in lower case for lookups, because databases differ in case sensitivity.
    static String toLookupKey(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /// Formats `time` as fixed-length UTC text, which sorts and parses the same in every database. Returns null for
    /// null.
    static @Nullable String formatTimestamp(@Nullable Instant time) {
        return time == null ? null : TIMESTAMP_FORMAT.format(time);
    }

    static @Nullable Instant parseTimestamp(@Nullable String text) {
        return text == null ? null : Instant.parse(text);
    }

    public static Instant getCurrentTime() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    public static String getUserName() {
        return MessageFormatter.truncate(System.getProperty("user.name", ""), CatalogTable.NAME_WIDTH);
    }
}
