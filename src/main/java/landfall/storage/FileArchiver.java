package landfall.storage;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.base.LandfallException;

/// Moves imported files to `directory`, adding the run ID and timestamp to their names.
public record FileArchiver(StorageDirectory directory) {
    private static final DateTimeFormatter TIMESTAMP_FORMAT =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT);
    private static final Pattern EXTENSION = Pattern.compile("(?i)(?<=.)(\\.[a-z0-9]{1,4}\\.gz|\\.[^.]+)$");

    /// Throws if `directory` is not writable. Called before a merge, so that the run fails before it changes any
    /// data.
    public void checkWritable() {
        try {
            directory.checkWritable();
        } catch (IOException e) {
            throw LandfallException.failed("Could not write to the archive directory " + directory.getLocation(), e);
        }
    }

    /// Moves `file` to `directory` and returns the archived file. Never overwrites an existing file.
    public DataFile archiveFile(DataFile file, String runId, Instant time) {
        Matcher extensionMatcher = EXTENSION.matcher(file.name());
        int extensionIndex =
                extensionMatcher.find() ? extensionMatcher.start() : file.name().length();
        String archiveName = file.name().substring(0, extensionIndex) + "_" + runId + "_"
                + TIMESTAMP_FORMAT.format(time.atZone(ZoneId.systemDefault()))
                + file.name().substring(extensionIndex);
        try {
            return directory.moveFileHere(file, archiveName);
        } catch (IOException e) {
            throw LandfallException.failed("Could not move " + file.name() + " to " + directory.getLocation(), e);
        }
    }
}
