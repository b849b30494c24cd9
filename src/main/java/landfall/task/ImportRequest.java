package landfall.task;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import landfall.catalog.SpecStore;
import landfall.db.DatabaseAddress;
import landfall.merge.MergeViolation;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.LoadSettings;
import landfall.storage.DataFile;
import landfall.task.resolve.SpecRequest;
import org.jspecify.annotations.Nullable;

/// The file to load or import, and the options for the run. The spec is the first available of: `spec`, a spec built
/// from `columns`, the spec saved under `specKey`, the spec saved for `baseTable`, and a spec inferred by a scan.
///
/// @param basedOn the saved version that `spec` was edited from
/// @param keyColumns replaces the spec's key; empty for no key, null to keep the spec's key
/// @param settings transforms the spec's settings; the result is saved with the spec
/// @param thisRunOnly is applied after `settings`; the result is not saved
/// @param consent the kinds of violation that the user accepts in advance
/// @param corrections replacement cells, by line number
/// @param invalidRowsFile the CSV file to write the invalid rows to, or null
/// @param scan a completed scan of `file` to reuse, or null

public record ImportRequest(
        DataFile file,
        DatabaseAddress database,
        @Nullable String baseTable,
        @Nullable String existingTable,
        @Nullable String specKey,
        @Nullable DataFileSpec spec,
        int basedOn,
        List<ColumnSpec> columns,
        Answers answers,
        @Nullable List<String> keyColumns,
        UnaryOperator<LoadSettings> settings,
        UnaryOperator<LoadSettings> thisRunOnly,
        Set<MergeViolation.Kind> consent,
        Map<Long, List<@Nullable String>> corrections,
        @Nullable Path invalidRowsFile,
        @Nullable FileScan scan)
        implements SpecRequest {

    public static Builder of(DataFile file, DatabaseAddress database) {
        return new Builder(file, database);
    }

    public static boolean isSpecFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".json");
    }

    public static final class Builder {
        private final DataFile file;
        private final DatabaseAddress database;
        private @Nullable String baseTable;
        private @Nullable String existingTable;
        private @Nullable String specKey;
        private @Nullable DataFileSpec spec;
        private int basedOn = SpecStore.LATEST;
        private List<ColumnSpec> columns = List.of();
        private Answers answers = Answers.NONE;
        private @Nullable List<String> keyColumns;
        private UnaryOperator<LoadSettings> settings = UnaryOperator.identity();
        private UnaryOperator<LoadSettings> thisRunOnly = UnaryOperator.identity();
        private final Set<MergeViolation.Kind> consent = new HashSet<>();
        private Map<Long, List<@Nullable String>> corrections = Map.of();
        private @Nullable Path invalidRowsFile;
        private @Nullable FileScan scan;

        private Builder(DataFile file, DatabaseAddress database) {
            this.file = file;
            this.database = database;
        }

        public Builder baseTable(@Nullable String baseTable) {
            this.baseTable = baseTable;
            return this;
        }

        public Builder existingTable(@Nullable String existingTable) {
            this.existingTable = existingTable;
            return this;
        }

        public Builder specKey(@Nullable String specKey) {
            this.specKey = specKey;
            return this;
        }

        /// Sets the spec by key or from a file.
        ///
        /// @param name the key of a saved spec, the path of a `.json` spec file, or null
        public Builder specNamed(@Nullable String name) {
            return name != null && isSpecFile(name) ? spec(SpecLibrary.readSpecFile(Path.of(name))) : specKey(name);
        }

        public Builder spec(DataFileSpec spec) {
            return spec(spec, SpecStore.LATEST);
        }

        public Builder spec(DataFileSpec spec, int version) {
            this.spec = spec;
            basedOn = version;
            return this;
        }

        public Builder columns(List<ColumnSpec> columns) {
            this.columns = List.copyOf(columns);
            return this;
        }

        public Builder answers(Answers answers) {
            this.answers = answers;
            return this;
        }

        public Builder keyColumns(@Nullable List<String> columnNames) {
            keyColumns = columnNames == null ? null : List.copyOf(columnNames);
            return this;
        }

        public Builder settings(UnaryOperator<LoadSettings> transformer) {
            settings = transformer;
            return this;
        }

        public Builder thisRunOnly(UnaryOperator<LoadSettings> transformer) {
            thisRunOnly = transformer;
            return this;
        }

        public Builder allowMassDelete(boolean allowed) {
            return allowed ? allowViolations(Set.of(MergeViolation.Kind.MASS_DELETE)) : this;
        }

        /// Accepts the waivable violations of `kinds` in advance, such as `OLDER_FILE`.
        public Builder allowViolations(Set<MergeViolation.Kind> kinds) {
            consent.addAll(kinds);
            return this;
        }

        public Builder corrections(Map<Long, List<@Nullable String>> cellsByLine) {
            corrections = Map.copyOf(cellsByLine);
            return this;
        }

        public Builder invalidRowsFile(@Nullable Path path) {
            invalidRowsFile = path;
            return this;
        }

        public Builder scan(@Nullable FileScan scan) {
            this.scan = scan;
            return this;
        }

        public ImportRequest build() {
            return new ImportRequest(
                    file,
                    database,
                    baseTable,
                    existingTable,
                    specKey,
                    spec,
                    basedOn,
                    columns,
                    answers,
                    keyColumns,
                    settings,
                    thisRunOnly,
                    Set.copyOf(consent),
                    corrections,
                    invalidRowsFile,
                    scan);
        }
    }
}
