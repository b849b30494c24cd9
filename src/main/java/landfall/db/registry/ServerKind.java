package landfall.db.registry;

import java.util.List;
import landfall.db.postgres.PostgresDriver;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerDriver;
import landfall.db.server.ServerType;
import landfall.db.snowflake.SnowflakeDriver;
import landfall.db.sqlserver.SqlServerDriver;

/// The supported database servers. Referencing a constant does not load its JDBC driver.
public enum ServerKind implements ServerType {
    SQL_SERVER("SQL Server", "sqlserver"),
    SNOWFLAKE("Snowflake", "snowflake"),
    POSTGRESQL("PostgreSQL", "postgresql");

    private final String label;
    private final String scheme;

    ServerKind(String label, String scheme) {
        this.label = label;
        this.scheme = scheme;
    }

    @Override
    public boolean usesSemicolonsInUrl() {
        return this == SQL_SERVER;
    }

    @Override
    public String getHostLabel() {
        return this == SNOWFLAKE ? "account" : "server's name";
    }

    @Override
    public String getUrlPrefix() {
        return "jdbc:" + scheme + "://";
    }

    @Override
    public List<AuthenticationMethod> getAuthenticationMethods() {
        return switch (this) {
            case SQL_SERVER ->
                List.of(
                        AuthenticationMethod.PASSWORD,
                        AuthenticationMethod.WINDOWS,
                        AuthenticationMethod.NTLM,
                        AuthenticationMethod.ENTRA,
                        AuthenticationMethod.ENTRA_APP);
            case SNOWFLAKE ->
                List.of(
                        AuthenticationMethod.KEY_PAIR,
                        AuthenticationMethod.BROWSER,
                        AuthenticationMethod.TOKEN,
                        AuthenticationMethod.OAUTH,
                        AuthenticationMethod.PASSWORD);
            case POSTGRESQL -> List.of(AuthenticationMethod.PASSWORD, AuthenticationMethod.NONE);
        };
    }

    @Override
    public ServerDriver createDriver() {
        return switch (this) {
            case SQL_SERVER -> new SqlServerDriver();
            case SNOWFLAKE -> new SnowflakeDriver();
            case POSTGRESQL -> new PostgresDriver();
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
