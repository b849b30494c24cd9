package landfall.storage;

import java.net.URI;
import java.net.URISyntaxException;
import landfall.base.DataFolder;
import landfall.base.Json;
import landfall.base.LandfallException;

/// S3 connection settings. An empty value falls back to the AWS environment variables and configuration files, which
/// are also the only source of credentials.
///
/// @param endpoint the URL of an S3-compatible server other than AWS
public record S3Settings(String profile, String region, String endpoint) {
    public static final S3Settings NONE = new S3Settings("", "", "");

    public S3Settings {
        profile = profile.strip();
        region = region.strip();
        endpoint = endpoint.strip();
        if (!region.matches("[\\w-]*")) {
            throw LandfallException.usage("The region must be a name such as us-east-1.");
        }
        if (!endpoint.isEmpty() && !isPlainUrl(endpoint)) {
            throw LandfallException.usage(
                    "The endpoint must be a URL such as https://s3.example.org, with no user or password in it.");
        }
    }

    private static boolean isPlainUrl(String text) {
        try {
            return text.matches("(?i)https?://[^@?#]+") && new URI(text).getHost() != null;
        } catch (URISyntaxException _) {
            return false;
        }
    }

    /// Loads the user's saved settings, which apply to every s3:// address.
    public static S3Settings loadSaved() {
        return getSettingsFile().read(S3Settings::of);
    }

    public void save() {
        getSettingsFile().write(addTo(new Json()));
    }

    private static SettingsFile getSettingsFile() {
        return new SettingsFile(DataFolder.standard().file("s3.json"));
    }

    public static S3Settings of(Json json) {
        return new S3Settings(
                json.getString("s3Profile", ""), json.getString("s3Region", ""), json.getString("s3Endpoint", ""));
    }

    public Json addTo(Json json) {
        return json.put("s3Profile", profile).put("s3Region", region).put("s3Endpoint", endpoint);
    }

    /// Returns a copy whose empty values are taken from `defaults`.
    public S3Settings withDefaults(S3Settings defaults) {
        return new S3Settings(
                profile.isEmpty() ? defaults.profile : profile,
                region.isEmpty() ? defaults.region : region,
                endpoint.isEmpty() ? defaults.endpoint : endpoint);
    }
}
