package landfall.task;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import landfall.db.BulkSettings;
import landfall.db.DatabaseAddress;
import landfall.merge.MergeViolation;
import landfall.spec.LoadSettings;
import org.jspecify.annotations.Nullable;

/// A request to merge the result of a query into an existing table.
///
/// @param source the database that runs `query`. If it equals `database`, the rows are copied within the database.
/// @param keyColumns empty for no key; null for the table's primary key
/// @param consent the kinds of violation that the user accepts in advance
/// @param invalidRowsFile the CSV file to write the invalid rows to, or null
public record QueryRequest(
        DatabaseAddress source,
        String query,
        DatabaseAddress database,
        String table,
        @Nullable List<String> keyColumns,
        LoadSettings settings,
        BulkSettings bulkSettings,
        Set<MergeViolation.Kind> consent,
        @Nullable Path invalidRowsFile) {
    public static final LoadSettings DEFAULT_SETTINGS = LoadSettings.DEFAULT.withBatchSize(10_000);

    /// Creates a request with `DEFAULT_SETTINGS` that uses the table's primary key.
    public static QueryRequest of(DatabaseAddress source, String query, DatabaseAddress database, String table) {
        return new QueryRequest(
                source, query, database, table, null, DEFAULT_SETTINGS, BulkSettings.DEFAULT, Set.of(), null);
    }

    public QueryRequest withKeyAndSettings(@Nullable List<String> newKeyColumns, LoadSettings newSettings) {
        return new QueryRequest(
                source, query, database, table, newKeyColumns, newSettings, bulkSettings, consent, invalidRowsFile);
    }

    /// Returns the query's name in the history. The SQL text is not stored because it may contain data values.
    public String getLabel() {
        return "Query on " + source.getLabel();
    }
}
