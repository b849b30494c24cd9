package landfall.task.landing;

import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import landfall.base.DataFolder;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.storage.SettingsFile;

/// Stores the user's landing directories in `folders.json`, keyed by case-insensitive name.
public record LandingDirectoryStore(DataFolder dataDirectory) {
    public SortedMap<String, LandingDirectory> loadAll() {
        return getSettingsFile().read(json -> {
            SortedMap<String, LandingDirectory> directoriesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (Json directoryJson : json.getObjectList("folders")) {
                directoriesByName.put(directoryJson.getString("name"), LandingDirectory.of(directoryJson));
                directoryJson.rejectUnknownFields();
            }
            return directoriesByName;
        });
    }

    public Optional<LandingDirectory> findByName(String name) {
        return Optional.ofNullable(loadAll().get(name));
    }

    public LandingDirectory requireByName(String name) {
        SortedMap<String, LandingDirectory> directoriesByName = loadAll();
        return Optional.ofNullable(directoriesByName.get(name))
                .orElseThrow(() ->
                        LandfallException.usage("No landing folder is saved as " + MessageFormatter.quote(name) + "."
                                + (directoriesByName.isEmpty()
                                        ? ""
                                        : " The saved folders are "
                                                + MessageFormatter.formatList(directoriesByName.keySet()) + ".")));
    }

    /// Saves `landingDirectory`, replacing any entry with the same `name`.
    public void save(String name, LandingDirectory landingDirectory) {
        // The pattern ensures that a name cannot be mistaken for an absolute path or a command-line option.
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _.-]{0,79}")) {
            throw LandfallException.usage("The landing folder name " + MessageFormatter.quote(name)
                    + " is invalid. Use 1 to 80 letters, digits, spaces, underscores, periods and hyphens, starting"
                    + " with a letter or digit.");
        }
        SortedMap<String, LandingDirectory> directoriesByName = loadAll();
        directoriesByName.remove(name);
        directoriesByName.put(name, landingDirectory);
        writeAll(directoriesByName);
    }

    public void remove(String name) {
        requireByName(name);
        SortedMap<String, LandingDirectory> directoriesByName = loadAll();
        directoriesByName.remove(name);
        writeAll(directoriesByName);
    }

    private void writeAll(SortedMap<String, LandingDirectory> directoriesByName) {
        getSettingsFile()
                .write(new Json()
                        .put(
                                "folders",
                                directoriesByName.entrySet().stream()
                                        .map(entry -> entry.getValue().toJson().put("name", entry.getKey()))
                                        .toList()));
    }

    private SettingsFile getSettingsFile() {
        return new SettingsFile(dataDirectory.file("folders.json"));
    }
}
