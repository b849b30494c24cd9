package landfall.task.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.Remedy;
import landfall.catalog.Catalog;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.db.TableName;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import org.jspecify.annotations.Nullable;

/// The spec that a request resolves to before its file is read.
///
/// @param spec null if the spec has to be inferred
/// @param savedSpec the active version saved under `key`, or null
/// @param latestSpec the latest version saved under `key`, or null
public record SpecResolver(
        String key,
        String baseTable,
        @Nullable String existingTable,
        @Nullable DataFileSpec spec,
        @Nullable SavedSpec savedSpec,
        @Nullable SavedSpec latestSpec) {
    public static SpecResolver of(SpecRequest request, Catalog catalog) {
        SpecStore specStore = catalog.getSpecStore();
        TableName target = request.existingTable() == null
                ? null
                : catalog.getDatabase().resolveTableName(request.existingTable());
        String existingTable = target == null ? null : target.toString();
        Optional<DataFileSpec> existingTableSpec = request.existingTable() == null || request.baseTable() != null
                ? Optional.empty()
                : specStore.findBySourceTable(request.existingTable()).map(SavedSpec::spec);
        String baseName = existingTable == null || request.baseTable() != null
                ? request.baseTable()
                : existingTableSpec
                        .map(DataFileSpec::baseTable)
                        .orElseGet(() -> findUnusedBaseName(existingTable, specStore));
        DataFileSpec spec = request.spec();
        if (spec == null && !request.columns().isEmpty()) {
            spec = DataFileSpec.of(
                    requireNonNullElse(
                            baseName, DataFileSpec.baseTableFor(request.file().name())),
                    FileFormat.DETECT,
                    request.columns());
        } else if (spec == null && request.specKey() != null) {
            spec = specStore.requireActiveVersion(request.specKey()).spec();
        } else if (spec == null) {
            baseName = requireNonNullElse(
                    baseName, DataFileSpec.baseTableFor(request.file().name()));
            spec = existingTableSpec.isPresent()
                    ? existingTableSpec.get()
                    : specStore.findByBaseTable(baseName).map(SavedSpec::spec).orElse(null);
        }
        if (spec != null) {
            // A spec that is redirected to another table is copied under that table's names. The original spec is not
            // modified.
            boolean targetsOtherTable = target != null && !target.equalsIgnoreCase(catalog.resolveSourceTable(spec));
            if (baseName != null
                    && (request.baseTable() != null || targetsOtherTable)
                    && !baseName.equalsIgnoreCase(spec.baseTable())) {
                spec = spec.withNames(existingTableSpec.map(DataFileSpec::key).orElse(baseName), baseName)
                        .withExistingTable(null);
            }
            if (target != null && !target.equalsIgnoreCase(catalog.resolveSourceTable(spec))) {
                spec = spec.withExistingTable(existingTable);
            }
        }
        String key = spec == null ? requireNonNull(baseName) : spec.key();
        String baseTable = spec == null ? key : spec.baseTable();
        DataFileSpec.baseTableFault(baseTable).ifPresent(error -> {
            throw LandfallException.usage(error);
        });
        SavedSpec savedSpec = specStore.findActiveVersion(key).orElse(null);
        if (spec == null && savedSpec != null) {
            throw LandfallException.usage("The spec " + key + " is saved for the table "
                            + savedSpec.spec().baseTable() + ". Import with that spec, or choose another base name.")
                    .withRemedy(Remedy.Action.SET_SPEC, Remedy.Action.SET_TABLE);
        }
        return new SpecResolver(
                key,
                baseTable,
                spec == null ? existingTable : spec.existingTable(),
                spec,
                savedSpec,
                specStore.findLatestVersion(key).orElse(null));
    }

    /// Returns this result, or resolves `request` again if the spec has been saved or approved since. That can
    /// happen while a run waits for its locks.
    public SpecResolver refreshIfStale(SpecRequest request, Catalog catalog) {
        SpecStore specStore = catalog.getSpecStore();
        return specStore.findLatestVersion(key).equals(Optional.ofNullable(latestSpec))
                        && specStore.findActiveVersion(key).equals(Optional.ofNullable(savedSpec))
                ? this
                : of(request, catalog);
    }

    /// Returns the latest version number under `key`, or 0 if there is none.
    int getLatestVersion() {
        return latestSpec == null ? 0 : latestSpec.version();
    }

    /// Derives a base name from `tableName`, with a numeric suffix if a saved spec already uses that name.
    private static String findUnusedBaseName(String tableName, SpecStore specStore) {
        return IntStream.iterate(1, suffixNumber -> suffixNumber + 1)
                .mapToObj(suffixNumber ->
                        DataFileSpec.baseTableAfter(tableName, suffixNumber == 1 ? "" : "_" + suffixNumber))
                .filter(baseName -> specStore.findLatestVersion(baseName).isEmpty()
                        && specStore.findByBaseTable(baseName).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    /// Returns `spec`, or if it is null a placeholder without columns that identifies the target table.
    public DataFileSpec getSpecOrPlaceholder() {
        return spec == null
                ? DataFileSpec.of(key, FileFormat.DETECT, List.of()).withExistingTable(existingTable)
                : spec;
    }
}
