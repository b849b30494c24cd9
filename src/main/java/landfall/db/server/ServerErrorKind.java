package landfall.db.server;

import java.io.IOException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Locale;
import javax.net.ssl.SSLHandshakeException;

/// The categories of server error that users can fix themselves, each with a user-facing message.
public enum ServerErrorKind {
    HOST_UNREACHABLE,
    AUTHENTICATION,
    CERTIFICATE,
    DATABASE_NOT_FOUND,
    PERMISSION_DENIED,
    CONNECTION_LOST,
    OTHER;

    static ServerErrorKind of(ServerDriver driver, SQLException failure, boolean connecting) {
        boolean isNetworkError = String.valueOf(failure.getSQLState()).startsWith("08");
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof SSLHandshakeException) {
                return CERTIFICATE;
            }
            isNetworkError |= cause instanceof IOException;
        }
        ServerErrorKind errorKind = driver.classifyError(failure).orElse(isNetworkError ? HOST_UNREACHABLE : OTHER);
        return errorKind == HOST_UNREACHABLE && !connecting ? CONNECTION_LOST : errorKind;
    }

    /// Returns the user-facing message for this category.
    ///
    /// @param driverMessage the driver's error message, with secrets redacted
    String formatMessage(ServerSettings settings, String driverMessage) {
        String userName = settings.user().isEmpty() ? "this user" : settings.user();
        return switch (this) {
            case HOST_UNREACHABLE ->
                "Could not reach " + settings.kind() + " at " + settings.host()
                        + ". Check the name and the port, that the server is running, and that this computer may connect to it.";
            case AUTHENTICATION ->
                settings.host() + " did not accept the sign-in of " + userName + ". Check the user name"
                        + (settings.authenticationMethod().getSecretLabel().isEmpty()
                                ? ""
                                : " and the "
                                        + settings.authenticationMethod()
                                                .getSecretLabel()
                                                .toLowerCase(Locale.ROOT))
                        + ". Driver message: " + driverMessage;
            case CERTIFICATE ->
                "Could not verify the certificate of " + settings.host() + ", so nothing was sent. "
                        + settings.kind().createDriver().getCertificateAdvice();
            case DATABASE_NOT_FOUND ->
                settings.host() + " has no database " + settings.database() + " that " + userName
                        + " may use. Check its name.";
            case PERMISSION_DENIED ->
                "The database denied permission to " + userName
                        + ". Ask the database owner to grant it, or choose another schema. Driver message: "
                        + driverMessage;
            case CONNECTION_LOST ->
                "The connection to " + settings.host()
                        + " was lost. The server rolls back uncommitted changes; the history shows whether the run was committed.";
            case OTHER -> settings.kind() + " reported an error: " + driverMessage;
        };
    }
}
