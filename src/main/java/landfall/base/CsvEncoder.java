package landfall.base;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Encodes CSV rows so that null and the empty string are distinct, and escapes text against formula injection.
public final class CsvEncoder {
    private CsvEncoder() {}

    /// Encodes `cells` as one CRLF-terminated row. Null is written as an empty field, and the empty string as `""`.
    public static String encodeRow(List<? extends @Nullable String> cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            line.append(i == 0 ? "" : ",")
                    .append(cell == null ? "" : needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
        }
        return line.append("\r\n").toString();
    }

    private static boolean needsQuotes(String cell) {
        if (cell.isEmpty() || cell.charAt(0) <= ' ' || cell.charAt(cell.length() - 1) <= ' ') {
            return true;
        }
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            // Spreadsheets in many locales split on semicolons, so a formula after an unquoted semicolon would be
            // evaluated.
            if (c == ',' || c == '"' || c == ';' || c < ' ') {
                return true;
            }
        }
        return false;
    }

    /// Prefixes `text` with an apostrophe if a spreadsheet would evaluate it as a formula; otherwise returns it
    /// unchanged.
    public static String escapeFormula(String text) {
        String strippedText = text.stripLeading();
        return strippedText.length() > 1 && "=+-@".indexOf(strippedText.charAt(0)) >= 0 ? "'" + text : text;
    }
}
