package landfall.db.server;

import java.util.List;

/// A kind of database server, as the shared server code sees it. Its `toString` is its display name.
public interface ServerType {
    /// Returns the start of its JDBC URLs, such as `jdbc:postgresql://`.
    String getUrlPrefix();

    /// Returns whether its JDBC URLs separate their settings with semicolons, instead of using a query string.
    boolean usesSemicolonsInUrl();

    /// Returns what `ServerSettings.host` is called in messages.
    String getHostLabel();

    /// Returns the supported authentication methods, with the default first.
    List<AuthenticationMethod> getAuthenticationMethods();

    ServerDriver createDriver();
}
