package landfall.db.registry;

import java.util.List;
import landfall.db.Dialect;
import landfall.db.duckdb.DuckDbDialect;
import landfall.db.postgres.PostgresDialect;
import landfall.db.snowflake.SnowflakeDialect;
import landfall.db.sqlserver.SqlServerDialect;

/// The SQL dialects of the supported databases.
public final class DialectRegistry {
    private DialectRegistry() {}

    /// Returns one dialect per database. They generate names without a schema and need no connection.
    public static List<Dialect> listDialects() {
        return List.of(new DuckDbDialect(), new SqlServerDialect(), new SnowflakeDialect(), new PostgresDialect());
    }
}
