package landfall.merge;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.catalog.Catalog;
import landfall.db.Query;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.load.FieldMapping;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.DecimalMark;
import landfall.spec.FileFormat;
import landfall.spec.LoadSettings;
import org.jspecify.annotations.Nullable;

/// Maps a query's columns by name to a table's columns. `spec` has the table's types and sizes.
///
/// @param targetColumns the table column for each of `fields`, in the same order
public record QueryColumnMapping(
        Query query, DataFileSpec spec, FieldMapping fields, List<TableColumn> targetColumns, List<Notice> notices) {
    /// The width of a text column that has no size limit in the table.
    private static final int UNLIMITED_WIDTH = 1 << 30;

    /// Maps `query` to the table `tableName`. Throws with a specific message for each kind of mismatch.
    ///
    /// @param keys the key column names, or null for the table's primary key
    public static QueryColumnMapping of(
            Catalog catalog, Query query, String tableName, @Nullable List<String> keys, LoadSettings settings) {
        checkColumnNames(query);
        Table table = catalog.getDatabase()
                .findTable(tableName)
                .orElseThrow(() -> LandfallException.refused("There is no table " + tableName
                        + ". A query is merged into a table that exists, so create it first."));
        List<String> keyNames = keys != null
                ? keys
                : table.primaryKey().stream()
                                .allMatch(key -> table.requireColumn(key).isWritable())
                        ? table.primaryKey()
                        : List.of();
        checkKeys(query, table, keyNames, settings);
        List<TableColumn> targetColumns = table.columns().stream()
                .filter(column -> column.isWritable() && findColumnIndex(query, column.getName()) >= 0)
                .toList();
        List<String> missingColumnNames = table.columns().stream()
                .filter(column -> column.isRequired()
                        && !ColumnNames.isAuditColumn(column.getName())
                        && !targetColumns.contains(column))
                .map(TableColumn::getName)
                .toList();
        if (!missingColumnNames.isEmpty()) {
            throw LandfallException.refused(
                    table.name() + " requires a value in " + MessageFormatter.formatList(missingColumnNames)
                            + ", which the query does not have. Add that to the query.");
        }
        if (targetColumns.isEmpty()) {
            throw LandfallException.refused(
                    "The query and " + table.name() + " have no column in common. Name the query's columns with AS.");
        }
        List<Integer> columnIndexes = targetColumns.stream()
                .map(column -> findColumnIndex(query, column.getName()))
                .toList();
        List<ColumnSpec> columns = targetColumns.stream()
                .map(column -> createStagingColumn(
                        column,
                        query.columns().get(findColumnIndex(query, column.getName())),
                        keyNames.stream().anyMatch(column.getName()::equalsIgnoreCase)))
                .toList();
        TableName canonicalName = catalog.getDatabase().resolveTableName(tableName);
        // The history shows the table as the database spells it.
        String targetName = canonicalName.name().equalsIgnoreCase(table.name())
                ? new TableName(canonicalName.schema(), table.name()).toString()
                : tableName;
        String baseName = deriveBaseName(targetName);
        DataFileSpec spec =
                new DataFileSpec(baseName, baseName, targetName, FileFormat.DETECT, settings, columns, true);
        TargetTable.of(catalog, spec);
        catalog.getDatabase().getDialect().applyLimits(spec);
        MergeOperation.findDeleteScopeViolation(spec).ifPresent(violation -> {
            throw LandfallException.refused("", List.of(violation.notice()));
        });
        List<String> unusedColumnNames = IntStream.range(0, query.columns().size())
                .filter(i -> !columnIndexes.contains(i))
                .mapToObj(i -> query.columns().get(i).getName())
                .map(name -> name.isEmpty() ? "a column without a name" : name)
                .toList();
        return new QueryColumnMapping(
                query,
                spec,
                new FieldMapping(columns, columnIndexes, List.of())
                        .withDialect(catalog.getDatabase().getDialect()),
                targetColumns,
                unusedColumnNames.isEmpty()
                        ? List.of()
                        : List.of(Notice.of("Not loaded: " + MessageFormatter.formatList(unusedColumnNames) + ". "
                                + table.name() + " has no such column, or fills it itself.")));
    }

    private static void checkColumnNames(Query query) {
        Set<String> seenNames = new HashSet<>();
        for (TableColumn column : query.columns()) {
            if (ColumnNames.isAuditColumn(column.getName())
                    || column.getName().equalsIgnoreCase(ColumnNames.LINE_NUMBER)) {
                throw LandfallException.refused("The query has " + column.getName()
                        + ", an audit column that Landfall fills itself. Leave it out, or rename it with AS.");
            }
            if (!column.getName().isEmpty() && !seenNames.add(column.getName().toLowerCase(Locale.ROOT))) {
                throw LandfallException.refused("The query has the column " + column.getName()
                        + " twice. Leave one out, or rename it with AS.");
            }
        }
    }

    private static void checkKeys(Query query, Table table, List<String> keys, LoadSettings settings) {
        if (keys.isEmpty() && settings.mode().matchesByKey()) {
            throw LandfallException.refused("Say which columns identify a row of " + table.name()
                            + ", or use the mode append or replace.")
                    .withRemedy(Remedy.Action.ADD_KEY, Remedy.Action.USE_APPEND_MODE, Remedy.Action.USE_REPLACE_MODE);
        }
        for (String key : keys) {
            if (findColumnIndex(query, key) < 0) {
                throw LandfallException.refused("The key column " + key + " is missing from the query, which has "
                        + MessageFormatter.formatList(query.columns().stream()
                                .map(TableColumn::getName)
                                .toList()) + ".");
            }
            if (!table.requireColumn(key).isWritable()) {
                throw LandfallException.refused(
                                table.name() + " fills " + key + " itself, so it cannot be the key. Choose another.")
                        .withRemedy(Remedy.Action.CHANGE_KEY);
            }
        }
    }

    private static int findColumnIndex(Query query, String name) {
        return IntStream.range(0, query.columns().size())
                .filter(i -> query.columns().get(i).getName().equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    /// Derives a valid base name from `tableName`. `SourceClaims` yields `Claims`, so a query shares the Import
    /// table, lock and history with file imports into that table.
    private static String deriveBaseName(String tableName) {
        String baseName = tableName.replaceFirst("(?i)^Source(?=.)", "");
        boolean isValid = DataFileSpec.baseTableFault(baseName).isEmpty() && !baseName.matches(".*[.\\[\\]\"].*");
        return isValid ? baseName : DataFileSpec.baseTableAfter(baseName, "");
    }

    /// Returns the Import table column for `target`. A type with no Landfall equivalent is staged as text, and the
    /// database casts it.
    private static ColumnSpec createStagingColumn(TableColumn target, TableColumn source, boolean isKey) {
        return (target.hasKnownType() ? target.spec() : ColumnSpec.of(target.getName(), ColumnType.STRING)).with(c -> {
            c.key = isKey;
            c.nullable = target.spec().nullable();
            c.nullMarkers = List.of();
            c.format = c.format.withNumbers(DecimalMark.POINT, "");
            if (c.type.isText() && !target.hasSizeLimit()) {
                c.width = UNLIMITED_WIDTH;
            }
            // Nanosecond timestamps cover only the years 1678 to 2261, so use them only if the source column can have
            // that precision.
            if (c.type == ColumnType.DATE_TIME
                    && source.spec().type().isTemporal()
                    && source.spec().scale() <= ColumnSpec.MICROSECONDS) {
                c.scale = Math.min(c.scale, ColumnSpec.MICROSECONDS);
            }
        });
    }

    TableColumn getSourceColumn(int fieldIndex) {
        return query.columns().get(fields.fieldIndexes().get(fieldIndex));
    }
}
