package landfall.storage;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import landfall.base.CancelSignal;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// An S3 object. It is streamed; only a zip or a workbook is downloaded to disk, once per version.
final class S3File implements DataFile {
    private static final Cleaner CLEANER = Cleaner.create();

    private record CachedCopy(Stamp stamp, Path path, Cleaner.Cleanable cleanable) {}

    final S3Address address;
    final S3Settings settings;
    /// The SHA-256 hash of each version that has been read completely.
    final Map<Stamp, String> sha256ByStamp = new ConcurrentHashMap<>();

    private @Nullable CachedCopy cachedCopy;

    S3File(S3Address address, S3Settings settings) {
        this.address = address;
        this.settings = settings;
    }

    @Override
    public String location() {
        return address.toString();
    }

    @Override
    public String name() {
        return address.getName();
    }

    @Override
    public Stamp stamp() {
        HeadObjectResponse head = S3Gateway.call(settings, "Could not read " + address, s3 -> {
            try {
                return s3.headObject(request -> request.bucket(address.bucket()).key(address.key()));
            } catch (S3Exception headFailure) {
                // A HEAD response has no body, so a GET is needed to obtain the error code.
                s3.getObject(request -> request.bucket(address.bucket()).key(address.key()))
                        .abort();
                throw headFailure;
            }
        });
        return S3Gateway.createStamp(head.contentLength(), head.lastModified(), head.eTag());
    }

    @Override
    public InputStream open() throws IOException {
        return open(stamp());
    }

    @Override
    public synchronized InputStream open(Stamp stamp) throws IOException {
        return cachedCopy != null && cachedCopy.stamp.equals(stamp)
                ? Files.newInputStream(cachedCopy.path)
                : new S3Stream(this, stamp);
    }

    @Override
    public synchronized SeekableFile onDisk(Stamp stamp) throws IOException {
        if (cachedCopy == null || !cachedCopy.stamp.equals(stamp)) {
            dropCopy();
            File copy = SeekableFile.copyOf(open(stamp)).path().toFile();
            // A preview never calls `dropCopy()`, so the copy is also deleted on exit.
            copy.deleteOnExit();
            cachedCopy = new CachedCopy(stamp, copy.toPath(), CLEANER.register(this, copy::delete));
        }
        return new SeekableFile(cachedCopy.path, false);
    }

    @Override
    public synchronized void dropCopy() {
        if (cachedCopy != null) {
            cachedCopy.cleanable.clean();
            cachedCopy = null;
        }
    }

    @Override
    public String sha256(CancelSignal cancelSignal) {
        String cachedHash = sha256ByStamp.get(stamp());
        return cachedHash == null ? DataFile.super.sha256(cancelSignal) : cachedHash;
    }

    @Override
    public Optional<Path> path() {
        return Optional.empty();
    }

    @Override
    public void delete() {
        S3Gateway.call(
                settings,
                "Could not delete " + address,
                s3 -> s3.deleteObject(
                        request -> request.bucket(address.bucket()).key(address.key())));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof S3File file && address.equals(file.address) && settings.equals(file.settings);
    }

    @Override
    public int hashCode() {
        return address.hashCode();
    }
}
