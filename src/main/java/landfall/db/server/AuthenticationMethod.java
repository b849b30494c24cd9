package landfall.db.server;

/// A method of authenticating to a database server.
public enum AuthenticationMethod {
    PASSWORD("password", "User name and password", "Password"),
    NONE("none", "No password", ""),
    WINDOWS("windows", "Windows, as the current user", ""),
    NTLM("ntlm", "Windows, with a domain user and password", "Password"),
    ENTRA("entra", "Microsoft Entra, in the browser", ""),
    ENTRA_APP("entra-app", "Microsoft Entra service principal", "Client secret"),
    KEY_PAIR("key-pair", "Key pair", "Key passphrase"),
    BROWSER("browser", "Single sign-on, in the browser", ""),
    TOKEN("token", "Programmatic access token", "Token"),
    OAUTH("oauth", "OAuth access token", "Token");

    private final String optionValue;
    private final String label;
    private final String secretLabel;

    AuthenticationMethod(String optionValue, String label, String secretLabel) {
        this.optionValue = optionValue;
        this.label = label;
        this.secretLabel = secretLabel;
    }

    public String getLabel() {
        return label;
    }

    /// Returns the display name of this method's secret; empty if it uses none.
    public String getSecretLabel() {
        return secretLabel;
    }

    @Override
    public String toString() {
        return optionValue;
    }
}
