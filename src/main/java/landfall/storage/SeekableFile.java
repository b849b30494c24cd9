package landfall.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// A local path for readers that need random access, such as zip and workbook readers. If `temporary` is true,
/// `close()` deletes the file.
public record SeekableFile(Path path, boolean temporary) implements Closeable {
    /// Copies `in` to a temporary file and closes `in`.
    static SeekableFile copyOf(InputStream in) throws IOException {
        // `createTempFile` sets owner-only permissions. Writing to the file, instead of replacing it, preserves them.
        SeekableFile copy = new SeekableFile(Files.createTempFile("landfall", ".tmp"), true);
        try (in;
                OutputStream out = Files.newOutputStream(copy.path)) {
            in.transferTo(out);
            return copy;
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        if (temporary) {
            Files.deleteIfExists(path);
        }
    }
}
