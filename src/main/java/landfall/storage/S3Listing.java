package landfall.storage;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.s3.S3Client;

/// The entries at `address`, for browsing: the buckets, or the directories and objects whose keys have that prefix.
///
/// @param truncated whether there were more entries than the requested maximum
public record S3Listing(S3Address address, List<Entry> entries, boolean truncated) {
    /// A bucket, directory or object.
    ///
    /// @param modified the last modification time; null for a bucket or a directory
    public record Entry(
            S3Address address, long size, @Nullable Instant modified) {}

    public static S3Listing of(S3Settings settings, S3Address address, int maxEntries) {
        boolean isRoot = address.bucket().isEmpty();
        List<Entry> entries = S3Gateway.call(
                settings,
                "Could not list " + (isRoot ? "the buckets" : address),
                s3 -> (isRoot ? listBuckets(s3) : listChildren(s3, address))
                        .limit(maxEntries + 1L)
                        .toList());
        return new S3Listing(
                address,
                entries.stream()
                        .limit(maxEntries)
                        .sorted(Comparator.comparing((Entry entry) -> !entry.address.isDirectory())
                                .thenComparing(entry -> entry.address.getName()))
                        .toList(),
                entries.size() > maxEntries);
    }

    private static Stream<Entry> listBuckets(S3Client s3) {
        return s3.listBucketsPaginator().buckets().stream()
                .map(bucket -> new Entry(new S3Address(bucket.name(), ""), 0, null));
    }

    private static Stream<Entry> listChildren(S3Client s3, S3Address address) {
        return S3Directory.listPages(s3, address)
                .flatMap(page -> Stream.concat(
                        page.commonPrefixes().stream()
                                .map(prefix -> new Entry(new S3Address(address.bucket(), prefix.prefix()), 0, null)),
                        page.contents().stream()
                                .filter(object -> !object.key().endsWith("/"))
                                .map(object -> new Entry(
                                        new S3Address(address.bucket(), object.key()),
                                        object.size(),
                                        object.lastModified()))));
    }

    /// Lists `address` with `settings` and returns a summary. Throws, naming the cause, if the request fails.
    public static String testConnection(S3Settings settings, S3Address address) {
        S3Listing listing = of(settings, address, 999);
        return "Connected. Found " + (listing.truncated ? "more than " : "")
                + MessageFormatter.formatCount(
                        listing.entries.size(), address.bucket().isEmpty() ? "bucket" : "item") + ".";
    }

    /// Returns the sorted profile names from the user's AWS config and credentials files.
    public static List<String> listProfiles() {
        return ProfileFile.defaultProfileFile().profiles().keySet().stream()
                .sorted()
                .toList();
    }
}
