import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/// Leaves DuckDB's library uncompressed in a jar. Its driver copies it out at every start, and inflating it is slow.
public final class StoreLibrary {
    private StoreLibrary() {}

    public static void main(String[] args) throws IOException {
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "amd64";
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]), Map.of("noCompression", true));
                DirectoryStream<Path> libraries =
                        Files.newDirectoryStream(jar.getPath("/"), "libduckdb*" + processor)) {
            for (Path library : libraries) {
                Files.write(library, Files.readAllBytes(library));
            }
        }
    }
}
