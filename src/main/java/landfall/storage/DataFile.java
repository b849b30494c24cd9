package landfall.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import org.apache.commons.codec.digest.DigestUtils;

/// A file to import, in any storage backend.
public interface DataFile {
    /// The metadata that identifies one version of a file.
    ///
    /// @param version a tag that changes whenever the content changes; empty for local files, which have none
    record Stamp(long size, Instant modified, String version) {}

    static DataFile of(Path path) {
        return new LocalFile(path);
    }

    /// Returns the file at `location`, a user-entered path or s3:// address.
    static DataFile at(String location) {
        return at(location, S3Settings.NONE);
    }

    /// Returns the file at `location`.
    ///
    /// @param s3Overrides S3 settings that take precedence over the saved ones
    static DataFile at(String location, S3Settings s3Overrides) {
        return S3Address.hasS3Scheme(location)
                ? new S3File(S3Address.parse(location).asFile(), s3Overrides.withDefaults(S3Settings.loadSaved()))
                : of(LocalFile.parsePath(location));
    }

    /// Returns the absolute path or full address.
    String location();

    String name();

    /// Returns the current stamp. Throws, naming the cause, if the file does not exist.
    Stamp stamp();

    InputStream open() throws IOException;

    /// Opens the version identified by `stamp`. If the backend can detect a modification since then, reading fails.
    default InputStream open(Stamp stamp) throws IOException {
        return open();
    }

    /// Returns a local path for readers that need random access, creating a temporary copy if necessary.
    default SeekableFile onDisk(Stamp stamp) throws IOException {
        Optional<Path> path = path();
        return path.isPresent() ? new SeekableFile(path.get(), false) : SeekableFile.copyOf(open(stamp));
    }

    /// Deletes the cached local copy, if any. The file remains readable.
    default void dropCopy() {}

    /// Returns the local path, or empty if the file is not in the local file system.
    Optional<Path> path();

    void delete() throws IOException;

    /// Deletes the file. Throws instead if its current stamp differs from `stamp`.
    default void deleteIfStill(Stamp stamp) throws IOException {
        if (!stamp().equals(stamp)) {
            throw new IOException(name() + " was modified after it was read, so it was not deleted.");
        }
        delete();
    }

    default String sha256(CancelSignal cancelSignal) {
        try (InputStream in = open()) {
            MessageDigest digest = DigestUtils.getSha256Digest();
            byte[] buffer = new byte[1 << 16];
            for (int bytesRead = in.read(buffer); bytesRead >= 0; bytesRead = in.read(buffer)) {
                cancelSignal.check();
                digest.update(buffer, 0, bytesRead);
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    default LandfallException changedWhileRead() {
        return LandfallException.failed(name() + " changed while it was being read. Try again once it is complete.");
    }

    default LandfallException unreadable(Exception cause) {
        return LandfallException.failed("Could not read " + location(), cause);
    }
}
