package landfall.db.sqlserver;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Remedy;
import landfall.db.Dialect;
import landfall.db.Query;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// SQL Server's type mapping and T-SQL syntax, limited to the features of SQL Server 2016.
public record SqlServerDialect(String schema) implements Dialect {
    static final int MAX_CLUSTERED_KEY_BYTES = 900;
    static final int MAX_NONCLUSTERED_KEY_BYTES = 1700;
    static final int MAX_NVARCHAR_LENGTH = 4000;
    /// SQL Server allows 1,024 columns per table, and a merge plan stores the old and new value of each column in
    /// one table.
    private static final int MAX_COLUMNS = 510;

    private static final int MAX_FRACTION_DIGITS = 7;

    public SqlServerDialect() {
        this("");
    }

    @Override
    public String getProductName() {
        return "SQL Server";
    }

    @Override
    public String getTypeName(ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> "BIT";
            case INTEGER -> "BIGINT";
            case NUMERIC_STRING, STRING ->
                "NVARCHAR(" + (column.width() > MAX_NVARCHAR_LENGTH ? "MAX" : column.size()) + ")";
            case MONEY, MEASURE -> "DECIMAL(" + column.size() + ")";
            case DATE -> "DATE";
            case DATE_TIME ->
                (column.format().zoned() ? "DATETIMEOFFSET(" : "DATETIME2(")
                        + Math.min(MAX_FRACTION_DIGITS, column.scale()) + ")";
        };
    }

    @Override
    public TableColumn describeColumn(
            String name, String type, int precision, int scale, boolean nullable, TableColumn.ValueSource valueSource) {
        return SqlServerTypes.describeColumn(name, type, precision, scale, nullable, valueSource);
    }

    @Override
    public String quoteIdentifier(String name) {
        return name.contains("]") ? Dialect.super.quoteIdentifier(name) : "[" + name + "]";
    }

    static String formatStringLiteral(String text) {
        return "N'" + text.replace("'", "''") + "'";
    }

    @Override
    public DataFileSpec applyLimits(DataFileSpec spec) {
        return enforceLimits(spec, MAX_COLUMNS, MAX_FRACTION_DIGITS);
    }

    /// Returns the maximum size of an index key on `keys`, in bytes.
    static long computeMaxKeyBytes(List<ColumnSpec> keys) {
        return keys.stream()
                .mapToLong(key -> switch (key.type()) {
                    case BOOLEAN -> 1;
                    case DATE -> 3;
                    case INTEGER -> 8;
                    case DATE_TIME -> 10;
                    case MONEY, MEASURE -> 17;
                    case NUMERIC_STRING, STRING -> 2L * key.width();
                })
                .sum();
    }

    /// Throws if `keys` can exceed `MAX_NONCLUSTERED_KEY_BYTES`. SQL Server would accept the definition and fail on
    /// the first value that is too long.
    @Override
    public String buildPrimaryKeyClause(List<ColumnSpec> keys) {
        long keyBytes = computeMaxKeyBytes(keys);
        if (keyBytes > MAX_NONCLUSTERED_KEY_BYTES) {
            throw LandfallException.refused("The key "
                            + keys.stream().map(ColumnSpec::name).collect(joining(" + ")) + " can take "
                            + MessageFormatter.formatNumber(keyBytes)
                            + " bytes, and SQL Server allows "
                            + MessageFormatter.formatNumber(MAX_NONCLUSTERED_KEY_BYTES)
                            + ", which is "
                            + MAX_NONCLUSTERED_KEY_BYTES / 2
                            + " characters. Make its columns narrower, or choose another key.")
                    .withRemedy(Remedy.Action.CHANGE_KEY);
        }
        return "PRIMARY KEY " + (keyBytes > MAX_CLUSTERED_KEY_BYTES ? "NONCLUSTERED " : "") + "("
                + formatColumnList(keys) + ")";
    }

    @Override
    public String castToText(String expression, TableColumn column) {
        ColumnSpec spec = column.spec();
        if (SqlServerTypes.isBinary(column)) {
            return "CONVERT(NVARCHAR(MAX), CAST(" + expression + " AS VARBINARY(MAX)), 1)";
        }
        return switch (spec.type()) {
            case BOOLEAN -> "CASE " + expression + " WHEN 1 THEN N'true' WHEN 0 THEN N'false' END";
            case INTEGER -> "CAST(" + expression + " AS NVARCHAR(50))";
            // Without a CONVERT style, a float keeps only six digits. Cast directly to text, MONEY keeps only two
            // decimals.
            case MONEY, MEASURE ->
                column.hasKnownType()
                        ? "CAST(CAST(" + expression + " AS " + getTypeName(spec) + ") AS NVARCHAR(50))"
                        : "CONVERT(NVARCHAR(50), " + expression + ", 3)";
            case DATE -> "CAST(" + expression + " AS NVARCHAR(10))";
            case DATE_TIME ->
                spec.format().zoned()
                        ? "(" + buildIsoTimestampSql("SWITCHOFFSET(" + expression + ", '+00:00')", spec) + " + N'Z')"
                        : buildIsoTimestampSql(expression, spec);
            case NUMERIC_STRING, STRING -> "CAST(" + expression + " AS NVARCHAR(MAX))";
        };
    }

    /// Formats `expression` as ISO 8601 text. Trailing zeros of the fraction are replaced with spaces and trimmed,
    /// because `RTRIM` removes only spaces before SQL Server 2022.
    private String buildIsoTimestampSql(String expression, ColumnSpec spec) {
        String text = "REPLACE(CAST(CAST(" + expression + " AS DATETIME2(" + Math.max(1, spec.scale())
                + ")) AS NVARCHAR(27)), N' ', N'T')";
        return "(LEFT(" + text + ", 19) + REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(SUBSTRING(" + text
                + ", 20, 8), N'0', N' ')), N' ', N'0'), N'.', N' ')), N' ', N'.'))";
    }

    @Override
    public String castToColumnType(String expression, TableColumn column) {
        if (SqlServerTypes.isBinary(column)) {
            return "CONVERT(" + column.sqlType() + ", " + expression + ", 1)";
        }
        // Apply the collation before the cast, because it determines the code page.
        return Dialect.super.castToColumnType(
                column.collation().isEmpty() ? expression : "(" + expression + " COLLATE " + column.collation() + ")",
                column);
    }

    @Override
    public Optional<String> buildLossyCastPredicate(String expression, TableColumn column) {
        if (column.sqlType().matches("(VAR)?CHAR\\(.*|TEXT")) {
            // Unlike a VARBINARY comparison, a BIN2 collation ignores the padding of CHAR.
            return Optional.of("CAST(" + castToColumnType(expression, column)
                    + " AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 <> " + expression
                    + " COLLATE Latin1_General_BIN2");
        }
        return Optional.of("CAST(" + castToColumnType(expression, column) + " AS DATETIME2(3)) <> " + expression)
                .filter(_ -> column.sqlType().matches("(SMALL)?DATETIME"));
    }

    /// Compares text as binary, because collations ignore case and trailing spaces. Appends the sentinel `|`,
    /// because binary comparison ignores trailing zero bytes.
    @Override
    public String toExactComparand(String expression, TableColumn column) {
        return column.spec().type().isText()
                ? "CAST(" + castToText(expression, column) + " + N'|' AS VARBINARY(MAX))"
                : expression;
    }

    /// Tests for NULL explicitly: `IS DISTINCT FROM` requires SQL Server 2022, and `EXCEPT` is not allowed inside
    /// `SUM`.
    @Override
    public String buildDistinctPredicate(String first, String second, TableColumn column) {
        return "(" + toExactComparand(first, column) + " <> " + toExactComparand(second, column) + " OR (" + first
                + " IS NULL AND " + second + " IS NOT NULL) OR (" + first + " IS NOT NULL AND " + second + " IS NULL))";
    }

    @Override
    public boolean comparesTextExactly() {
        return false;
    }

    @Override
    public String toChecksumInput(String expression, TableColumn column) {
        return "COALESCE(N'=' + " + castToText(expression, column) + " COLLATE DATABASE_DEFAULT, N'')";
    }

    /// Uses `HASHBYTES`, because `CHECKSUM` ignores case and `BINARY_CHECKSUM` reads only the start of a long text.
    @Override
    public String buildChecksumSql(List<String> expressions) {
        return "SUM(CAST(CAST(SUBSTRING(HASHBYTES('SHA2_256', "
                + expressions.stream()
                        .map(expression -> "CAST(" + expression + " AS NVARCHAR(MAX))")
                        .collect(joining(" + N'|' + "))
                + "), 1, 4) AS INT) AS BIGINT))";
    }

    /// Appends a sentinel and uses a binary collation, because `LEN` ignores trailing spaces and, under some
    /// collations, counts a surrogate pair as one character.
    @Override
    public String buildLengthUpperBound(String expression) {
        return "LEN((" + expression + " + N'|') COLLATE Latin1_General_BIN2) - 1";
    }

    @Override
    public String getCountExpression() {
        return "COUNT_BIG(*)";
    }

    @Override
    public String addRowLimit(String select, long maxRows) {
        return "SELECT TOP (" + maxRows + ")" + select.substring("SELECT".length());
    }

    /// Uses `UNION ALL`, so that the new table does not inherit the `IDENTITY` property.
    @Override
    public String buildCreateEmptyTableSql(String tableRef, String select) {
        return buildCreateScratchTableSql(tableRef, select + " WHERE 1 = 0 UNION ALL " + select + " WHERE 1 = 0");
    }

    @Override
    public String getScratchTableRef(TableName name) {
        return quoteIdentifier("#" + name.name());
    }

    @Override
    public String buildCreateScratchTableSql(String scratchRef, String select) {
        return "SELECT * INTO " + scratchRef + " FROM (" + select + ") s";
    }

    @Override
    public String buildRenameTableSql(Table table, TableName newName) {
        return "EXEC sp_rename " + formatStringLiteral(table.ref()) + ", " + formatStringLiteral(newName.name())
                + ", 'OBJECT'";
    }

    @Override
    public String buildDropNotNullSql(Table table, TableColumn column, String sqlType) {
        return buildAlterColumnSql(table, column, sqlType, true);
    }

    /// Returns empty for a primary key column: the wider key may exceed the size limit of a clustered index, so the
    /// table must be rebuilt.
    @Override
    public Optional<String> buildWidenColumnSql(Table table, TableColumn column, ColumnSpec widerSpec) {
        return Optional.of(buildAlterColumnSql(
                        table, column, getTypeName(widerSpec), column.spec().nullable()))
                .filter(_ -> !table.primaryKey().contains(column.getName()));
    }

    private String buildAlterColumnSql(Table table, TableColumn column, String sqlType, boolean nullable) {
        return "ALTER TABLE " + table.ref() + " ALTER COLUMN " + quoteIdentifier(column.getName()) + " " + sqlType
                + (column.collation().isEmpty() ? "" : " COLLATE " + column.collation())
                + (nullable ? " NULL" : " NOT NULL");
    }

    /// Runs inside `EXEC`, so that `IDENTITY_INSERT` is reset even if the statement fails.
    @Override
    public List<String> buildIdentityInsertSql(Table table, String columnList, String select) {
        String setIdentityInsert = "SET IDENTITY_INSERT " + table.ref();
        return List.of("EXEC ("
                + formatStringLiteral(setIdentityInsert + " ON; INSERT INTO " + table.ref() + " (" + columnList + ") "
                        + select + "; " + setIdentityInsert + " OFF")
                + ")");
    }

    /// Adds `INSERT INTO` before the main `SELECT`, because T-SQL allows `WITH` and `ORDER BY` in an `INSERT` but
    /// not in a derived table.
    @Override
    public List<String> buildMaterializeQuerySql(String tableRef, Query query) {
        return List.of(
                "CREATE TABLE " + tableRef + " (" + Query.ROW_NUMBER_COLUMN + " BIGINT IDENTITY, "
                        + query.buildSelectList(
                                (alias, column) -> alias + " " + SqlServerTypes.getLosslessTypeName(column))
                        + ")",
                new StringBuilder(query.text())
                        .insert(
                                query.findMainSelectOffset(),
                                "INSERT INTO " + tableRef + " (" + query.buildSelectList((alias, _) -> alias) + ") ")
                        .toString());
    }

    @Override
    public String buildReadQuery(Query query) {
        return query.text();
    }

    @Override
    public @Nullable String readText(ResultSet row, int columnIndex, TableColumn column) throws SQLException {
        return SqlServerTypes.readText(row, columnIndex, column);
    }
}
