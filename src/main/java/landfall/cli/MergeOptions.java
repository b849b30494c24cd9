package landfall.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import landfall.base.LandfallException;
import landfall.spec.LoadSettings;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Options that control how rows are matched and merged: key, mode and delete scope.
final class MergeOptions {
    @Option(names = "--key", split = ",", paramLabel = "COLUMN", description = "The columns that identify a row.")
    @Nullable List<String> key;

    @Option(names = "--no-key", description = "Do without a key.")
    boolean noKey;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            converter = EnumConverter.MergeModeConverter.class,
            description = "insert-update (default), soft-delete, hard-delete, append or replace.")
    @Nullable MergeMode mode;

    @Option(
            names = "--parent-key",
            split = ",",
            paramLabel = "COLUMN",
            description = "Delete only the children of parents that are in the data.")
    @Nullable List<String> parentKey;

    @Option(
            names = "--whole-table",
            description = "With a composite key, let a delete mode delete anywhere in the table.")
    boolean wholeTable;

    @Nullable List<String> getKeyColumns() {
        if (noKey && key != null) {
            throw LandfallException.usage("Give either --key or --no-key.");
        }
        return noKey
                ? List.of()
                : key == null ? null : key.stream().map(String::strip).toList();
    }

    LoadSettings applyPersistentOptions(LoadSettings settings) {
        return parentKey == null ? settings : settings.withDeleteScope(parentKey, false);
    }

    LoadSettings applyRunOptions(LoadSettings settings) {
        if (wholeTable && parentKey != null) {
            throw LandfallException.usage("Give either --parent-key or --whole-table.");
        }
        return (wholeTable ? settings.withDeleteScope(List.of(), true) : settings)
                .withMode(requireNonNullElse(mode, settings.mode()));
    }
}
