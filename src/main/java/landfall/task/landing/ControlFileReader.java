package landfall.task.landing;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.storage.StorageDirectory;

/// Reads the expected record counts from the control files of a directory or zip archive. A control file is either a
/// sidecar, named after one data file, or a manifest that lists data files by name. Each is parsed on first use.
final class ControlFileReader {
    static final String SUFFIX = ".ctl";

    private static final int MAX_FILE_BYTES = 4 << 20;
    private static final String COUNT_REGEX = "\"?(?<count>\\d{1,18}|\\d{1,3}(,\\d{3}){1,5})\"?";
    private static final Pattern UNNAMED_COUNT_PATTERN = Pattern.compile("(?i)(\"?(total|number of|no\\.? of|num)?[ _]?"
            + "((record|rec|row|line)s?)?[ _]?(count|cnt)?\"?\\s*[:=,;|]?\\s*)" + COUNT_REGEX + "( (records?|rows?))?");
    /// Patterns for a line with a file name and its count. If the separator is a comma, a comma in an unquoted
    /// count starts the next field and is not a thousands separator.
    private static final List<Pattern> NAMED_COUNT_PATTERNS = Stream.of(
                    "\\s*[;|\\t=:]\\s*" + COUNT_REGEX + "\\s*([;|\\t].*)?",
                    "\\s*,\\s*\"(?<count>\\d{1,3}(,\\d{3}){1,5})\"\\s*(,.*)?",
                    "\\s*,\\s*\"?(?<count>\\d{1,18})\"?\\s*(,.*)?",
                    "\\s+" + COUNT_REGEX)
            .map(countSuffixRegex -> Pattern.compile("\"?(?<name>[^\";|\\t]{1,255}?)\"?" + countSuffixRegex))
            .toList();

    /// An expected record count.
    ///
    /// @param controlFileName the name of the control file that states the count
    /// @param recordCount the count, or -1 if the control file states conflicting counts
    record ExpectedCount(String controlFileName, long recordCount) {}

    /// Caches each control file's counts by normalized file name. The key `""` holds a count that names no file.
    private final Map<StorageDirectory.FileEntry, Map<String, Long>> parsedCounts = new HashMap<>();

    private final List<StorageDirectory.FileEntry> controlFiles;

    ControlFileReader(LandingDirectory landingDirectory, List<StorageDirectory.FileEntry> entries) {
        controlFiles = entries.stream()
                .filter(entry -> landingDirectory.isControlFile(FileNameParser.getBaseName(entry.getName())))
                .toList();
    }

    /// Returns the control files whose name is a stem of `fileName` followed by `SUFFIX`.
    List<StorageDirectory.FileEntry> findSidecarFiles(String fileName) {
        List<String> sidecarNames = FileNameParser.getStems(fileName).stream()
                .map(stem -> stem + SUFFIX)
                .toList();
        return controlFiles.stream()
                .filter(controlFile -> sidecarNames.contains(FileNameParser.normalizeName(controlFile.getName())))
                .toList();
    }

    /// Returns the newest control file that lists `fileName`, or empty if none does. Older ones describe earlier
    /// files of the same name.
    Optional<StorageDirectory.FileEntry> findLatestManifest(String fileName) {
        return controlFiles.stream()
                .filter(controlFile -> listsFile(controlFile, fileName))
                .max(Comparator.comparing(controlFile -> controlFile.stamp().modified()));
    }

    /// Returns the counts that the sidecar files and the latest manifest state for `fileName`.
    List<ExpectedCount> getExpectedCounts(String fileName) {
        return Stream.concat(findSidecarFiles(fileName).stream(), findLatestManifest(fileName).stream())
                .distinct()
                .flatMap(controlFile -> readExpectedCount(controlFile, fileName))
                .toList();
    }

    private Stream<ExpectedCount> readExpectedCount(StorageDirectory.FileEntry controlFile, String fileName) {
        Optional<Long> recordCount = findListedCount(controlFile, fileName)
                .or(() -> Optional.ofNullable(getCounts(controlFile).get("")));
        // A zip archive's control file may list the archive's entries instead of a count for the whole archive.
        if (recordCount.isEmpty()
                && !(FileNameParser.isZip(fileName)
                        && !getListedFileNames(controlFile).isEmpty())) {
            throw LandfallException.refused(controlFile.getName() + " contains no record count for " + fileName
                    + ". It needs a line such as 1200, or such as " + FileNameParser.getBaseName(fileName) + ",1200.");
        }
        return recordCount.map(count -> new ExpectedCount(controlFile.getName(), count)).stream();
    }

    /// Returns the count that the latest manifest states for `fileName`, or empty if no manifest lists it.
    Optional<ExpectedCount> findManifestCount(String fileName) {
        return findLatestManifest(fileName)
                .flatMap(controlFile -> findListedCount(controlFile, fileName)
                        .map(count -> new ExpectedCount(controlFile.getName(), count)));
    }

    boolean listsFile(StorageDirectory.FileEntry controlFile, String fileName) {
        return findListedCount(controlFile, fileName).isPresent();
    }

    private Optional<Long> findListedCount(StorageDirectory.FileEntry controlFile, String fileName) {
        return FileNameParser.getStems(fileName).stream()
                .flatMap(stem -> Stream.ofNullable(getCounts(controlFile).get(stem)))
                .findFirst();
    }

    /// Returns the normalized file names that `controlFile` lists. Names without an extension are excluded because
    /// they may be settings, such as `version=2`.
    Set<String> getListedFileNames(StorageDirectory.FileEntry controlFile) {
        return Set.copyOf(getCounts(controlFile).keySet().stream()
                .filter(fileName -> fileName.contains("."))
                .toList());
    }

    List<StorageDirectory.FileEntry> getControlFiles() {
        return controlFiles;
    }

    private Map<String, Long> getCounts(StorageDirectory.FileEntry controlFile) {
        return parsedCounts.computeIfAbsent(controlFile, ControlFileReader::parseCounts);
    }

    private static Map<String, Long> parseCounts(StorageDirectory.FileEntry controlFile) {
        Map<String, Long> counts = new HashMap<>();
        for (String line : readNonBlankLines(controlFile)) {
            Stream.concat(Stream.of(UNNAMED_COUNT_PATTERN), NAMED_COUNT_PATTERNS.stream())
                    .map(pattern -> pattern.matcher(line))
                    .filter(Matcher::matches)
                    .findFirst()
                    .ifPresent(matcher -> counts.merge(
                            matcher.pattern().equals(UNNAMED_COUNT_PATTERN)
                                    ? ""
                                    : FileNameParser.normalizeName(matcher.group("name")),
                            Long.valueOf(matcher.group("count").replace(",", "")),
                            // Conflicting counts for one file become -1, which never equals a row count.
                            (first, second) -> first.equals(second) ? first : -1L));
        }
        return counts;
    }

    /// Returns the stripped, non-blank lines of a UTF-8 or UTF-16 file. Throws if it exceeds `MAX_FILE_BYTES`.
    static List<String> readNonBlankLines(StorageDirectory.FileEntry file) {
        if (file.stamp().size() > MAX_FILE_BYTES) {
            throw LandfallException.refused(file.getName() + " has "
                    + file.stamp().size() + " bytes, which exceeds the 4 MB limit for a control file or list file.");
        }
        try (InputStream in = file.file().open(file.stamp())) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES);
            boolean isUtf16 = bytes.length > 0 && (bytes[0] == (byte) 0xff || bytes[0] == (byte) 0xfe);
            return new String(bytes, isUtf16 ? UTF_16 : UTF_8)
                    .replaceAll("[\uFEFF\u001a]", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        } catch (IOException e) {
            throw file.file().unreadable(e);
        }
    }
}
