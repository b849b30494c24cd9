package landfall.ui.common;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import landfall.base.DataFolder;

/// GUI preferences, persisted between sessions. They contain no secrets. Read and write errors are ignored, so that
/// they never block the user.
public final class UiPreferences {
    private static final int MAX_RECENT_FILES = 6;

    public final BooleanProperty darkTheme = new SimpleBooleanProperty();
    private final Properties properties = new Properties();
    private final Path file;

    UiPreferences(DataFolder dataDirectory) {
        file = dataDirectory.file("window", "settings.properties");
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        } catch (IOException | IllegalArgumentException _) {
            properties.clear();
        }
        darkTheme.set(getString("theme", "").equals("dark"));
        darkTheme.addListener(_ -> put("theme", darkTheme.get() ? "dark" : "light"));
    }

    public String getString(String key, String defaultValue) {
        return properties.getProperty(key, defaultValue);
    }

    public int getInt(String key, int defaultValue) {
        return getString(key, "").matches("\\d{1,5}") ? Integer.parseInt(getString(key, "")) : defaultValue;
    }

    public void put(String key, String value) {
        properties.setProperty(key, value);
        save();
    }

    private synchronized void save() {
        try (Writer writer = Files.newBufferedWriter(file)) {
            properties.store(writer, null);
        } catch (IOException _) {
            // The values remain in memory for this session.
        }
    }

    public List<String> getRecentFiles() {
        return getString("recentFiles", "").lines().toList();
    }

    public void addRecentFile(String location) {
        properties.setProperty(
                "recentFiles",
                Stream.concat(Stream.of(location), getRecentFiles().stream())
                        .distinct()
                        .limit(MAX_RECENT_FILES)
                        .collect(joining("\n")));
        // Saves in the background, because the disk may still be flushing the file at `location` if it was just
        // written.
        BackgroundService.runInBackground(_ -> save());
    }
}
