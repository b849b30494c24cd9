package landfall.storage;

import landfall.base.LandfallException;
import landfall.base.MessageFormatter;

/// An `s3://bucket/key` address. The key is used verbatim, without URL decoding, as in the AWS CLI.
public record S3Address(String bucket, String key) {
    /// The parent of all buckets.
    public static final S3Address ROOT = new S3Address("", "");

    private static final String SCHEME = "s3://";

    public static boolean hasS3Scheme(String input) {
        return LocalFile.stripQuotes(input).strip().regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    }

    public static S3Address parse(String input) {
        if (!hasS3Scheme(input)) {
            throw LandfallException.usage(
                    MessageFormatter.quote(input) + " is not an S3 address such as s3://bucket/prefix/.");
        }
        String[] parts =
                LocalFile.stripQuotes(input).strip().substring(SCHEME.length()).split("/", 2);
        if (!parts[0].matches("[\\w.-]*")) {
            // The input is not echoed, because some tools put the secret key before the bucket name.
            throw LandfallException.usage("A bucket name may contain only letters, digits, dots and dashes.");
        }
        return new S3Address(parts[0], parts.length == 1 ? "" : parts[1]);
    }

    public boolean isDirectory() {
        return key.isEmpty() || key.endsWith("/");
    }

    S3Address asFile() {
        if (bucket.isEmpty() || isDirectory()) {
            throw LandfallException.failed(this + " is a directory, not a file.");
        }
        return this;
    }

    S3Address asDirectory() {
        if (bucket.isEmpty()) {
            throw LandfallException.usage("The S3 address must include a bucket name, as in s3://bucket/prefix/.");
        }
        return isDirectory() ? this : resolve("/");
    }

    S3Address resolve(String name) {
        return new S3Address(bucket, key + name);
    }

    /// Returns the last segment: a file name, a directory name with its trailing slash, or the bucket name.
    public String getName() {
        return key.isEmpty() ? bucket : key.substring(getParent().key.length());
    }

    public S3Address getParent() {
        return key.isEmpty()
                ? ROOT
                : new S3Address(bucket, key.substring(0, key.lastIndexOf('/', key.length() - 2) + 1));
    }

    @Override
    public String toString() {
        return bucket.isEmpty() ? SCHEME : SCHEME + bucket + "/" + key;
    }
}
