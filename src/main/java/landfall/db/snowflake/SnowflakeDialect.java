package landfall.db.snowflake;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import org.jspecify.annotations.Nullable;

/// Snowflake's type mapping and SQL syntax.
public record SnowflakeDialect(String schema) implements Dialect {
    /// Snowflake uses `NUMBER` for all exact numbers. This precision with scale 0 is reserved for Integer columns;
    /// a decimal of that size gets one more digit.
    private static final int INTEGER_PRECISION = 19;

    private static final int DEFAULT_VARCHAR_LENGTH = 16_777_216;

    public SnowflakeDialect() {
        this("");
    }

    @Override
    public String getProductName() {
        return "Snowflake";
    }

    @Override
    public String getTypeName(ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> formatNumberType(INTEGER_PRECISION, 0);
            case NUMERIC_STRING, STRING -> "VARCHAR";
            case MONEY, MEASURE ->
                formatNumberType(
                        column.precision() + (isInteger(column.precision(), column.scale()) ? 1 : 0), column.scale());
            case DATE -> "DATE";
            case DATE_TIME ->
                getTimestampTypeName(
                        Math.max(ColumnSpec.MICROSECONDS, column.scale()),
                        column.format().zoned());
        };
    }

    private static String formatNumberType(int precision, int scale) {
        return "NUMBER(" + precision + "," + scale + ")";
    }

    private static boolean isInteger(int precision, int scale) {
        return precision == INTEGER_PRECISION && scale == 0;
    }

    @Override
    public TableColumn describeColumn(
            String name, String type, int precision, int scale, boolean nullable, TableColumn.ValueSource valueSource) {
        // The driver reports TIMESTAMPNTZ where the catalog reports TIMESTAMP_NTZ.
        String normalizedType = type.replaceFirst("^TIMESTAMP_?(?=.)", "TIMESTAMP_");
        BiFunction<String, ColumnSpec, TableColumn> columnFactory =
                (sqlType, spec) -> TableColumn.of(name, sqlType, Optional.of(spec), nullable, valueSource);
        return switch (normalizedType) {
            case "BOOLEAN" -> columnFactory.apply(type, ColumnSpec.of("", ColumnType.BOOLEAN));
            case "NUMBER" ->
                columnFactory.apply(
                        formatNumberType(precision, scale),
                        isInteger(precision, scale)
                                ? TableColumn.createIntegerSpec(Long.MIN_VALUE, Long.MAX_VALUE)
                                : TableColumn.createDecimalSpec(precision, scale));
            case "TEXT", "VARCHAR" ->
                precision >= DEFAULT_VARCHAR_LENGTH || precision <= 0
                        ? columnFactory.apply("VARCHAR", TableColumn.createTextSpec(0))
                        : columnFactory.apply("VARCHAR(" + precision + ")", TableColumn.createTextSpec(precision));
            case "DATE" -> columnFactory.apply(type, ColumnSpec.of("", ColumnType.DATE));
            case "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ" ->
                columnFactory.apply(
                        normalizedType + "(" + scale + ")",
                        TableColumn.createTimestampSpec(scale, !normalizedType.endsWith("NTZ")));
            default -> TableColumn.of(name, type, Optional.empty(), nullable, valueSource);
        };
    }

    @Override
    public String normalizeIdentifier(String name) {
        return Dialect.isRegularIdentifier(name) ? name.toUpperCase(Locale.ROOT) : name;
    }

    @Override
    public String castToText(String expression, TableColumn column) {
        ColumnSpec spec = column.spec();
        if (spec.type() == ColumnType.DATE) {
            return "TO_VARCHAR(" + expression + ", 'YYYY-MM-DD')";
        }
        if (spec.type() != ColumnType.DATE_TIME) {
            return isSemiStructured(column) ? "TO_JSON(" + expression + ")" : "CAST(" + expression + " AS VARCHAR)";
        }
        return spec.format().zoned()
                ? "(" + buildIsoTimestampSql("CONVERT_TIMEZONE('UTC', " + expression + ")") + " || 'Z')"
                : buildIsoTimestampSql(expression);
    }

    private static String buildIsoTimestampSql(String expression) {
        return "RTRIM(RTRIM(TO_VARCHAR(" + expression + ", 'YYYY-MM-DD\"T\"HH24:MI:SS.FF9'), '0'), '.')";
    }

    private static boolean isSemiStructured(TableColumn column) {
        return column.sqlType().matches("VARIANT|OBJECT|ARRAY");
    }

    /// Applies the collation of `column`, so that keys that are equal under it are detected as duplicates.
    @Override
    public String castToColumnType(String expression, TableColumn column) {
        if (!column.collation().isEmpty()) {
            return applyCollation(expression, column.collation());
        }
        return Dialect.super.castToColumnType(
                isSemiStructured(column) ? "PARSE_JSON(" + expression + ")" : expression, column);
    }

    private static String applyCollation(String expression, String collation) {
        return "COLLATE(" + expression + ", '" + collation + "')";
    }

    /// Writes `+00:00` instead of `Z`, because Snowflake's documented input formats have only numeric offsets.
    @Override
    public String formatInstantLiteral(Instant time) {
        return "CAST('" + time.toString().replace("Z", "+00:00") + "' AS " + getTypeName(AUDIT_COLUMN_SPEC) + ")";
    }

    /// Compares numbers directly, because casting a float to text loses digits.
    @Override
    public String toExactComparand(String expression, TableColumn column) {
        if (!column.collation().isEmpty()) {
            return applyCollation(expression, "");
        }
        return column.spec().type().isNumber() ? expression : Dialect.super.toExactComparand(expression, column);
    }

    @Override
    public String buildChecksumSql(List<String> expressions) {
        return "HASH_AGG(" + String.join(", ", expressions) + ")";
    }

    @Override
    public boolean enforcesKeys() {
        return false;
    }

    @Override
    public boolean hasTransactionalDdl() {
        return false;
    }

    @Override
    public String getCreateStagingTablePrefix() {
        return "CREATE TRANSIENT TABLE";
    }

    @Override
    public String getRowNumberExpression() {
        return "ROW_NUMBER() OVER (ORDER BY 1)";
    }

    /// Qualifies `newName`, because an unqualified name would move the table to the session's current schema.
    @Override
    public String buildRenameTableSql(Table table, TableName newName) {
        return "ALTER TABLE " + table.ref() + " RENAME TO " + getTableRef(newName);
    }

    /// Replaces `original` with one atomic zero-copy clone that keeps its grants, then drops `rebuilt`.
    @Override
    public List<String> buildReplaceTableSql(Table original, Table rebuilt) {
        return List.of(
                "CREATE OR REPLACE TABLE " + original.ref() + " CLONE " + rebuilt.ref() + " COPY GRANTS",
                "DROP TABLE " + rebuilt.ref());
    }

    /// Returns empty if the scale changes, because `ALTER COLUMN` can increase only a number's precision.
    @Override
    public Optional<String> buildWidenColumnSql(Table table, TableColumn column, ColumnSpec widerSpec) {
        return Optional.of("ALTER TABLE " + table.ref() + " ALTER COLUMN " + quoteIdentifier(column.getName())
                        + " SET DATA TYPE " + getTypeName(widerSpec))
                .filter(_ -> widerSpec.scale() == column.spec().scale());
    }

    @Override
    public String getTimestampTypeName(int fractionDigits, boolean zoned) {
        return (zoned ? "TIMESTAMP_TZ(" : "TIMESTAMP_NTZ(") + fractionDigits + ")";
    }

    @Override
    public boolean hasLosslessTextCast(TableColumn column) {
        return !column.sqlType().matches("FLOAT|DOUBLE");
    }

    @Override
    public @Nullable String readText(ResultSet row, int columnIndex, TableColumn column) throws SQLException {
        return hasLosslessTextCast(column)
                ? row.getString(columnIndex)
                : Objects.toString(row.getObject(columnIndex), null);
    }
}
