package landfall.task.landing;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Derives from a file name its series, its sort key, and the stems that identify its companion files.
public final class FileNameParser {
    private static final Pattern DIGITS_PATTERN = Pattern.compile("\\d+");
    private static final Pattern EXTENSIONS_PATTERN = Pattern.compile("(\\.[a-z]{2,4}){1,2}$");
    private static final int MIN_COMPACT_DATE_LENGTH = 5;

    private FileNameParser() {}

    /// Returns a key that is equal for names that differ only in their digits, month names, letter case and
    /// extensions. A short number and one that is long enough for a date yield different keys.
    static String getSeriesKey(String name) {
        String maskedName = FileNameDateFormat.MONTH_NAME_PATTERN.matcher(name).replaceAll("*");
        return DIGITS_PATTERN
                .matcher(EXTENSIONS_PATTERN.matcher(normalizeName(maskedName)).replaceFirst(""))
                .replaceAll(digits -> digits.group().length() < MIN_COMPACT_DATE_LENGTH ? "0" : "00");
    }

    /// Left-pads each digit sequence with zeros, so that `part2` sorts before `part10`.
    static String padDigits(String name) {
        return DIGITS_PATTERN
                .matcher(name)
                .replaceAll(digits -> "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
    }

    /// Returns `name` in the form used for comparison: lower case, without the directory path of a zip entry.
    public static String normalizeName(String name) {
        return getBaseName(name).toLowerCase(Locale.ROOT);
    }

    static String getBaseName(String name) {
        return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    }

    /// Returns the normalized name with and without its extensions: `a.csv.gz` yields `a.csv.gz`, `a.csv` and `a`.
    static List<String> getStems(String name) {
        String normalizedName = normalizeName(name);
        return Stream.of(
                        normalizedName,
                        normalizedName.replaceFirst("\\.[^.]*$", ""),
                        normalizedName.replaceFirst("\\.[a-z]{2,4}\\.(gz|zip)$", ""))
                .distinct()
                .toList();
    }

    static boolean isZip(String name) {
        return FileSelectionPolicy.endsWithIgnoreCase(name, ".zip");
    }
}
