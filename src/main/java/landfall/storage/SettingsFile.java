package landfall.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import landfall.base.Json;
import landfall.base.LandfallException;

/// A small JSON file in the data directory. It is replaced atomically, so a concurrent scheduled run never reads a
/// partial file.
public record SettingsFile(Path path) {
    private static final int FORMAT_VERSION = 1;

    /// Applies `parser` to the file's content. A missing file is read as an empty object.
    public <T> T read(Function<Json, T> parser) {
        try {
            Json json = Files.exists(path) ? Json.parse(Files.readString(path)) : new Json();
            if (json.getLong("formatVersion", FORMAT_VERSION) > FORMAT_VERSION) {
                throw LandfallException.refused("it was written by a newer Landfall.");
            }
            return parser.apply(json);
        } catch (IOException | LandfallException e) {
            throw LandfallException.failed("Could not read " + path, e);
        }
    }

    public void write(Json json) {
        try (SeekableFile temporaryFile =
                new SeekableFile(Files.createTempFile(path.getParent(), "settings", ".tmp"), true)) {
            Files.writeString(
                    temporaryFile.path(),
                    json.put("formatVersion", FORMAT_VERSION).toIndentedString());
            Files.move(temporaryFile.path(), path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw LandfallException.failed("Could not write " + path, e);
        }
    }
}
