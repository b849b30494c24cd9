package landfall.catalog;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.Database;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecJson;
import landfall.value.ValueParser;

/// The append-only store of specs. Saving adds a version and never overwrites one.
public final class SpecStore {
    /// A version argument that stands for the latest version. As `baseVersion`, it disables the conflict check.
    public static final int LATEST = -1;

    static final CatalogTable TABLE = new CatalogTable(
            WorkTables.SharedTable.SPECS,
            List.of(
                    CatalogTable.defineTextColumn("SpecId").asKey(),
                    CatalogTable.defineIntegerColumn("SpecVersion").asKey(),
                    CatalogTable.defineTextColumn("BaseId"),
                    CatalogTable.defineLongTextColumn("SpecJson"),
                    CatalogTable.defineTextColumn("SavedBy"),
                    CatalogTable.defineTextColumn("SavedOn"),
                    CatalogTable.defineLongTextColumn("Remark"),
                    CatalogTable.defineTextColumn("ApprovedBy"),
                    CatalogTable.defineTextColumn("ApprovedOn")));

    private final Catalog catalog;

    SpecStore(Catalog catalog) {
        this.catalog = catalog;
    }

    /// Returns the versions of `key`, oldest first, or an empty list if `key` is not saved.
    public List<SavedSpec> listVersions(String key) {
        return selectSpecs("WHERE SpecId = ? ORDER BY SpecVersion", Catalog.toLookupKey(key));
    }

    public Optional<SavedSpec> findLatestVersion(String key) {
        return selectSpecs(
                        "WHERE SpecId = ? AND SpecVersion = (SELECT MAX(SpecVersion) FROM "
                                + TABLE.getTableRef(catalog.getDatabase()) + " WHERE SpecId = ?)",
                        Catalog.toLookupKey(key),
                        Catalog.toLookupKey(key))
                .stream()
                .findFirst();
    }

    /// Returns the version that imports use: the most recently approved one, otherwise the latest. Empty if `key`
    /// is not saved.
    public Optional<SavedSpec> findActiveVersion(String key) {
        return selectSpecs(
                        "WHERE SpecId = ? AND ApprovedOn IS NOT NULL ORDER BY ApprovedOn DESC",
                        Catalog.toLookupKey(key))
                .stream()
                .findFirst()
                .or(() -> findLatestVersion(key));
    }

    public SavedSpec requireActiveVersion(String key) {
        return findActiveVersion(key).orElseThrow(() -> createUnknownSpecError(key));
    }

    public SavedSpec requireVersion(String key, int version) {
        List<SavedSpec> versions = listVersions(key);
        if (versions.isEmpty()) {
            throw createUnknownSpecError(key);
        }
        if (version != LATEST && (version < 1 || version > versions.size())) {
            throw LandfallException.usage(
                    "The spec " + key + " has no version " + version + ". Its latest is " + versions.size() + ".");
        }
        return versions.get((version == LATEST ? versions.size() : version) - 1);
    }

    private LandfallException createUnknownSpecError(String key) {
        return createUnknownSpecError(
                key,
                listActiveVersions().stream().map(saved -> saved.spec().key()).toList());
    }

    public static LandfallException createUnknownSpecError(String key, List<String> keys) {
        return LandfallException.usage("No spec is saved as " + MessageFormatter.quote(key) + "."
                + (keys.isEmpty() ? "" : " The saved specs are " + MessageFormatter.formatList(keys) + "."));
    }

    /// Returns the active spec whose base table is `baseTable`: the one with that key if it qualifies, otherwise
    /// the most recently saved one.
    public Optional<SavedSpec> findByBaseTable(String baseTable) {
        Stream<String> otherKeys = catalog
                .selectRows(
                        TABLE,
                        "WHERE BaseId = ? ORDER BY SavedOn DESC",
                        row -> row.getString(1),
                        Catalog.toLookupKey(baseTable))
                .stream();
        return Stream.concat(Stream.of(baseTable), otherKeys)
                .distinct()
                .flatMap(key -> findActiveVersion(key).stream())
                .filter(saved -> saved.spec().baseTable().equalsIgnoreCase(baseTable))
                .findFirst();
    }

    /// Returns an active spec whose Source table is `tableName` in any spelling, or empty if there is none. Prefers
    /// a spec with the same spelling, then the most recently saved one.
    public Optional<SavedSpec> findBySourceTable(String tableName) {
        Database db = catalog.getDatabase();
        return listActiveVersions().stream()
                .filter(saved -> db.resolveTableName(saved.spec().sourceTable())
                        .equalsIgnoreCase(db.resolveTableName(tableName)))
                .max(Comparator.comparing(
                                (SavedSpec saved) -> saved.spec().sourceTable().equalsIgnoreCase(tableName))
                        .thenComparing(SavedSpec::savedOn));
    }

    /// A spec's lock shares the namespace of the table locks.
    private void lockSpec(String key) {
        catalog.getDatabase().acquireLock(TableName.of("The spec " + key));
    }

    public List<SavedSpec> listActiveVersions() {
        return catalog.selectRows(TABLE, "WHERE SpecVersion = 1 ORDER BY SpecId", row -> row.getString(1)).stream()
                .flatMap(key -> findActiveVersion(key).stream())
                .toList();
    }

    /// Saves `spec` as a new version. If it equals the latest version, returns that version instead.
    ///
    /// @param baseVersion the version that was edited, or 0 for a new key. Throws if a later version exists, to
    ///     prevent a lost update.
    public SavedSpec save(DataFileSpec spec, int baseVersion, String comment) {
        spec.validated().columns().forEach(ValueParser::new);
        lockSpec(spec.key());
        Optional<SavedSpec> latest = findLatestVersion(spec.key());
        String json = SpecJson.serialize(spec);
        if (latest.isPresent() && SpecJson.serialize(latest.get().spec()).equals(json)) {
            return latest.get();
        }
        int latestVersion = latest.map(SavedSpec::version).orElse(0);
        if (baseVersion != LATEST && baseVersion != latestVersion && latest.isPresent()) {
            throw createVersionConflictError(latest.get());
        }
        SavedSpec saved = new SavedSpec(
                spec, latestVersion + 1, Catalog.getUserName(), Catalog.getCurrentTime(), comment, null, null);
        TABLE.insertRow(
                catalog.getDatabase(),
                Catalog.toLookupKey(spec.key()),
                (long) saved.version(),
                Catalog.toLookupKey(spec.baseTable()),
                json,
                saved.savedBy(),
                Catalog.formatTimestamp(saved.savedOn()),
                comment,
                null,
                null);
        return saved;
    }

    public static LandfallException createVersionConflictError(SavedSpec latest) {
        return LandfallException.refused(
                "The spec was saved meanwhile",
                latest.savedBy() + " has saved version " + latest.version() + " of the spec "
                        + latest.spec().key()
                        + ", which this one is not based on. Open that version and make your change there, or use another name.");
    }

    /// Approves `version` of `key`, which makes it the active version. An existing approval is never overwritten.
    public SavedSpec approve(String key, int version) {
        lockSpec(key);
        SavedSpec saved = requireVersion(key, version);
        if (saved.isApproved()) {
            SavedSpec activeVersion = requireActiveVersion(key);
            if (activeVersion.version() != saved.version()) {
                throw LandfallException.refused("Version " + saved.version() + " was approved before, and version "
                        + activeVersion.version() + " has replaced it. Restore it as a new version, and approve that.");
            }
            return saved;
        }
        catalog.getDatabase()
                .getSqlExecutor()
                .execute(
                        "UPDATE " + TABLE.getTableRef(catalog.getDatabase())
                                + " SET ApprovedBy = ?, ApprovedOn = ? WHERE SpecId = ? AND SpecVersion = ?",
                        Catalog.getUserName(),
                        Catalog.formatTimestamp(Catalog.getCurrentTime()),
                        Catalog.toLookupKey(key),
                        (long) saved.version());
        return requireVersion(key, saved.version());
    }

    private List<SavedSpec> selectSpecs(String clauses, Object... parameters) {
        return catalog.selectRows(
                TABLE,
                clauses,
                row -> new SavedSpec(
                        SpecJson.parse(row.getString(4)),
                        row.getInt(2),
                        row.getString(5),
                        Instant.parse(row.getString(6)),
                        row.getString(7),
                        row.getString(8),
                        Catalog.parseTimestamp(row.getString(9))),
                parameters);
    }
}
