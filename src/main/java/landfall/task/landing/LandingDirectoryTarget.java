package landfall.task.landing;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.Remedy;
import landfall.spec.LoadSettings;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;

/// The target table and merge settings of a landing directory. An empty or null component defaults to the spec's value.
///
/// @param database the database in the format of `--db`, without secrets
/// @param key the key columns; empty for no key, null for the spec's key
public record LandingDirectoryTarget(
        String database,
        String table,
        String spec,
        String existingTable,
        @Nullable MergeMode mode,
        @Nullable List<String> key,
        List<String> parentKey,
        boolean wholeTable,
        boolean allText,
        @Nullable Long maxInvalidRows) {
    public LandingDirectoryTarget {
        if (table.isBlank() && spec.isBlank() && existingTable.isBlank()) {
            throw LandfallException.usage("Say where the rows go, with a table or a spec.")
                    .withRemedy(Remedy.Action.SET_TABLE, Remedy.Action.SET_SPEC);
        }
        if (wholeTable && !parentKey.isEmpty()) {
            throw LandfallException.usage("Give either a parent key or the whole table.")
                    .withRemedy(Remedy.Action.SET_PARENT_KEY, Remedy.Action.DELETE_IN_WHOLE_TABLE);
        }
    }

    static LandingDirectoryTarget of(Json json) {
        return new LandingDirectoryTarget(
                json.getString("database", ""),
                json.getString("table", ""),
                json.getString("spec", ""),
                json.getString("into", ""),
                json.hasField("mode") ? json.getEnum("mode", MergeMode.class) : null,
                json.hasField("key") ? json.getList("key", String.class) : null,
                json.getList("parentKey", String.class),
                json.getBoolean("wholeTable", false),
                json.getBoolean("allText", false),
                json.hasField("maxInvalidRows") ? Long.valueOf(json.getLong("maxInvalidRows", 0)) : null);
    }

    Json writeTo(Json json) {
        return json.put("database", database)
                .put("table", table)
                .put("spec", spec)
                .put("into", existingTable)
                .put("mode", mode == null ? null : mode.toString())
                .put("key", key)
                .put("parentKey", parentKey)
                .put("wholeTable", wholeTable)
                .put("allText", allText)
                .put("maxInvalidRows", maxInvalidRows);
    }

    /// Returns the display name: the first non-empty value of `existingTable`, `table` and `spec`.
    public String getLabel() {
        return !existingTable.isEmpty() ? existingTable : table.isEmpty() ? spec : table;
    }

    /// Applies the overrides that are saved with the spec.
    public LoadSettings applySavedOverrides(LoadSettings settings) {
        return parentKey.isEmpty() ? settings : settings.withDeleteScope(parentKey, false);
    }

    /// Applies the overrides that hold for one run only.
    public LoadSettings applyRunOverrides(LoadSettings settings) {
        return (wholeTable ? settings.withDeleteScope(List.of(), true) : settings)
                .withMode(requireNonNullElse(mode, settings.mode()))
                .withMaxInvalidRows(requireNonNullElse(maxInvalidRows, settings.maxInvalidRows()));
    }
}
