package landfall.db;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.ValueFormat;
import org.jspecify.annotations.Nullable;

/// Generates the SQL that differs between databases. The default methods produce the standard SQL that most of them
/// accept.
public interface Dialect {
    /// The type of an audit column: an instant with microsecond precision.
    ColumnSpec AUDIT_COLUMN_SPEC = TableColumn.createTimestampSpec(ColumnSpec.MICROSECONDS, true);

    /// Returns the database's display name, such as `DuckDB`.
    String getProductName();

    String getTypeName(ColumnSpec column);

    /// Describes a column from its `type` name as the catalog or the driver reports it. For text types, `precision`
    /// is the length.
    TableColumn describeColumn(
            String name, String type, int precision, int scale, boolean nullable, TableColumn.ValueSource valueSource);

    /// Returns SQL that formats `expression` as text: `true` or `false`, decimals without an exponent, ISO 8601
    /// dates and times, and instants in UTC with `Z`.
    String castToText(String expression, TableColumn column);

    /// Returns an aggregate over `expressions` that changes if any of their values changes. The result is compared
    /// but never persisted.
    String buildChecksumSql(List<String> expressions);

    /// Converts `expression` to the form that `buildChecksumSql` requires.
    default String toChecksumInput(String expression, TableColumn column) {
        return expression;
    }

    /// Quotes `name` as a SQL identifier, preserving its case.
    default String quoteIdentifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /// Folds `name` to the case in which a new table or column is stored, so that users can write a regular
    /// identifier unquoted.
    default String normalizeIdentifier(String name) {
        return name;
    }

    /// Applies `normalizeIdentifier`, then `quoteIdentifier`.
    default String formatIdentifier(String name) {
        return quoteIdentifier(normalizeIdentifier(name));
    }

    /// Returns the quoted reference to `table`, which Landfall creates. It is in `schema()` unless it names its
    /// own.
    default String getTableRef(TableName table) {
        String tableSchema = table.getSchemaOrElse(schema());
        return (tableSchema.isEmpty() ? "" : quoteIdentifier(tableSchema) + ".") + formatIdentifier(table.name());
    }

    /// Returns the quoted reference to an existing table, whose `storedName` is spelled as the database reports it.
    default String getStoredTableRef(TableName storedName) {
        return quoteIdentifier(storedName.schema()) + "." + quoteIdentifier(storedName.name());
    }

    /// Returns the session's schema; empty for a dialect that has no connection.
    String schema();

    /// Returns `spec` with each column that this database cannot store exactly changed to text. Throws if `spec`
    /// exceeds a limit of the database.
    default DataFileSpec applyLimits(DataFileSpec spec) {
        return spec;
    }

    /// Implements `applyLimits`: throws if `spec` loads more than `maxColumns` columns, and changes date-time
    /// columns with a scale above `maxFractionDigits` to text.
    default DataFileSpec enforceLimits(DataFileSpec spec, int maxColumns, int maxFractionDigits) {
        if (spec.loadedColumns().size() > maxColumns) {
            throw LandfallException.refused(
                    "Too many columns",
                    "Landfall can merge at most " + MessageFormatter.formatNumber(maxColumns) + " columns in "
                            + getProductName() + ", and there are "
                            + MessageFormatter.formatNumber(spec.loadedColumns().size()) + ". Leave some out.");
        }
        return spec.withEachColumn(column ->
                column.type() != ColumnType.DATE_TIME || column.scale() <= maxFractionDigits
                        ? column
                        : column.with(c -> {
                            c.takeTypeOf(ColumnSpec.of("", ColumnType.STRING));
                            c.format = ValueFormat.PLAIN;
                            c.rules = c.rules.withRange(null, null);
                        }));
    }

    /// Converts `expression`, a value of the Import table, to the form in which the target `column` stores and
    /// compares it.
    default String castToColumnType(String expression, TableColumn column) {
        return column.exactType() ? expression : "CAST(" + expression + " AS " + column.sqlType() + ")";
    }

    /// Returns a predicate that is true if storing `expression` in `column` would silently change the value.
    /// Returns empty if the column's spec is a sufficient check.
    default Optional<String> buildLossyCastPredicate(String expression, TableColumn column) {
        return Optional.empty();
    }

    /// Returns SQL for a close upper bound on the length of `expression` in UTF-16 code units.
    default String buildLengthUpperBound(String expression) {
        return "OCTET_LENGTH(" + expression + ")";
    }

    /// Returns the name of the timestamp type with `fractionDigits` fractional second digits.
    default String getTimestampTypeName(int fractionDigits, boolean zoned) {
        return getTypeName(TableColumn.createTimestampSpec(fractionDigits, zoned));
    }

    default String formatInstantLiteral(Instant time) {
        return "CAST('" + time + "' AS " + getTypeName(AUDIT_COLUMN_SPEC) + ")";
    }

    /// Converts `expression` to a form in which only identical values compare equal, regardless of collation.
    default String toExactComparand(String expression, TableColumn column) {
        return column.exactType() ? expression : castToText(expression, column);
    }

    /// Returns a null-safe predicate that is true if `first` and `second` are not identical.
    default String buildDistinctPredicate(String first, String second, TableColumn column) {
        return toExactComparand(first, column) + " IS DISTINCT FROM " + toExactComparand(second, column);
    }

    /// Returns false if keys that differ only in case or trailing spaces can compare equal.
    default boolean comparesTextExactly() {
        return true;
    }

    /// Returns false if `castToText` loses digits of `column`, which `readText` preserves.
    default boolean hasLosslessTextCast(TableColumn column) {
        return true;
    }

    /// Returns false if text values cannot contain U+0000.
    default boolean supportsNulCharacter() {
        return true;
    }

    /// Returns false if primary keys are declared but not enforced.
    default boolean enforcesKeys() {
        return true;
    }

    /// Returns true if a large new table is populated or indexed on more cores when its rows are committed before
    /// the merge transaction.
    default boolean prefersCopyOutsideTransaction() {
        return false;
    }

    /// Returns the `CREATE TABLE` suffix for a table whose rows will be updated; empty if none is needed.
    default String getFillFactorClause() {
        return "";
    }

    /// Returns false if a DDL statement implicitly commits the transaction.
    default boolean hasTransactionalDdl() {
        return true;
    }

    default String buildCastSql(String expression, TableColumn sourceColumn, ColumnSpec targetSpec) {
        return "CAST(" + (targetSpec.type().isText() ? castToText(expression, sourceColumn) : expression) + " AS "
                + getTypeName(targetSpec) + ")";
    }

    default String getCountExpression() {
        return "COUNT(*)";
    }

    /// Limits `select` to `maxRows` rows.
    ///
    /// @param select a query that starts with `SELECT` and has no `DISTINCT`
    default String addRowLimit(String select, long maxRows) {
        return select + " LIMIT " + maxRows;
    }

    /// Returns the `CREATE TABLE` keywords for a table that need not be durable, because its rows can be reloaded.
    default String getCreateStagingTablePrefix() {
        return "CREATE TABLE";
    }

    /// Returns a statement that creates `tableRef` with the columns of `select`, but with no rows, constraints or
    /// generated values.
    default String buildCreateEmptyTableSql(String tableRef, String select) {
        return "CREATE TABLE " + tableRef + " AS " + select + " WHERE 1 = 0";
    }

    /// Returns the quoted reference to the scratch table `name`, which only this session uses.
    default String getScratchTableRef(TableName name) {
        return formatIdentifier(name.name());
    }

    default String buildCreateScratchTableSql(String scratchRef, String select) {
        return "CREATE TEMPORARY TABLE " + scratchRef + " AS " + select;
    }

    /// Returns a statement that renames `table` within its schema.
    default String buildRenameTableSql(Table table, TableName newName) {
        return "ALTER TABLE " + table.ref() + " RENAME TO " + formatIdentifier(newName.name());
    }

    /// Returns the statements that replace `original` with `rebuilt`.
    default List<String> buildReplaceTableSql(Table original, Table rebuilt) {
        return List.of("DROP TABLE " + original.ref(), buildRenameTableSql(rebuilt, TableName.of(original.name())));
    }

    default String buildAddColumnSql(Table table, String name, String sqlType) {
        return "ALTER TABLE " + table.ref() + " ADD " + formatIdentifier(name) + " " + sqlType;
    }

    default String buildDropNotNullSql(Table table, TableColumn column, String sqlType) {
        return "ALTER TABLE " + table.ref() + " ALTER COLUMN " + quoteIdentifier(column.getName()) + " DROP NOT NULL";
    }

    /// Returns a statement that widens `column` to `widerSpec`; empty if that requires rebuilding `table`.
    default Optional<String> buildWidenColumnSql(Table table, TableColumn column, ColumnSpec widerSpec) {
        return Optional.empty();
    }

    /// Returns the statements that insert the rows of `select` with explicit values for the identity column.
    default List<String> buildIdentityInsertSql(Table table, String columnList, String select) {
        return List.of("INSERT INTO " + table.ref() + " (" + columnList + ") " + select);
    }

    /// Returns the definition of `column` for `CREATE TABLE`.
    default String buildColumnDefinition(ColumnSpec column) {
        return formatIdentifier(column.name()) + " " + getTypeName(column) + (column.nullable() ? "" : " NOT NULL");
    }

    /// Returns the `PRIMARY KEY` clause for `keys`. Throws if the database cannot index that key.
    default String buildPrimaryKeyClause(List<ColumnSpec> keys) {
        return "PRIMARY KEY (" + formatColumnList(keys) + ")";
    }

    default String formatColumnList(List<ColumnSpec> columns) {
        return columns.stream().map(column -> formatIdentifier(column.name())).collect(joining(", "));
    }

    default List<TableColumn> describeColumns(ResultSetMetaData metadata) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            columns.add(describeColumn(
                    metadata.getColumnLabel(i),
                    metadata.getColumnTypeName(i),
                    metadata.getPrecision(i),
                    metadata.getScale(i),
                    true,
                    TableColumn.ValueSource.USER));
        }
        return columns;
    }

    /// Returns the statements that store the result of `query` in the new table `tableRef`: the row number, then
    /// the columns under their positional [Query] aliases.
    default List<String> buildMaterializeQuerySql(String tableRef, Query query) {
        return List.of(getCreateStagingTablePrefix() + " " + tableRef + " AS SELECT " + getRowNumberExpression()
                + " AS " + Query.ROW_NUMBER_COLUMN + ", q.* FROM " + query.asDerivedTable());
    }

    default String getRowNumberExpression() {
        return "ROW_NUMBER() OVER ()";
    }

    /// Rewrites `query` so that `readText` can read its result.
    default String buildReadQuery(Query query) {
        return "SELECT "
                + query.buildSelectList((name, column) -> hasLosslessTextCast(column) ? castToText(name, column) : name)
                + " FROM " + query.asDerivedTable();
    }

    default @Nullable String readText(ResultSet row, int columnIndex, TableColumn column) throws SQLException {
        return row.getString(columnIndex);
    }

    static boolean isRegularIdentifier(String name) {
        return name.matches("[A-Za-z_][A-Za-z0-9_]*");
    }
}
