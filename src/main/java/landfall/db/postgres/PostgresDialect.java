package landfall.db.postgres;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;

/// PostgreSQL's type mapping and SQL syntax.
public record PostgresDialect(String schema) implements Dialect {
    /// PostgreSQL allows 1,600 columns per table, and a merge plan stores the old and new value of each column in
    /// one table.
    private static final int MAX_COLUMNS = 798;

    public PostgresDialect() {
        this("");
    }

    @Override
    public String getProductName() {
        return "PostgreSQL";
    }

    @Override
    public String getTypeName(ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case NUMERIC_STRING, STRING -> "text";
            case MONEY, MEASURE -> "numeric(" + column.size() + ")";
            case DATE -> "date";
            case DATE_TIME -> column.format().zoned() ? "timestamptz" : "timestamp";
        };
    }

    @Override
    public TableColumn describeColumn(
            String name, String type, int precision, int scale, boolean nullable, TableColumn.ValueSource valueSource) {
        boolean hasSize = precision > 0 && precision < Integer.MAX_VALUE;
        ColumnSpec spec = switch (type) {
            case "bool" -> ColumnSpec.of("", ColumnType.BOOLEAN);
            case "int2", "smallserial" -> TableColumn.createIntegerSpec(Short.MIN_VALUE, Short.MAX_VALUE);
            case "int4", "serial" -> TableColumn.createIntegerSpec(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "int8", "bigserial" -> TableColumn.createIntegerSpec(Long.MIN_VALUE, Long.MAX_VALUE);
            case "text", "varchar", "bpchar" -> TableColumn.createTextSpec(hasSize ? precision : 0);
            case "numeric" ->
                hasSize && precision <= ColumnSpec.MAX_PRECISION && scale >= 0 && scale <= precision
                        ? TableColumn.createDecimalSpec(precision, scale)
                        : null;
            case "date" -> ColumnSpec.of("", ColumnType.DATE);
            case "timestamp", "timestamptz" -> TableColumn.createTimestampSpec(scale, type.endsWith("tz"));
            default -> null;
        };
        TableColumn column = TableColumn.of(name, type, Optional.ofNullable(spec), nullable, valueSource);
        return type.equals("bpchar") ? column.withInexactType() : column;
    }

    @Override
    public String normalizeIdentifier(String name) {
        return Dialect.isRegularIdentifier(name) ? name.toLowerCase(Locale.ROOT) : name;
    }

    /// Refers to a regular table, because parallel workers cannot read a temporary table.
    @Override
    public String getScratchTableRef(TableName name) {
        return getTableRef(name);
    }

    @Override
    public String buildCreateScratchTableSql(String scratchRef, String select) {
        return getCreateStagingTablePrefix() + " " + scratchRef + " AS " + select;
    }

    @Override
    public DataFileSpec applyLimits(DataFileSpec spec) {
        return enforceLimits(spec, MAX_COLUMNS, ColumnSpec.MICROSECONDS);
    }

    @Override
    public String castToText(String expression, TableColumn column) {
        if (column.spec().type() != ColumnType.DATE_TIME) {
            return "CAST(" + expression + " AS text)";
        }
        return column.spec().format().zoned()
                ? "(replace(CAST(" + expression + " AT TIME ZONE 'UTC' AS text), ' ', 'T') || 'Z')"
                : "replace(CAST(" + expression + " AS text), ' ', 'T')";
    }

    @Override
    public String toExactComparand(String expression, TableColumn column) {
        return column.collation().isEmpty()
                ? Dialect.super.toExactComparand(expression, column)
                : castToText(expression, column) + " COLLATE \"C\"";
    }

    @Override
    public String buildChecksumSql(List<String> expressions) {
        return "SUM(hashtextextended(CAST(ROW(" + String.join(", ", expressions) + ") AS text) COLLATE \"C\", 0))";
    }

    @Override
    public boolean supportsNulCharacter() {
        return false;
    }

    @Override
    public boolean prefersCopyOutsideTransaction() {
        return true;
    }

    /// Leaves free space in each page, so that an updated row stays in its page and needs no new index entries.
    @Override
    public String getFillFactorClause() {
        return " WITH (fillfactor = 88)";
    }

    @Override
    public String getCreateStagingTablePrefix() {
        return "CREATE UNLOGGED TABLE";
    }

    @Override
    public Optional<String> buildWidenColumnSql(Table table, TableColumn column, ColumnSpec widerSpec) {
        return Optional.of("ALTER TABLE " + table.ref() + " ALTER COLUMN " + quoteIdentifier(column.getName())
                + " TYPE " + getTypeName(widerSpec));
    }

    @Override
    public List<String> buildIdentityInsertSql(Table table, String columnList, String select) {
        return List.of("INSERT INTO " + table.ref() + " (" + columnList + ") OVERRIDING SYSTEM VALUE " + select);
    }

    @Override
    public String getTimestampTypeName(int fractionDigits, boolean zoned) {
        return (zoned ? "timestamptz(" : "timestamp(") + fractionDigits + ")";
    }
}
