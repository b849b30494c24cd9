package landfall.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Set;
import landfall.spec.ColumnSpec;
import org.jspecify.annotations.Nullable;

/// A view of one cell's characters in a shared array. It avoids allocating a `String` for each cell.
public final class CharSpan {
    public static final int NOT_BOOLEAN = -1;

    private static final Set<String> MISSING_VALUE_TOKENS = Set.of(
            "na", "n/a", "#n/a", "n.a.", "nan", "null", "(null)", "none", "nil", "-", "--", "---", "–", "—", ".", "?");
    private static final int MAX_MISSING_VALUE_TOKEN_LENGTH = 6;

    private final char[] chars;
    private final CellKind kind;
    private int from;
    private int to;

    public CharSpan(char[] chars, int from, int to) {
        this(chars, from, to, CellKind.TEXT);
    }

    public CharSpan(char[] chars, int from, int to, CellKind kind) {
        this.kind = kind;
        this.chars = chars;
        this.from = from;
        this.to = to;
    }

    public static CharSpan of(String text) {
        return of(text, CellKind.TEXT);
    }

    public static CharSpan of(String text, CellKind kind) {
        return new CharSpan(text.toCharArray(), 0, text.length(), kind);
    }

    public CellKind getKind() {
        return kind;
    }

    public int length() {
        return to - from;
    }

    public boolean isEmpty() {
        return to == from;
    }

    public char charAt(int index) {
        return chars[from + index];
    }

    static boolean isSpace(char c) {
        return c <= ' '
                ? c == ' ' || c == '\t' || c == '\r' || c == '\n'
                : c >= '\u00A0' && (c == '\u00A0' || c == '\u202F' || c == '\u2009');
    }

    static boolean isDigit(char c) {
        return (char) (c - '0') <= 9;
    }

    /// Removes leading and trailing whitespace, including non-breaking spaces, in place and returns this span.
    /// Typed values ignore such whitespace even inside quotes.
    public CharSpan trim() {
        while (from < to && isSpace(chars[from])) {
            from++;
        }
        while (to > from && isSpace(chars[to - 1])) {
            to--;
        }
        return this;
    }

    public boolean contentEquals(String text) {
        if (text.length() != length()) {
            return false;
        }
        for (int i = from; i < to; i++) {
            if (chars[i] != text.charAt(i - from)) {
                return false;
            }
        }
        return true;
    }

    public boolean contains(char character) {
        for (int i = from; i < to; i++) {
            if (chars[i] == character) {
                return true;
            }
        }
        return false;
    }

    boolean equalsAny(String[] texts) {
        for (String text : texts) {
            if (contentEquals(text)) {
                return true;
            }
        }
        return false;
    }

    /// Returns whether the text at `index` equals the first `prefixLength` characters of `upperCaseWord`, ignoring
    /// ASCII case.
    boolean regionMatchesIgnoreCase(int index, String upperCaseWord, int prefixLength) {
        if (prefixLength > upperCaseWord.length() || index + prefixLength > length()) {
            return false;
        }
        for (int i = 0; i < prefixLength; i++) {
            char c = chars[from + index + i];
            if ((c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c) != upperCaseWord.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    String substring(int start, int end) {
        return new String(chars, from + start, end - start);
    }

    public boolean isDigits() {
        for (int i = from; i < to; i++) {
            if (!isDigit(chars[i])) {
                return false;
            }
        }
        return to > from;
    }

    /// Returns 1 for `1`, `yes` or `true` and 0 for `0`, `no` or `false`, ignoring case. Returns [#NOT_BOOLEAN]
    /// otherwise.
    public int parseBoolean() {
        return switch (length()) {
            case 1 -> chars[from] == '1' ? 1 : chars[from] == '0' ? 0 : NOT_BOOLEAN;
            case 2 -> regionMatchesIgnoreCase(0, "NO", 2) ? 0 : NOT_BOOLEAN;
            case 3 -> regionMatchesIgnoreCase(0, "YES", 3) ? 1 : NOT_BOOLEAN;
            case 4 -> regionMatchesIgnoreCase(0, "TRUE", 4) ? 1 : NOT_BOOLEAN;
            case 5 -> regionMatchesIgnoreCase(0, "FALSE", 5) ? 0 : NOT_BOOLEAN;
            default -> NOT_BOOLEAN;
        };
    }

    /// Returns whether the text is a token such as `NA`, `N/A` or `NULL`. Most of these mean null only in a number
    /// or date column: `NA` is also the country code of Namibia.
    public boolean isMissingValueToken() {
        if (to == from || length() > MAX_MISSING_VALUE_TOKEN_LENGTH || isDigit(chars[to - 1])) {
            return false;
        }
        char firstChar = chars[from];
        return (firstChar == 'N' || firstChar == 'n' || !Character.isLetterOrDigit(firstChar))
                && (contentEquals("\\N")
                        || MISSING_VALUE_TOKENS.contains(toString().toLowerCase(Locale.ROOT)));
    }

    /// Returns whether the text is one of [ColumnSpec#STANDARD_NULL_MARKERS].
    public boolean isStandardNullMarker() {
        return isMissingValueToken() && ColumnSpec.STANDARD_NULL_MARKERS.contains(toString());
    }

    /// Returns whether the text is non-empty, has no leading or trailing whitespace, and is not a missing-value
    /// token.
    public boolean isTrimmedValue() {
        return to > from && !isSpace(chars[from]) && !isSpace(chars[to - 1]) && !isMissingValueToken();
    }

    /// Returns the UTF-8 bytes, or null if the text contains an unpaired surrogate, which UTF-8 cannot encode.
    byte @Nullable [] toUtf8() {
        byte[] bytes = new byte[length()];
        int combinedBits = 0;
        for (int i = 0; i < bytes.length; i++) {
            combinedBits |= chars[from + i];
            bytes[i] = (byte) chars[from + i];
        }
        if (combinedBits < 0x80) {
            return bytes;
        }
        return combinedBits < Character.MIN_SURROGATE || UTF_8.newEncoder().canEncode(toString())
                ? toString().getBytes(UTF_8)
                : null;
    }

    @Override
    public String toString() {
        return new String(chars, from, length());
    }
}
