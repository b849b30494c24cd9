package landfall.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;

/// The identifiers and expressions shared by the statements of one merge. The Import table is aliased `i`. The target
/// table has no alias, because not every database allows one in UPDATE and DELETE.
final class MergeSql {
    /// One loaded column.
    ///
    /// @param targetColumn the target table's column after the schema migration
    /// @param incomingValue the expression for its value in the Import table, in the type of `targetColumn`
    record Column(int index, ColumnSpec spec, TableColumn targetColumn, String incomingValue) {
        String getNewValueAlias() {
            return "N" + index;
        }

        String getOldValueAlias() {
            return "O" + index;
        }
    }

    final Database db;
    final Dialect dialect;
    final DataFileSpec spec;
    final TargetTable target;
    final Table importTable;
    final SchemaMigration migration;
    final List<Column> columns;
    final List<Column> keyColumns;
    final String lineExpression;

    MergeSql(Database db, DataFileSpec spec, List<ColumnSpec> loadedColumns, TargetTable target, Table importTable) {
        this.db = db;
        this.spec = spec;
        this.target = target;
        this.importTable = importTable;
        dialect = db.getDialect();
        migration = new SchemaMigration(db, target, spec, loadedColumns);
        columns = IntStream.range(0, loadedColumns.size())
                .mapToObj(index -> createColumn(index, loadedColumns.get(index)))
                .toList();
        keyColumns = columns.stream().filter(column -> column.spec.key()).toList();
        lineExpression = "i." + dialect.formatIdentifier(ColumnNames.LINE_NUMBER);
    }

    private Column createColumn(int index, ColumnSpec column) {
        TableColumn targetColumn = migration.getMigratedColumn(column);
        String value = "i." + dialect.formatIdentifier(column.name());
        return new Column(index, column, targetColumn, dialect.castToColumnType(value, targetColumn));
    }

    MergeMode getMode() {
        return spec.settings().mode();
    }

    Table getTargetTable() {
        return requireNonNull(target.table());
    }

    /// Returns the expression for the current value of `column` in the target table.
    String buildCurrentValue(Column column) {
        return migration.buildCurrentValue(column.spec);
    }

    /// Returns the columns that an update compares and sets. Text key columns are included if the dialect does not
    /// compare text exactly, because keys that match can then still differ.
    List<Column> listUpdatableColumns() {
        return columns.stream()
                .filter(column -> !column.spec.key() || (column.spec.type().isText() && !dialect.comparesTextExactly()))
                .toList();
    }

    String buildKeyMatchPredicate(List<Column> matchColumns) {
        return joinMapped(matchColumns, key -> buildCurrentValue(key) + " = " + key.incomingValue, " AND ");
    }

    /// Returns a predicate that is true for the target rows that are not soft-deleted.
    String buildNotDeletedPredicate() {
        return getTargetTable()
                .findColumn(ColumnNames.DELETED_ON)
                .map(column -> getTargetTable().ref() + "." + dialect.quoteIdentifier(column.getName()) + " IS NULL")
                .orElse("1 = 1");
    }

    String buildTextExpression(String expression, Column column) {
        return dialect.castToText(expression, column.targetColumn);
    }

    String formatKeyNames() {
        return joinMapped(keyColumns, key -> key.spec.name(), " + ");
    }

    long countRows(String fromClause) {
        return db.getSqlExecutor().queryLong("SELECT " + dialect.getCountExpression() + " FROM " + fromClause);
    }

    static <T> String joinMapped(List<T> items, Function<T, String> mapper, String delimiter) {
        return items.stream().map(mapper).collect(joining(delimiter));
    }

    /// Formats the `values` of a key for display: comma-separated, each on one line and truncated.
    static String formatKey(List<@Nullable String> values) {
        return values.stream()
                .map(value -> MessageFormatter.toSingleLine(String.valueOf(value), 60))
                .collect(joining(", "));
    }
}
