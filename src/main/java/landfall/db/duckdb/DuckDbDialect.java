package landfall.db.duckdb;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.db.Dialect;
import landfall.db.TableColumn;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;

/// DuckDB's type mapping and SQL syntax.
public record DuckDbDialect(String schema) implements Dialect {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");

    public DuckDbDialect() {
        this("");
    }

    @Override
    public String getProductName() {
        return "DuckDB";
    }

    @Override
    public String getTypeName(ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> "BIGINT";
            case NUMERIC_STRING, STRING -> "VARCHAR";
            case MONEY, MEASURE -> "DECIMAL(" + column.size() + ")";
            case DATE -> "DATE";
            case DATE_TIME ->
                column.format().zoned()
                        ? "TIMESTAMPTZ"
                        : column.scale() > ColumnSpec.MICROSECONDS ? "TIMESTAMP_NS" : "TIMESTAMP";
        };
    }

    @Override
    public TableColumn describeColumn(
            String name, String type, int precision, int scale, boolean nullable, TableColumn.ValueSource valueSource) {
        return TableColumn.of(name, type, toColumnSpec(type), nullable, valueSource);
    }

    @Override
    public String buildLengthUpperBound(String expression) {
        return "strlen(" + expression + ")";
    }

    static Optional<ColumnSpec> toColumnSpec(String type) {
        Matcher decimalMatcher = DECIMAL.matcher(type);
        if (decimalMatcher.matches()) {
            return Optional.of(TableColumn.createDecimalSpec(
                    Integer.parseInt(decimalMatcher.group(1)), Integer.parseInt(decimalMatcher.group(2))));
        }
        return Optional.ofNullable(
                switch (type) {
                    case "BOOLEAN" -> ColumnSpec.of("", ColumnType.BOOLEAN);
                    case "TINYINT" -> TableColumn.createIntegerSpec(Byte.MIN_VALUE, Byte.MAX_VALUE);
                    case "SMALLINT" -> TableColumn.createIntegerSpec(Short.MIN_VALUE, Short.MAX_VALUE);
                    case "INTEGER" -> TableColumn.createIntegerSpec(Integer.MIN_VALUE, Integer.MAX_VALUE);
                    case "BIGINT", "HUGEINT" -> TableColumn.createIntegerSpec(Long.MIN_VALUE, Long.MAX_VALUE);
                    case "UTINYINT" -> TableColumn.createIntegerSpec(0, 0xFF);
                    case "USMALLINT" -> TableColumn.createIntegerSpec(0, 0xFFFF);
                    case "UINTEGER" -> TableColumn.createIntegerSpec(0, 0xFFFFFFFFL);
                    case "UBIGINT", "UHUGEINT" -> TableColumn.createIntegerSpec(0, Long.MAX_VALUE);
                    case "VARCHAR" -> TableColumn.createTextSpec(0);
                    case "DATE" -> ColumnSpec.of("", ColumnType.DATE);
                    case "TIMESTAMP_S" -> TableColumn.createTimestampSpec(0, false);
                    case "TIMESTAMP_MS" -> TableColumn.createTimestampSpec(3, false);
                    case "TIMESTAMP" -> TableColumn.createTimestampSpec(ColumnSpec.MICROSECONDS, false);
                    case "TIMESTAMP_NS" -> TableColumn.createTimestampSpec(ColumnSpec.NANOSECONDS, false);
                    case "TIMESTAMP WITH TIME ZONE" -> TableColumn.createTimestampSpec(ColumnSpec.MICROSECONDS, true);
                    default -> null;
                });
    }

    @Override
    public String castToText(String expression, TableColumn column) {
        if (column.spec().type() != ColumnType.DATE_TIME) {
            return "CAST(" + expression + " AS VARCHAR)";
        }
        return column.spec().format().zoned()
                ? "(replace(CAST(make_timestamp(epoch_us(" + expression + ")) AS VARCHAR), ' ', 'T') || 'Z')"
                : "replace(CAST(" + expression + " AS VARCHAR), ' ', 'T')";
    }

    @Override
    public boolean prefersCopyOutsideTransaction() {
        return true;
    }

    @Override
    public String buildChecksumSql(List<String> expressions) {
        return "SUM(hash(" + String.join(", ", expressions) + "))";
    }

    @Override
    public String getTimestampTypeName(int fractionDigits, boolean zoned) {
        return zoned ? "TIMESTAMPTZ" : "TIMESTAMP(" + fractionDigits + ")";
    }
}
