package landfall.task.landing;

import java.util.Locale;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.storage.S3Settings;
import landfall.storage.StorageDirectory;

/// The configuration of a directory or S3 prefix that receives the files of one source system.
///
/// @param s3Settings overrides the user's saved S3 settings
/// @param controlFileName the name of a control file that does not end in `.ctl`; empty for none
/// @param archiveLocation the archive directory; empty for the `archive` subdirectory of `location`
public record LandingDirectory(
        String location,
        S3Settings s3Settings,
        FileSelectionPolicy selectionPolicy,
        ControlTotalsMode controlTotalsMode,
        String controlFileName,
        PostImportAction postImportAction,
        String archiveLocation,
        LandingDirectoryTarget target) {
    /// The action applied to a file after its rows are committed.
    public enum PostImportAction {
        ARCHIVE,
        KEEP,
        DELETE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /// Whether control totals are validated if present, required, or ignored.
    public enum ControlTotalsMode {
        OPTIONAL,
        REQUIRED,
        OFF;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /// Converts paths to absolute paths, because a scheduler may start the process in another working directory.
    public LandingDirectory {
        if (location.isBlank()) {
            throw LandfallException.usage(
                    "The landing folder's location is empty. Specify the directory or S3 prefix where the files arrive.");
        }
        location = StorageDirectory.of(location).getLocation();
        archiveLocation = archiveLocation.isBlank()
                ? ""
                : StorageDirectory.of(archiveLocation).getLocation();
        if (archiveLocation.equalsIgnoreCase(location)) {
            throw LandfallException.usage("The archive cannot be the landing folder itself (" + location + ").");
        }
    }

    /// Parses `json`, using the default value for each missing field.
    public static LandingDirectory of(Json json) {
        return new LandingDirectory(
                json.getString("location", ""),
                S3Settings.of(json),
                FileSelectionPolicy.of(json),
                json.hasField("controlTotals")
                        ? json.getEnum("controlTotals", ControlTotalsMode.class)
                        : ControlTotalsMode.OPTIONAL,
                json.getString("controlFile", ""),
                json.hasField("after") ? json.getEnum("after", PostImportAction.class) : PostImportAction.ARCHIVE,
                json.getString("archive", ""),
                LandingDirectoryTarget.of(json));
    }

    public Json toJson() {
        return s3Settings.addTo(target.writeTo(selectionPolicy.writeTo(new Json().put("location", location)))
                .put("controlTotals", controlTotalsMode.toString())
                .put("controlFile", controlFileName)
                .put("after", postImportAction.toString())
                .put("archive", archiveLocation));
    }

    StorageDirectory getStorageDirectory() {
        return StorageDirectory.of(location, s3Settings);
    }

    StorageDirectory getArchiveDirectory() {
        return archiveLocation.isEmpty()
                ? getStorageDirectory().resolveSubdirectory("archive")
                : StorageDirectory.of(archiveLocation, s3Settings);
    }

    boolean isControlFile(String fileName) {
        return FileSelectionPolicy.endsWithIgnoreCase(fileName, ControlFileReader.SUFFIX)
                || fileName.equalsIgnoreCase(controlFileName);
    }
}
