package landfall.cli;

import landfall.base.Json;
import landfall.storage.S3Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Options of the S3 connection: profile, region and endpoint.
final class S3Options {
    @Option(names = "--profile", paramLabel = "NAME", description = "The AWS profile to sign in to S3 with.")
    @Nullable String profile;

    @Option(names = "--region", paramLabel = "NAME", description = "The AWS region, such as us-east-1.")
    @Nullable String region;

    @Option(names = "--endpoint", paramLabel = "URL", description = "An S3 server other than Amazon's.")
    @Nullable String endpoint;

    /// Writes the specified options into `json`, overriding its values, and returns it.
    Json applyTo(Json json) {
        return json.put("s3Profile", profile).put("s3Region", region).put("s3Endpoint", endpoint);
    }

    S3Settings mergeWithSavedSettings() {
        return S3Settings.of(applyTo(S3Settings.loadSaved().addTo(new Json())));
    }
}
