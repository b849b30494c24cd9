package landfall.base;

import java.io.File;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/// Formats numbers, lists and values for messages.
public final class MessageFormatter {
    private static final int MAX_VALUE_LENGTH = 60;
    private static final int MAX_LIST_ITEMS = 8;

    private MessageFormatter() {}

    public static String formatNumber(long number) {
        return groupDigits(Long.toString(number));
    }

    /// Inserts thousands separators into `plainDecimal`, a decimal number with no grouping or exponent.
    public static String groupDigits(String plainDecimal) {
        StringBuilder text = new StringBuilder(plainDecimal);
        int firstDigitIndex = plainDecimal.startsWith("-") ? 1 : 0;
        int pointIndex = plainDecimal.indexOf('.');
        for (int offset = (pointIndex < 0 ? plainDecimal.length() : pointIndex) - 3;
                offset > firstDigitIndex;
                offset -= 3) {
            text.insert(offset, ',');
        }
        return text.toString();
    }

    /// Formats `count` with a `noun` that has a regular plural: "1 row", "2,000 rows".
    public static String formatCount(long count, String noun) {
        return formatCount(count, noun, noun + "s");
    }

    /// Formats `count` with `singular` if it is 1, otherwise with `plural`: "1 value is", "2 values are".
    public static String formatCount(long count, String singular, String plural) {
        return formatNumber(count) + " " + (count == 1 ? singular : plural);
    }

    /// Formats `items` as "A, B and C". If at least two items follow the first `MAX_LIST_ITEMS`, they are replaced
    /// by "N more".
    public static String formatList(Collection<String> items) {
        List<String> displayedItems = new ArrayList<>(items);
        if (displayedItems.size() > MAX_LIST_ITEMS + 1) {
            displayedItems = new ArrayList<>(displayedItems.subList(0, MAX_LIST_ITEMS));
            displayedItems.add(formatNumber(items.size() - MAX_LIST_ITEMS) + " more");
        }
        int lastIndex = displayedItems.size() - 1;
        return lastIndex < 1
                ? String.join("", displayedItems)
                : String.join(", ", displayedItems.subList(0, lastIndex)) + " and " + displayedItems.get(lastIndex);
    }

    public static String quote(String value) {
        return '"' + toSingleLine(value, MAX_VALUE_LENGTH) + '"';
    }

    /// Quotes `text`, if necessary, as a single argument for the platform's shell.
    public static String quoteShellArgument(String text) {
        if (text.matches("[\\w@%+=:,./-]+")) {
            return text;
        }
        return File.separatorChar == '\\'
                ? '"' + text.replace("\"", "\\\"") + '"'
                : "'" + text.replace("'", "'\\''") + "'";
    }

    /// Truncates `text` to `maxLength` with an ellipsis, and replaces line breaks and other control characters with
    /// printable symbols.
    public static String toSingleLine(String text, int maxLength) {
        StringBuilder line = new StringBuilder(text.length() > maxLength ? truncate(text, maxLength - 1) + "…" : text);
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (Character.isISOControl(c)) {
                line.setCharAt(i, c == '\n' || c == '\r' ? '¶' : c == '\t' ? '→' : '·');
            }
        }
        return line.toString();
    }

    /// Truncates `text` to at most `maxLength` UTF-16 code units without splitting a surrogate pair.
    public static String truncate(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(maxLength - 1)) ? maxLength - 1 : maxLength);
    }

    /// Returns the form in which headers and names are compared: NFC, lower case, without whitespace and
    /// underscores.
    public static String normalizeName(String name) {
        StringBuilder normalized = new StringBuilder();
        Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(c -> c != '_' && !Character.isWhitespace(c) && !Character.isSpaceChar(c))
                .forEach(normalized::appendCodePoint);
        return normalized.toString();
    }
}
