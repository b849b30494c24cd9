package landfall.task.landing;

import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.spec.DateOrder;
import org.jspecify.annotations.Nullable;

/// Determines which files of a landing directory are imported, and when. With no pattern, suffix or list file, every
/// data file is selected.
///
/// @param listFile the name of a file in the directory that lists the files to import; empty for none
/// @param waitSeconds how long a file must remain unchanged before it is imported
/// @param flagSuffix if not empty, a file is imported once a flag file with its name and this suffix exists
/// @param dayOffset the number of days to add to each file's time
/// @param nameDateOrder the order of the dates in file names, or null to infer it
/// @param requireFiles whether it is an error if there are no files to import
public record FileSelectionPolicy(
        List<String> patterns,
        List<String> suffixes,
        String listFile,
        int waitSeconds,
        String flagSuffix,
        int dayOffset,
        @Nullable DateOrder nameDateOrder,
        boolean requireFiles) {
    /// Separates suffixes or patterns that were given as one string, as in `*.txt, *.dat` or `.txt .dat`.
    private static final Pattern LIST_SEPARATOR_PATTERN = Pattern.compile("[,;|](?![^{\\[]*[}\\]])|\\s+(?=\\*?\\.)");
    private static final Pattern WILDCARD_PATTERN = Pattern.compile("[*?\\[{]");
    private static final Pattern NON_DATA_FILE_PATTERN = Pattern.compile(
            "(?is)(\\.|~\\$).*|.*\\.(tmp|part|partial|filepart|crdownload|done|ok|flag|flg)|thumbs\\.db|desktop\\.ini|_success");

    public FileSelectionPolicy {
        patterns = patterns.stream().flatMap(FileSelectionPolicy::splitPatterns).toList();
        suffixes = suffixes.stream()
                .flatMap(FileSelectionPolicy::splitList)
                .map(FileSelectionPolicy::stripLeadingWildcard)
                .toList();
        patterns.forEach(FileSelectionPolicy::compileGlob);
        suffixes.stream().filter(FileSelectionPolicy::hasWildcard).forEach(FileSelectionPolicy::compileGlob);
        if (waitSeconds < 0 || Math.abs((long) dayOffset) > 36_500) {
            throw LandfallException.usage("The wait time must not be negative (got " + waitSeconds
                    + " seconds), and the day offset must be between -36,500 and 36,500 (got " + dayOffset + ").");
        }
        flagSuffix = flagSuffix.matches("\\p{Alnum}.*") ? "." + flagSuffix : stripLeadingWildcard(flagSuffix);
    }

    private static Stream<String> splitList(String text) {
        return LIST_SEPARATOR_PATTERN.splitAsStream(text).map(String::strip).filter(item -> !item.isEmpty());
    }

    /// Splits `text` only if every part is a pattern with an extension, because a file name may contain a comma.
    private static Stream<String> splitPatterns(String text) {
        List<String> parts = splitList(text).toList();
        return parts.size() > 1 && parts.stream().allMatch(part -> hasWildcard(part) && part.contains("."))
                ? parts.stream()
                : Stream.of(text);
    }

    private static String stripLeadingWildcard(String suffix) {
        return suffix.replaceFirst("^\\*+(?=.)", "");
    }

    private static boolean hasWildcard(String text) {
        return WILDCARD_PATTERN.matcher(text).find();
    }

    public FileTimeResolver createTimeResolver() {
        return new FileTimeResolver(nameDateOrder, dayOffset);
    }

    static FileSelectionPolicy of(Json json) {
        return new FileSelectionPolicy(
                json.getList("patterns", String.class),
                json.getList("suffixes", String.class),
                json.getString("listFile", ""),
                (int) json.getLong("waitSeconds", 5),
                json.getString("flagSuffix", ""),
                (int) json.getLong("dayOffset", 0),
                json.hasField("nameDateOrder") ? json.getEnum("nameDateOrder", DateOrder.class) : null,
                json.getBoolean("requireFiles", false));
    }

    Json writeTo(Json json) {
        return json.put("patterns", patterns)
                .put("suffixes", suffixes)
                .put("listFile", listFile)
                .put("waitSeconds", waitSeconds)
                .put("flagSuffix", flagSuffix)
                .put("dayOffset", dayOffset)
                .put("nameDateOrder", nameDateOrder == null ? null : nameDateOrder.toString())
                .put("requireFiles", requireFiles);
    }

    boolean hasWildcards() {
        return !patterns.isEmpty() || !suffixes.isEmpty();
    }

    /// Returns whether `name` matches any of `patterns` or `suffixes`, ignoring case.
    boolean matches(String name) {
        return suffixes.stream().anyMatch(suffix -> endsWithIgnoreCase(name, suffix))
                || Stream.concat(
                                patterns.stream(),
                                suffixes.stream()
                                        .filter(FileSelectionPolicy::hasWildcard)
                                        .map(suffix -> "*" + suffix))
                        .anyMatch(pattern -> compileGlob(pattern).matches(toPath(name)));
    }

    /// Returns false for hidden files, partial uploads, flag files and the list file.
    boolean isDataFileCandidate(String name) {
        return !NON_DATA_FILE_PATTERN.matcher(name).matches()
                && !name.equalsIgnoreCase(listFile)
                && (flagSuffix.isEmpty() || !endsWithIgnoreCase(name, flagSuffix));
    }

    static boolean endsWithIgnoreCase(String name, String suffix) {
        return name.regionMatches(true, name.length() - suffix.length(), suffix, 0, suffix.length());
    }

    private static PathMatcher compileGlob(String pattern) {
        try {
            if (!pattern.contains("/")) {
                return FileSystems.getDefault().getPathMatcher("glob:" + pattern.toLowerCase(Locale.ROOT));
            }
        } catch (PatternSyntaxException e) {
            throw LandfallException.usage(
                    MessageFormatter.quote(pattern) + " is not a pattern: " + e.getDescription() + ".");
        }
        throw LandfallException.usage("The pattern " + MessageFormatter.quote(pattern)
                + " contains a directory separator. Use a pattern for the file name only, such as claims_*.csv.");
    }

    /// Converts `name` to a lower-case path for glob matching. An S3 key or zip entry name may be invalid on the
    /// local file system, in which case its special characters are replaced with `_`.
    private static Path toPath(String name) {
        String lowerCaseName = name.toLowerCase(Locale.ROOT);
        try {
            return Path.of(lowerCaseName);
        } catch (InvalidPathException _) {
            return Path.of(lowerCaseName.replaceAll("[^\\w.-]", "_"));
        }
    }
}
