package landfall.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import landfall.db.postgres.PostgresDialect;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNameResolverTest {
    private static final List<TableName> TABLES = List.of(
            new TableName("public", "orders"),
            new TableName("public", "Orders"),
            new TableName("public", "v1.2"),
            new TableName("sales", "orders"),
            new TableName("sales", "leads"),
            new TableName("public", "sales.leads"));

    private final TableNameResolver resolver = new TableNameResolver(
            new PostgresDialect("public"),
            (schema, name) -> TABLES.stream()
                    .filter(new TableName(schema, name)::equalsIgnoreCase)
                    .filter(table -> table.schema().equalsIgnoreCase(schema))
                    .toList());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Orders              | Orders            | public.orders
            public.orders       | orders            | public.orders
            [PUBLIC]."orders"   | orders            | public.orders
            public.Orders       | public.Orders     | public.Orders
            "sales".[ORDERS]    | sales.orders      | sales.orders
            v1.2                | v1.2              | public.v1.2
            public.v1.2         | v1.2              | public.v1.2
            sales.leads         | sales.leads       | public.sales.leads
            [sales].[leads]     | [sales].[leads]   | sales.leads
            PUBLIC.Orders       | public.Orders     | public.Orders
            public.missing      | missing           |
            other.missing       | other.missing     |
            """)
    void resolvesToShortestNameOfSameTable(String text, String expectedCanonicalName, String expectedStoredName) {
        assertThat(resolver.resolve(text)).hasToString(expectedCanonicalName);
        for (String spelling : List.of(text, expectedCanonicalName)) {
            assertThat(resolver.findStoredName(spelling).map(TableName::toString))
                    .isEqualTo(Optional.ofNullable(expectedStoredName));
        }
    }
}
