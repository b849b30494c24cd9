package landfall.merge;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import landfall.db.Dialect;
import landfall.db.TableName;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;

/// Builds the CREATE TABLE statement for a spec's Source table.
public final class SourceTableDdl {
    private SourceTableDdl() {}

    public static String buildCreateTableSql(
            Dialect dialect, DataFileSpec spec, List<ColumnSpec> columns, boolean withKey) {
        return buildCreateTableSql(dialect, TableName.of(spec.sourceTable()), spec, columns, withKey);
    }

    static String buildCreateTableSql(
            Dialect dialect, TableName name, DataFileSpec spec, List<ColumnSpec> columns, boolean withKey) {
        Stream<String> definitions = Stream.concat(columns.stream(), SchemaMigration.listAuditColumns(spec).stream())
                .map(dialect::buildColumnDefinition);
        return "CREATE TABLE " + dialect.getTableRef(name) + " (\n  "
                + Stream.concat(
                                definitions,
                                withKey
                                        ? Stream.of(dialect.buildPrimaryKeyClause(columns.stream()
                                                .filter(ColumnSpec::key)
                                                .toList()))
                                        : Stream.empty())
                        .collect(joining(",\n  "))
                + "\n)" + buildTableOptions(dialect, spec);
    }

    /// Returns the table options that follow the column list, or an empty string if there are none.
    static String buildTableOptions(Dialect dialect, DataFileSpec spec) {
        return spec.settings().mode().matchesByKey() && !spec.keyNames().isEmpty() ? dialect.getFillFactorClause() : "";
    }
}
