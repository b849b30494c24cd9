package landfall.db.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import landfall.db.BulkSettings;
import landfall.db.Dialect;
import landfall.db.Query;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.load.FieldMapping;
import landfall.merge.SourceTableDdl;
import landfall.read.Row;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.DecimalMark;
import landfall.spec.FileFormat;
import landfall.value.Batch;
import org.junit.jupiter.api.Test;

/// Tests the generated T-SQL and the bulk copy values without a SQL Server instance.
class SqlServerWithoutServerTest {
    private final Dialect dialect = new SqlServerDialect("dbo");

    private static ColumnSpec createTextColumn(String name, int width) {
        return ColumnSpec.of(name, ColumnType.STRING).with(c -> c.width = width);
    }

    private static List<ColumnSpec> createColumnsOfEveryType() {
        return List.of(
                ColumnSpec.of("ID", ColumnType.INTEGER).asKey(),
                ColumnSpec.of("Flag", ColumnType.BOOLEAN),
                createTextColumn("a]b", 4001),
                ColumnSpec.of("Fee", ColumnType.MONEY)
                        .with(c -> c.format = c.format.withNumbers(DecimalMark.POINT, "")),
                ColumnSpec.of("Born", ColumnType.DATE),
                ColumnSpec.of("Seen", ColumnType.DATE_TIME),
                TableColumn.createTimestampSpec(7, true).with(c -> c.name = "Stamp"));
    }

    @Test
    void generatesCreateTableForEveryType() {
        assertThat(SourceTableDdl.buildCreateTableSql(
                        dialect,
                        DataFileSpec.of("T", FileFormat.DETECT, createColumnsOfEveryType()),
                        createColumnsOfEveryType(),
                        true))
                .isEqualTo("""
                CREATE TABLE [dbo].[SourceT] (
                  [ID] BIGINT NOT NULL,
                  [Flag] BIT,
                  "a]b" NVARCHAR(MAX),
                  [Fee] DECIMAL(18,2),
                  [Born] DATE,
                  [Seen] DATETIME2(6),
                  [Stamp] DATETIMEOFFSET(7),
                  [CreatedOn] DATETIMEOFFSET(6),
                  [UpdatedOn] DATETIMEOFFSET(6),
                  PRIMARY KEY ([ID])
                )""");
    }

    @Test
    void enforcesIndexKeySizeLimits() {
        assertThat(dialect.buildPrimaryKeyClause(List.of(createTextColumn("A", 450))))
                .isEqualTo("PRIMARY KEY ([A])");
        assertThat(dialect.buildPrimaryKeyClause(List.of(createTextColumn("A", 450), createTextColumn("B", 400))))
                .isEqualTo("PRIMARY KEY NONCLUSTERED ([A], [B])");
        assertThatThrownBy(() -> dialect.buildPrimaryKeyClause(List.of(createTextColumn("A", 851))))
                .hasMessageContaining("1,702 bytes");
    }

    @Test
    void generatesSqlServer2016SyntaxWithEscapedNames() {
        TableColumn nameColumn = dialect.describeColumn("Name", "nvarchar", 10, 0, false, TableColumn.ValueSource.USER);
        Table table = new Table("o'k", "[dbo].[o'k]", List.of(nameColumn), List.of());
        assertThat(dialect.buildDistinctPredicate("a", "b", nameColumn))
                .isEqualTo(
                        "(CAST(CAST(a AS NVARCHAR(MAX)) + N'|' AS VARBINARY(MAX)) <> CAST(CAST(b AS NVARCHAR(MAX)) + N'|' AS VARBINARY(MAX))"
                                + " OR (a IS NULL AND b IS NOT NULL) OR (a IS NOT NULL AND b IS NULL))");
        assertThat(dialect.addRowLimit("SELECT a FROM t ORDER BY 1", 5))
                .isEqualTo("SELECT TOP (5) a FROM t ORDER BY 1");
        assertThat(dialect.buildRenameTableSql(table, TableName.of("n'w")))
                .isEqualTo("EXEC sp_rename N'[dbo].[o''k]', N'n''w', 'OBJECT'");
        assertThat(dialect.buildWidenColumnSql(table, nameColumn, createTextColumn("Name", 200)))
                .contains("ALTER TABLE [dbo].[o'k] ALTER COLUMN [Name] NVARCHAR(200) NOT NULL");
        assertThat(dialect.buildMaterializeQuerySql(
                        "[q]",
                        new Query(
                                "WITH [select] AS (SELECT ')' AS Name) SELECT Name FROM [select] ORDER BY 1",
                                List.of(nameColumn))))
                .containsExactly(
                        "CREATE TABLE [q] (AtLine BIGINT IDENTITY, C0 NVARCHAR(10))",
                        "WITH [select] AS (SELECT ')' AS Name) INSERT INTO [q] (C0) SELECT Name FROM [select] ORDER BY 1");
    }

    @Test
    void convertsBulkCopyValuesToDeclaredTypes() {
        Batch batch = new FieldMapping(
                        createColumnsOfEveryType(),
                        IntStream.range(0, 7).boxed().toList(),
                        List.of())
                .createConverter()
                .convert(
                        List.of(
                                Row.of(2, new String[] {
                                    "-9223372036854775808",
                                    "yes",
                                    "上海 ",
                                    "-0.1",
                                    "1500-06-01",
                                    "2024-03-10 02:30:00",
                                    "1969-12-31T18:59:59.9999999-05:00"
                                }),
                                Row.of(3, new String[] {"0", null, "", null, null, null, null})),
                        new ArrayList<>());
        BulkCopyAdapter adapter = new BulkCopyAdapter(createColumnsOfEveryType(), batch);

        assertThat(adapter.getColumnOrdinals().stream().map(adapter::getColumnType))
                .containsExactly(
                        Types.BIGINT,
                        Types.BIGINT,
                        Types.BIT,
                        Types.NVARCHAR,
                        Types.DECIMAL,
                        Types.NVARCHAR,
                        Types.NVARCHAR,
                        Types.NVARCHAR);
        assertThat(List.of(adapter.getPrecision(5), adapter.getScale(5))).containsExactly(18, 2);
        assertThat(adapter.next()).isTrue();
        assertThat(adapter.getRowData())
                .containsExactly(
                        2L,
                        Long.MIN_VALUE,
                        true,
                        "上海 ",
                        new BigDecimal("-0.10"),
                        "1500-06-01",
                        "2024-03-10T02:30:00",
                        "1969-12-31T23:59:59.9999999+00:00");
        assertThat(adapter.next()).isTrue();
        assertThat(adapter.getRowData()).containsExactly(3L, 0L, null, "", null, null, null, null);
        assertThat(adapter.next()).isFalse();
    }

    @Test
    void keepsNullsAndAppliesBulkSettings() throws SQLException {
        SQLServerBulkCopyOptions defaultOptions = BulkCopyAdapter.createOptions(BulkSettings.DEFAULT);
        assertThat(List.of(
                        defaultOptions.isKeepNulls(),
                        defaultOptions.isCheckConstraints(),
                        defaultOptions.isTableLock(),
                        defaultOptions.getBulkCopyTimeout()))
                .isEqualTo(List.of(true, true, true, 300));
        assertThat(BulkCopyAdapter.createOptions(new BulkSettings(5, false)).isTableLock())
                .isFalse();
    }
}
