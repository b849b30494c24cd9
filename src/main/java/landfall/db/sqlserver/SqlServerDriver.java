package landfall.db.sqlserver;

import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import landfall.base.LandfallException;
import landfall.db.Database;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerDatabase;
import landfall.db.server.ServerDriver;
import landfall.db.server.ServerErrorKind;
import landfall.db.server.ServerSession;
import landfall.db.server.ServerSettings;

/// Connects to SQL Server. The driver encrypts traffic and verifies the certificate by default.
public final class SqlServerDriver implements ServerDriver {
    @Override
    public Driver createJdbcDriver() {
        return new com.microsoft.sqlserver.jdbc.SQLServerDriver();
    }

    @Override
    public String buildUrl(ServerSettings settings) {
        return settings.kind().getUrlPrefix() + settings.host().replace(',', ':');
    }

    @Override
    public Map<String, String> buildProperties(ServerSettings settings, String secret) {
        // connectRetryCount is 0, because a transparently reconnected session would have lost its locks.
        Map<String, String> properties = new HashMap<>(Map.of(
                "databaseName",
                settings.database(),
                "user",
                settings.user(),
                "password",
                secret,
                "applicationName",
                ServerDatabase.getApplicationName(),
                "connectRetryCount",
                "0",
                "loginTimeout",
                settings.authenticationMethod() == AuthenticationMethod.ENTRA ? "120" : "15"));
        String[] domainAndUser = settings.user().split("\\\\", 2);
        properties.putAll(
                switch (settings.authenticationMethod()) {
                    case WINDOWS -> Map.of("integratedSecurity", "true");
                    case NTLM ->
                        Map.of(
                                "integratedSecurity",
                                "true",
                                "authenticationScheme",
                                "NTLM",
                                "domain",
                                domainAndUser.length > 1 ? domainAndUser[0] : "",
                                "user",
                                domainAndUser[domainAndUser.length - 1]);
                    case ENTRA -> Map.of("authentication", "ActiveDirectoryInteractive");
                    case ENTRA_APP -> Map.of("authentication", "ActiveDirectoryServicePrincipal");
                    default -> Map.of();
                });
        return properties;
    }

    @Override
    public List<String> getInitStatements(ServerSettings settings) {
        // The merge verifies every update count, and a server can be configured with NOCOUNT ON.
        return List.of("SET NOCOUNT OFF; SET ARITHABORT ON; SET QUOTED_IDENTIFIER ON");
    }

    @Override
    public Optional<ServerErrorKind> classifyError(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        if (message.contains("not configured for integrated authentication")) {
            throw LandfallException.failed(
                    "Signing in as the current Windows user needs Microsoft's mssql-jdbc_auth DLL on the PATH, on Windows. Install it, or sign in with a domain user and password (ntlm).");
        }
        return Optional.ofNullable(
                switch (failure.getErrorCode()) {
                    case 18452, 18456, 18486, 18487, 18488 -> ServerErrorKind.AUTHENTICATION;
                    case 911, 916, 4060 -> ServerErrorKind.DATABASE_NOT_FOUND;
                    case 229, 230, 262, 297, 300, 2760, 15247 -> ServerErrorKind.PERMISSION_DENIED;
                    default ->
                        message.contains("Failed to authenticate")
                                ? ServerErrorKind.AUTHENTICATION
                                : message.contains("connection is closed") ? ServerErrorKind.HOST_UNREACHABLE : null;
                });
    }

    @Override
    public String getCertificateAdvice() {
        return "Use the host name in the certificate, and add its CA certificate to the Java trust store. On a network that you trust, trustServerCertificate=true skips the check.";
    }

    @Override
    public String getSessionInfoQuery() {
        return "SELECT CAST(SERVERPROPERTY('ProductVersion') AS NVARCHAR(128)), SUSER_SNAME(), SCHEMA_NAME()";
    }

    @Override
    public Database openDatabase(ServerSession session) {
        return new SqlServer(session);
    }
}
