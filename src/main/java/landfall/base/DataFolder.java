package landfall.base;

import static java.util.Objects.requireNonNull;

import dev.dirs.BaseDirectories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/// The per-user data directory for the embedded database, settings and invalid rows. Only its owner can read it.
public record DataFolder(Path root) {
    /// Returns the directory in `LANDFALL_HOME`, or `landfall` in the platform's application data directory if that
    /// variable is unset or blank.
    public static DataFolder standard() {
        String home = System.getenv("LANDFALL_HOME");
        return new DataFolder(
                home == null || home.isBlank()
                        ? Path.of(BaseDirectories.get().dataLocalDir, "landfall")
                        : Path.of(home));
    }

    /// Resolves the path segments against `root` and creates the missing parent directories.
    public Path file(String firstSegment, String... remainingSegments) {
        Path file = root.resolve(Path.of(firstSegment, remainingSegments)).toAbsolutePath();
        Path parent = requireNonNull(file.getParent());
        try {
            if (parent.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(
                        parent, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(parent);
            }
        } catch (IOException e) {
            throw LandfallException.failed("Could not create the data directory " + parent, e);
        }
        return file;
    }
}
