package landfall.catalog;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.db.registry.ServerKind;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerSettings;

/// A named connection. It contains no secret.
///
/// @param secretVariable the environment variable that holds the secret; empty to use the keychain, falling back to a
///     prompt
public record SavedConnection(String name, ServerSettings settings, String secretVariable) {
    public SavedConnection {
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]{0,59}") || name.equalsIgnoreCase("embedded")) {
            throw LandfallException.usage(
                    "A connection name must be 1 to 60 letters, digits, spaces, dashes or underscores, start with a letter or digit, and not be \"embedded\".");
        }
        if (!secretVariable.matches("([A-Za-z_]\\w*)?")) {
            throw LandfallException.usage(
                    "The secret variable must be the name of an environment variable, not its value.");
        }
        settings.options().keySet().stream()
                .filter(ServerSettings::isSecret)
                .findFirst()
                .ifPresent(option -> {
                    throw LandfallException.usage(
                            "The option " + option + " is a secret, so it cannot be saved with a connection.");
                });
    }

    /// Returns the keychain account name. It includes the host, so that a stored secret is never sent to a
    /// different server.
    String getKeychainAccount() {
        return name.toLowerCase(Locale.ROOT) + " (" + settings.user() + "@" + settings.host() + ", "
                + settings.authenticationMethod() + ")";
    }

    public Json toJson() {
        return new Json()
                .put("name", name)
                .put("kind", settings.kind().toString())
                .put("host", settings.host())
                .put("database", settings.database())
                .put("schema", settings.schema())
                .put("user", settings.user())
                .put("signIn", settings.authenticationMethod().toString())
                .put(
                        "options",
                        settings.options().entrySet().stream()
                                .map(option -> option.getKey() + "=" + option.getValue())
                                .toList())
                .put("secretVariable", secretVariable);
    }

    static SavedConnection of(Json json) {
        Map<String, String> options = new HashMap<>();
        for (String option : json.getList("options", String.class)) {
            String[] parts = option.split("=", 2);
            options.put(parts[0], parts.length > 1 ? parts[1] : "");
        }
        return new SavedConnection(
                json.getString("name"),
                new ServerSettings(
                        json.getEnum("kind", ServerKind.class),
                        json.getString("host"),
                        json.getString("database", ""),
                        json.getString("schema", ""),
                        json.getString("user", ""),
                        json.getEnum("signIn", AuthenticationMethod.class),
                        options),
                json.getString("secretVariable", ""));
    }
}
