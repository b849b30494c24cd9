package landfall.read;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;

/// A row that cannot be loaded.
///
/// @param column the name of the column with the invalid value, or empty if the whole row is malformed
/// @param fieldIndex the index of that column's field in the file, or -1
/// @param cells the fields that could be split; they are aligned with the columns only if `column` is not empty
public record InvalidRow(
        long line,
        String column,
        int fieldIndex,
        String value,
        String reason,
        String rawText,
        List<@Nullable String> cells) {
    static InvalidRow ofMalformedRow(Row row, String reason) {
        return new InvalidRow(row.getLineNumber(), "", -1, "", reason, row.getRawText(), row.getCells());
    }

    public static InvalidRow ofInvalidValue(Row row, String column, int fieldIndex, String reason) {
        return new InvalidRow(
                row.getLineNumber(),
                column,
                fieldIndex,
                requireNonNullElse(row.getCell(fieldIndex), ""),
                reason,
                row.getRawText(),
                row.getCells());
    }

    /// Returns a copy with `detail` appended to the reason in parentheses.
    public InvalidRow withReasonDetail(String detail) {
        return new InvalidRow(line, column, fieldIndex, value, reason + " (" + detail + ")", rawText, cells);
    }

    public InvalidRow withRaw(String newRawText) {
        return new InvalidRow(line, column, fieldIndex, value, reason, newRawText, cells);
    }

    /// Returns the key that groups rows with the same column and reason.
    public String getGroupKey() {
        return column.isEmpty() ? reason : column + ": " + reason;
    }

    public String describe() {
        return "Line " + MessageFormatter.formatNumber(line) + (column.isEmpty() ? "" : ", " + column)
                + (value.isEmpty() ? "" : " " + MessageFormatter.quote(value)) + ": " + reason + ".";
    }
}
