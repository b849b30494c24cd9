package landfall.read;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A cell whose text may mark its row as a total or a subtotal.
///
/// @param qualifier the text beside the word "total", such as `North`; empty unless `kind` is `QUALIFIED`
record TotalsLabel(int fieldIndex, Kind kind, String qualifier) {
    enum Kind {
        /// `Subtotal` or `Grand Total`, which names nothing else.
        EXPLICIT,
        /// `Total` or `Total Charges`, which can also be a company or a category.
        PLAIN,
        /// `North Total`, `Total for North` or `Sum of North`, but also `Total knee replacement`.
        QUALIFIED
    }

    /// The number of leading non-null cells of a row that are searched for a label.
    private static final int MAX_SEARCHED_CELLS = 3;

    private static final int MAX_LENGTH = 120;
    private static final Pattern EXPLICIT_LABEL =
            Pattern.compile("(?i)\\W*(sub[- ]?totals?|grand totals?|zwischensumme)\\W*");
    private static final Pattern PLAIN_LABEL = Pattern.compile(
            "(?i)\\W*((report |file |page |overall |net )?totals?( (amounts?|due|charges?|paid|payments?|billed|sales"
                    + "|balance|units|costs?|all))?|totaal|sum|summe|gesamt)\\W*");
    private static final Pattern QUALIFIED_LABEL =
            Pattern.compile("(?iU)\\W*((sub[- ]?|grand )?totals?( for| of)?|sum of)\\W+(?<suffix>.+?)[\\s:*]*"
                    + "|[\\s*]*(?<prefix>.+?)[\\s:,-]+(sub[- ]?)?totals?\\W*");
    private static final Pattern TRAILING_PARENTHETICAL = Pattern.compile("(?<=\\S)\\s*\\([^(]*\\)$");

    /// Returns the label of `row`, or null if it has none. Called for every row, so a row without a label causes
    /// no allocation and no regex match.
    static @Nullable TotalsLabel find(Row row) {
        int searchedCount = 0;
        for (int i = 0; i < row.getFieldCount() && searchedCount < MAX_SEARCHED_CELLS; i++) {
            int start = row.getCellStart(i);
            if (start != Row.NULL_OFFSET) {
                searchedCount++;
                TotalsLabel label = couldBeLabel(row.getChars(), start, row.getCellEnd(i))
                        ? parse(i, removeParenthetical(row.getTrimmedCell(i)))
                        : null;
                if (label != null) {
                    return label;
                }
            }
        }
        return null;
    }

    /// Returns `text` without a suffix such as `(2 items)` or `(USD)`.
    static String removeParenthetical(String text) {
        return text.endsWith(")") ? TRAILING_PARENTHETICAL.matcher(text).replaceFirst("") : text;
    }

    private static boolean couldBeLabel(char[] chars, int start, int end) {
        if (end - start < 3 || end - start > MAX_LENGTH) {
            return false;
        }
        char firstChar = (char) (chars[start] | 0x20);
        char lastChar = (char) (chars[end - 1] | 0x20);
        return ((firstChar == 't' || firstChar == 's' || firstChar == 'g' || firstChar == 'z' || firstChar == '*')
                        && startsWithLabel(chars, start, end))
                || ((lastChar == 'l' || lastChar == 's' || lastChar == ':') && endsWithTotal(chars, start, end))
                || (lastChar == ')' && hasTotalBeforeParenthetical(chars, start, end));
    }

    private static boolean hasTotalBeforeParenthetical(char[] chars, int start, int end) {
        int offset = end - 1;
        while (offset > start && chars[offset] != '(') {
            offset--;
        }
        while (offset > start && chars[offset - 1] == ' ') {
            offset--;
        }
        return offset - start >= 5 && endsWithTotal(chars, start, offset);
    }

    private static boolean startsWithLabel(char[] chars, int start, int end) {
        if (chars[start] == '*') {
            return containsTotal(chars, start, end);
        }
        // The third letter rules out most words that share a first letter with a label.
        return switch (chars[start + 2] | 0x20) {
            case 't' -> matchesAt(chars, start, end, "tota");
            case 'b' -> matchesAt(chars, start + 3, end, "total") || matchesAt(chars, start + 4, end, "total");
            case 'm' ->
                matchesAt(chars, start, end, end - start <= 4 ? "sum" : "summe")
                        || matchesAt(chars, start, end, "sum ");
            case 'a' -> matchesAt(chars, start, end, "grand total");
            case 's' -> matchesAt(chars, start, end, "gesamt");
            case 'i' -> matchesAt(chars, start, end, "zwischensumme");
            default -> false;
        };
    }

    private static boolean endsWithTotal(char[] chars, int start, int end) {
        int wordEnd = chars[end - 1] == ':' ? end - 1 : end;
        wordEnd -= (chars[wordEnd - 1] | 0x20) == 's' ? 1 : 0;
        return wordEnd - start >= 5 && matchesAt(chars, wordEnd - 5, end, "total");
    }

    private static boolean containsTotal(char[] chars, int start, int end) {
        for (int offset = start; offset < end; offset++) {
            if (matchesAt(chars, offset, end, "total")) {
                return true;
            }
        }
        return false;
    }

    /// Returns whether `lowerCaseWord` occurs at `offset`, ignoring ASCII case.
    private static boolean matchesAt(char[] chars, int offset, int end, String lowerCaseWord) {
        if (offset + lowerCaseWord.length() > end) {
            return false;
        }
        for (int i = 0; i < lowerCaseWord.length(); i++) {
            if ((chars[offset + i] | 0x20) != lowerCaseWord.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable TotalsLabel parse(int fieldIndex, String text) {
        if (EXPLICIT_LABEL.matcher(text).matches()) {
            return new TotalsLabel(fieldIndex, Kind.EXPLICIT, "");
        }
        if (PLAIN_LABEL.matcher(text).matches()) {
            return new TotalsLabel(fieldIndex, Kind.PLAIN, "");
        }
        Matcher matcher = QUALIFIED_LABEL.matcher(text);
        return matcher.matches()
                ? new TotalsLabel(
                        fieldIndex,
                        Kind.QUALIFIED,
                        matcher.group(matcher.group("prefix") == null ? "suffix" : "prefix"))
                : null;
    }
}
