package landfall.db.sqlserver;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import landfall.db.TableColumn;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import org.jspecify.annotations.Nullable;

/// Maps the SQL Server types that can occur in a user's table or query.
final class SqlServerTypes {
    private static final int MAX_DECLARED_LENGTH = 8000;

    private SqlServerTypes() {}

    static TableColumn describeColumn(
            String name,
            String typeName,
            int precision,
            int scale,
            boolean nullable,
            TableColumn.ValueSource valueSource) {
        String type = typeName.toUpperCase(Locale.ROOT).replace(" IDENTITY", "");
        int length = precision > 0 && precision <= MAX_DECLARED_LENGTH ? precision : 0;
        ColumnSpec spec = switch (type) {
            case "BIT" -> ColumnSpec.of("", ColumnType.BOOLEAN);
            case "TINYINT" -> TableColumn.createIntegerSpec(0, 0xFF);
            case "SMALLINT" -> TableColumn.createIntegerSpec(Short.MIN_VALUE, Short.MAX_VALUE);
            case "INT" -> TableColumn.createIntegerSpec(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "BIGINT" -> TableColumn.createIntegerSpec(Long.MIN_VALUE, Long.MAX_VALUE);
            case "DECIMAL", "NUMERIC" -> TableColumn.createDecimalSpec(precision, scale);
            case "MONEY" -> TableColumn.createDecimalSpec(19, 4);
            case "SMALLMONEY" -> TableColumn.createDecimalSpec(10, 4);
            case "NVARCHAR", "VARCHAR", "NCHAR", "CHAR" -> TableColumn.createTextSpec(length);
            case "DATE" -> ColumnSpec.of("", ColumnType.DATE);
            case "DATETIME2", "DATETIMEOFFSET" -> TableColumn.createTimestampSpec(scale, type.endsWith("OFFSET"));
            case "DATETIME" ->
                TableColumn.createTimestampSpec(3, false).with(c -> c.rules = c.rules.withRange("1753-01-01", null));
            case "SMALLDATETIME" ->
                TableColumn.createTimestampSpec(0, false)
                        .with(c -> c.rules = c.rules.withRange("1900-01-01", "2079-06-06T23:59:00"));
            default -> null;
        };
        String sqlType = switch (type) {
            case "NVARCHAR", "VARCHAR", "NCHAR", "CHAR", "VARBINARY", "BINARY" ->
                type + "(" + (length == 0 ? "MAX" : String.valueOf(length)) + ")";
            case "DECIMAL", "NUMERIC" -> type + "(" + precision + "," + scale + ")";
            case "DATETIME2", "DATETIMEOFFSET", "TIME" -> type + "(" + scale + ")";
            default -> type;
        };
        // TIMESTAMP is the deprecated synonym of ROWVERSION.
        TableColumn column = TableColumn.of(
                name,
                sqlType,
                Optional.ofNullable(spec),
                nullable,
                type.equals("TIMESTAMP") ? TableColumn.ValueSource.COMPUTED : valueSource);
        return type.matches("VARCHAR|N?CHAR|(SMALL)?DATETIME") ? column.withInexactType() : column;
    }

    static boolean isBinary(TableColumn column) {
        return column.sqlType().matches("(VAR)?BINARY.*|IMAGE|TIMESTAMP");
    }

    /// Returns a type that stores the values of the query result `column` unchanged, regardless of its code page.
    static String getLosslessTypeName(TableColumn column) {
        if (isBinary(column)) {
            return "VARBINARY(MAX)";
        }
        return column.sqlType().matches("(VAR)?CHAR.*|N?TEXT") ? "NVARCHAR(MAX)" : column.sqlType();
    }

    /// Reads a column of `row` as text, or null for SQL NULL. Avoids `java.sql.Timestamp`, which shifts a time that
    /// falls in a daylight-saving gap.
    static @Nullable String readText(ResultSet row, int columnIndex, TableColumn column) throws SQLException {
        ColumnSpec spec = column.spec();
        if (isBinary(column)) {
            byte[] bytes = row.getBytes(columnIndex);
            return bytes == null ? null : "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
        }
        Object value = switch (spec.type()) {
            case BOOLEAN -> row.getBoolean(columnIndex);
            case MONEY, MEASURE -> row.getObject(columnIndex);
            case DATE -> row.getObject(columnIndex, LocalDate.class);
            case DATE_TIME ->
                spec.format().zoned() ? row.getString(columnIndex) : row.getObject(columnIndex, LocalDateTime.class);
            case INTEGER, NUMERIC_STRING, STRING -> row.getString(columnIndex);
        };
        if (row.wasNull()) {
            return null;
        }
        return value instanceof BigDecimal decimal
                ? decimal.toPlainString()
                : value instanceof LocalDateTime time
                        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                        : value.toString();
    }
}
