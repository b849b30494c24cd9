package landfall.task;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import landfall.base.LandfallException;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.catalog.TableMetadataStore;
import landfall.db.DatabaseAddress;
import landfall.db.TableName;
import landfall.read.TableFile;
import landfall.spec.ColumnMatch;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecJson;
import landfall.value.RuleValidator;

/// Reads and modifies the specs saved in one database.
public record SpecLibrary(DatabaseAddress database) {
    /// A summary of one saved spec.
    ///
    /// @param activeVersion the version that imports use
    /// @param approvedOnly whether the spec's table accepts only approved specs
    public record Entry(SavedSpec activeVersion, SavedSpec latestVersion, Optional<Run> lastRun, boolean approvedOnly) {
        /// Returns "Approved", "Draft", or "Approved, draft waiting".
        public String formatStatus() {
            return activeVersion.getStatusLabel()
                    + (latestVersion.version() > activeVersion.version() ? ", draft waiting" : "");
        }

        public String formatLastRun() {
            return lastRun.map(run -> Run.localTime(run.time()) + ", "
                            + run.outcome().toString().toLowerCase(Locale.ROOT))
                    .orElse("Never");
        }
    }

    public List<Entry> listEntries() {
        return CatalogAccess.readOrDefault(database, List.of(), catalog -> {
            List<Run> runs = catalog.getRunHistory().listAll();
            return catalog.getSpecStore().listActiveVersions().stream()
                    .map(savedSpec -> createEntry(catalog, savedSpec, runs))
                    .toList();
        });
    }

    public Entry getEntry(String key) {
        return CatalogAccess.callForReading(requireDatabase(key), ProgressMonitor.createSilent(), catalog -> {
            SavedSpec savedSpec = catalog.getSpecStore().requireActiveVersion(key);
            return createEntry(
                    catalog,
                    savedSpec,
                    catalog.getRunHistory().listByTable(catalog.resolveSourceTable(savedSpec.spec())));
        });
    }

    private static Entry createEntry(Catalog catalog, SavedSpec savedSpec, List<Run> runs) {
        DataFileSpec spec = savedSpec.spec();
        return new Entry(
                savedSpec,
                catalog.getSpecStore().findLatestVersion(spec.key()).orElse(savedSpec),
                runs.stream()
                        .filter(run -> run.specKey().equalsIgnoreCase(spec.key()))
                        .findFirst(),
                catalog.getTableMetadataStore()
                        .hasKey(catalog.resolveSourceTable(spec), TableMetadataStore.MetadataKey.APPROVED_SPECS_ONLY));
    }

    /// Returns the versions saved under `key`, oldest first, or an empty list if there are none.
    public List<SavedSpec> listVersions(String key) {
        return CatalogAccess.readOrDefault(
                database, List.of(), catalog -> catalog.getSpecStore().listVersions(key));
    }

    /// Returns one version of the spec saved under `key`. Throws if it does not exist.
    ///
    /// @param version the version number, or `SpecStore.LATEST`
    public SavedSpec getVersion(String key, int version) {
        return CatalogAccess.callForReading(
                requireDatabase(key),
                ProgressMonitor.createSilent(),
                catalog -> catalog.getSpecStore().requireVersion(key, version));
    }

    public SavedSpec getActiveVersion(String key) {
        return CatalogAccess.callForReading(
                requireDatabase(key),
                ProgressMonitor.createSilent(),
                catalog -> catalog.getSpecStore().requireActiveVersion(key));
    }

    /// Returns `database`, or reports `key` as unknown if the database does not exist, so that a lookup never
    /// creates it.
    private DatabaseAddress requireDatabase(String key) {
        if (!database.exists()) {
            throw SpecStore.createUnknownSpecError(key, List.of());
        }
        return database;
    }

    /// Returns the spec that fills `tableName`, however either spells that name.
    public Optional<SavedSpec> findBySourceTable(String tableName) {
        return CatalogAccess.readOrDefault(
                database, Optional.empty(), catalog -> catalog.getSpecStore().findBySourceTable(tableName));
    }

    public Optional<SavedSpec> findByBaseTable(String baseTable) {
        return CatalogAccess.readOrDefault(
                database, Optional.empty(), catalog -> catalog.getSpecStore().findByBaseTable(baseTable));
    }

    /// Returns the active specs whose similarity to `file` is at least 0.5, most similar first.
    public List<SavedSpec> findMatchingSpecs(TableFile file) {
        List<SavedSpec> activeSpecs = CatalogAccess.readOrDefault(
                database, List.of(), catalog -> catalog.getSpecStore().listActiveVersions());
        String baseTable = DataFileSpec.baseTableFor(file.getName());
        return activeSpecs.stream()
                .filter(savedSpec -> computeSimilarity(savedSpec.spec(), file) >= 0.5)
                .sorted(Comparator.<SavedSpec>comparingDouble(savedSpec -> computeSimilarity(savedSpec.spec(), file))
                        .thenComparing(savedSpec -> savedSpec.spec().baseTable().equalsIgnoreCase(baseTable))
                        .thenComparing(SavedSpec::savedOn)
                        .reversed())
                .toList();
    }

    /// Returns the fraction of columns that `spec` and `file` have in common. Returns 0 if only one of them has a
    /// header, or if neither has one and their column counts differ.
    private static double computeSimilarity(DataFileSpec spec, TableFile file) {
        boolean hasHeader = file.getFormat().hasHeader();
        if (spec.format().hasHeader() != hasHeader
                || (!hasHeader && spec.columns().size() != file.getColumnCount())) {
            return 0;
        }
        return new ColumnMatch(spec.columns(), file.listColumnHeaders(), hasHeader, Map.of()).getMatchedCount()
                / (double) Math.max(spec.columns().size(), file.getColumnCount());
    }

    /// Saves `spec` as a new version, unless it equals the latest version.
    ///
    /// @param basedOn the version that was edited, used to detect a concurrent save; 0 for a new key, or
    ///     `SpecStore.LATEST` to skip the check
    public SavedSpec saveSpec(DataFileSpec spec, int basedOn, String comment) {
        return CatalogAccess.callForWriting(
                database,
                ProgressMonitor.createSilent(),
                catalog -> catalog.getSpecStore().save(spec, basedOn, comment));
    }

    /// Saves a copy of `version` as the latest version, which is a draft.
    public SavedSpec restoreVersion(String key, int version) {
        return CatalogAccess.callForWriting(
                requireDatabase(key),
                ProgressMonitor.createSilent(),
                catalog -> catalog.getSpecStore()
                        .save(
                                catalog.getSpecStore()
                                        .requireVersion(key, version)
                                        .spec(),
                                SpecStore.LATEST,
                                "Restored from version " + version));
    }

    public SavedSpec approveVersion(String key, int version) {
        return CatalogAccess.callForWriting(
                requireDatabase(key),
                ProgressMonitor.createSilent(),
                catalog -> catalog.getSpecStore().approve(key, version));
    }

    /// Sets whether the table of the spec `key` accepts only approved specs, and returns the table's name.
    public String setApprovedOnly(String key, boolean approvedOnly) {
        return CatalogAccess.callForWriting(requireDatabase(key), ProgressMonitor.createSilent(), catalog -> {
            TableName tableName = catalog.resolveSourceTable(
                    catalog.getSpecStore().requireActiveVersion(key).spec());
            if (approvedOnly) {
                catalog.getTableMetadataStore()
                        .setKey(tableName, TableMetadataStore.MetadataKey.APPROVED_SPECS_ONLY, "");
            } else {
                catalog.getTableMetadataStore()
                        .removeKey(tableName, TableMetadataStore.MetadataKey.APPROVED_SPECS_ONLY);
            }
            return tableName.toString();
        });
    }

    public static DataFileSpec readSpecFile(Path file) {
        try {
            DataFileSpec spec = SpecJson.parse(Files.readString(file)).validated();
            spec.columns().forEach(RuleValidator::validate);
            return spec;
        } catch (IOException e) {
            throw LandfallException.failed("Could not read " + file, e);
        } catch (LandfallException e) {
            throw LandfallException.refused(file.getFileName() + ": " + e.getText());
        }
    }
}
