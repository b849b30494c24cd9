package landfall.db.server;

import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import landfall.db.Database;

/// Connects to one kind of database server through its JDBC driver.
public interface ServerDriver {
    Driver createJdbcDriver();

    String buildUrl(ServerSettings settings);

    /// Returns Landfall's default driver properties and the credentials. `settings.options()` overrides them.
    Map<String, String> buildProperties(ServerSettings settings, String secret);

    /// Returns the statements to execute once on each new connection.
    List<String> getInitStatements(ServerSettings settings);

    /// Classifies `failure` by its error code, SQL state or message. Returns empty if it is not recognized.
    Optional<ServerErrorKind> classifyError(SQLException failure);

    /// Returns instructions for making this driver trust a server's certificate.
    String getCertificateAdvice();

    /// Returns a `SELECT` for one row: the server version, the user and the default schema.
    String getSessionInfoQuery();

    Database openDatabase(ServerSession session);
}
