package landfall.storage;

import java.io.IOException;
import java.util.List;

/// A directory in any storage backend.
public interface StorageDirectory {
    /// A file and its stamp at the time of the listing.
    record FileEntry(DataFile file, DataFile.Stamp stamp) {
        public String getName() {
            return file.name();
        }
    }

    /// Returns the directory at `location`, a user-entered path or s3:// address.
    static StorageDirectory of(String location) {
        return of(location, S3Settings.NONE);
    }

    /// Returns the directory at `location`.
    ///
    /// @param s3Overrides S3 settings that take precedence over the saved ones
    static StorageDirectory of(String location, S3Settings s3Overrides) {
        return S3Address.hasS3Scheme(location)
                ? new S3Directory(
                        S3Address.parse(location).asDirectory(), s3Overrides.withDefaults(S3Settings.loadSaved()))
                : new LocalDirectory(
                        LocalFile.parsePath(location).toAbsolutePath().normalize());
    }

    String getLocation();

    /// Returns the subdirectory `name`, which need not exist.
    StorageDirectory resolveSubdirectory(String name);

    /// Lists the files in this directory, non-recursively. Throws, naming the cause, if it cannot be listed.
    List<FileEntry> listFiles();

    /// Creates the directory if it is missing, and throws if a file cannot be created in it.
    void checkWritable() throws IOException;

    /// Moves `file` into this directory as `name`. Never overwrites a file, and deletes the original only after the
    /// copy is complete.
    DataFile moveFileHere(DataFile file, String name) throws IOException;
}
