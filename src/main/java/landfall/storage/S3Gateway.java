package landfall.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.UncheckedIOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import landfall.base.LandfallException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/// Executes S3 requests and translates their failures into [LandfallException]s.
final class S3Gateway {
    /// Clients are cached: they are slow to create and hold no open resources between calls.
    private static final Map<S3Settings, S3Client> CLIENTS = new ConcurrentHashMap<>();

    private S3Gateway() {}

    /// Applies `operation` to the client for `settings`.
    ///
    /// @param errorContext the prefix of the error message, such as "Could not list s3://bucket/"
    static <T> T call(S3Settings settings, String errorContext, Function<S3Client, T> operation) {
        try {
            return operation.apply(getClient(settings));
        } catch (SdkException | UncheckedIOException | IllegalArgumentException e) {
            throw translateException(settings, errorContext, e);
        }
    }

    static S3Client getClient(S3Settings settings) {
        return CLIENTS.computeIfAbsent(settings, S3Gateway::createClient);
    }

    private static S3Client createClient(S3Settings settings) {
        boolean isAwsEndpoint = settings.endpoint().isEmpty()
                && Stream.of("AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3").allMatch(name -> System.getenv(name) == null);
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder().connectionTimeout(Duration.ofSeconds(10)))
                .credentialsProvider(createCredentialsProvider(settings))
                .region(resolveRegion(settings))
                .crossRegionAccessEnabled(isAwsEndpoint)
                .forcePathStyle(!isAwsEndpoint)
                // Many S3-compatible servers reject the request checksums that AWS accepts.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        if (!settings.profile().isEmpty()) {
            builder.overrideConfiguration(configuration -> configuration.defaultProfileName(settings.profile()));
        }
        if (!settings.endpoint().isEmpty()) {
            builder.endpointOverride(URI.create(settings.endpoint()));
        }
        return builder.build();
    }

    /// Returns the configured region. Falls back to us-east-1, because AWS redirects to the bucket's region.
    private static Region resolveRegion(S3Settings settings) {
        String profile = settings.profile().isEmpty() ? null : settings.profile();
        return settings.region().isEmpty()
                ? new AwsRegionProviderChain(
                                new SystemSettingsRegionProvider(),
                                new AwsProfileRegionProvider(ProfileFile::defaultProfileFile, profile),
                                () -> Region.US_EAST_1)
                        .getRegion()
                : Region.of(settings.region());
    }

    private static AwsCredentialsProvider createCredentialsProvider(S3Settings settings) {
        String profile = settings.profile();
        AwsCredentialsProvider provider = profile.isEmpty()
                ? DefaultCredentialsProvider.builder().build()
                : ProfileCredentialsProvider.create(profile);
        return () -> {
            try {
                return provider.resolveCredentials();
            } catch (RuntimeException e) {
                CLIENTS.remove(settings);
                throw LandfallException.failed(
                        profile.isEmpty()
                                ? "No AWS credentials were found. Choose a profile, sign in again (aws sso login), or"
                                        + " set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
                                // The text after the first colon is a dump of the profile file, so it is removed.
                                : "Could not sign in with the AWS profile " + profile + ". AWS error: "
                                        + String.valueOf(e.getMessage()).replaceFirst("(?s):.*", "."));
            }
        };
    }

    static LandfallException translateException(S3Settings settings, String errorContext, Exception cause) {
        // Evicts the client, because the user may fix the profile before retrying.
        CLIENTS.remove(settings);
        if (cause instanceof AwsServiceException serviceException) {
            return LandfallException.failed(errorContext + ": " + describeServiceError(serviceException));
        }
        Throwable rootCause = ExceptionUtils.getRootCause(cause);
        return rootCause instanceof UnknownHostException
                ? LandfallException.failed(errorContext + ": the host " + rootCause.getMessage()
                        + " was not found. Check the network, the region and the endpoint.")
                : LandfallException.failed(
                        errorContext
                                + (ExceptionUtils.indexOfType(cause, SSLException.class) >= 0
                                        ? ", as no secure connection to S3 could be made"
                                        : ", as the request to S3 failed"),
                        rootCause);
    }

    private static String describeServiceError(AwsServiceException serviceException) {
        AwsErrorDetails details = serviceException.awsErrorDetails();
        String errorCode = requireNonNullElse(details.errorCode(), "HTTP " + serviceException.statusCode());
        String description = switch (errorCode) {
            case "NoSuchKey" -> "there is no such object. Object keys are case-sensitive.";
            case "NoSuchBucket" -> "there is no such bucket.";
            case "AccessDenied", "AllAccessDisabled" -> "access was denied. Check the profile and its permissions.";
            case "InvalidAccessKeyId" ->
                "the access key is not known to the server. Check the profile and the endpoint.";
            case "SignatureDoesNotMatch" -> "the secret key is wrong.";
            case "ExpiredToken", "InvalidToken", "TokenRefreshRequired" ->
                "the session token is expired or invalid. Sign in again.";
            case "RequestTimeTooSkewed" -> "the system clock differs too much from the server's.";
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "the bucket is in another region.";
            case "InvalidObjectState" -> "the object is in an archive storage class. Restore it first.";
            case "PreconditionFailed" -> "the object was modified concurrently.";
            case "SlowDown", "ServiceUnavailable", "InternalError" ->
                "S3 is throttling requests or is unavailable. Try again later.";
            default -> "S3 rejected the request.";
        };
        return description + " (" + errorCode + (details.errorMessage() == null ? "" : ": " + details.errorMessage())
                + ")";
    }

    /// Normalizes the timestamp precision and ETag quoting, so that a listing and a HEAD response give equal
    /// stamps.
    static DataFile.Stamp createStamp(long size, Instant modified, String eTag) {
        return new DataFile.Stamp(size, modified.truncatedTo(ChronoUnit.SECONDS), quoteETag(eTag));
    }

    static String quoteETag(String eTag) {
        return '"' + eTag.replace("\"", "") + '"';
    }
}
