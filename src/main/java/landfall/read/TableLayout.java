package landfall.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The position and structure of the table in a file.
///
/// @param firstLine the line number of the header, or of the first row if there is no header
/// @param header the header cells as they appear in the file; empty if there is no header
/// @param columnCount the number of fields per row
/// @param headerMismatch why the header does not match the rows, or null if it does
/// @param unitsLine the line number of a row of units under the header, or 0 if there is none
/// @param titleEndLine the line number after the titles; less than `firstLine` if rows above that line are data
/// @param skippedHeaderLine the line number of a header that is skipped and not used, or 0 if there is none
public record TableLayout(
        long firstLine,
        boolean hasHeader,
        List<String> header,
        String rawHeader,
        int columnCount,
        @Nullable String headerMismatch,
        long unitsLine,
        long titleEndLine,
        long skippedHeaderLine) {
    TableLayout(
            long firstLine,
            boolean hasHeader,
            List<String> header,
            String rawHeader,
            int columnCount,
            @Nullable String headerMismatch) {
        this(firstLine, hasHeader, header, rawHeader, columnCount, headerMismatch, 0, firstLine, 0);
    }

    /// Returns the layout of a file in which every record is a row.
    static TableLayout ofNamedColumns(int columnCount) {
        return new TableLayout(1, false, List.of(), "", columnCount, null);
    }

    TableLayout withUnitsLine(long lineNumber) {
        return withLines(lineNumber, titleEndLine, skippedHeaderLine);
    }

    TableLayout withTitleEndLine(long lineNumber) {
        return withLines(unitsLine, lineNumber, skippedHeaderLine);
    }

    TableLayout withSkippedHeaderLine(long lineNumber) {
        return withLines(unitsLine, titleEndLine, lineNumber);
    }

    private TableLayout withLines(long newUnitsLine, long newTitleEndLine, long newSkippedHeaderLine) {
        return new TableLayout(
                firstLine,
                hasHeader,
                header,
                rawHeader,
                columnCount,
                headerMismatch,
                newUnitsLine,
                newTitleEndLine,
                newSkippedHeaderLine);
    }

    /// Returns whether `row` equals the header. Always false for a single column, where such a value could be data.
    boolean repeatsHeader(Row row) {
        if (header.size() < 2 || row.getFieldCount() != header.size()) {
            return false;
        }
        for (int i = header.size() - 1; i > 0; i--) {
            if (!row.getTrimmedSpan(i).contentEquals(header.get(i))) {
                return false;
            }
        }
        // Concatenated files have a byte order mark before each header.
        String firstCell = row.getTrimmedCell(0);
        return firstCell.equals(header.getFirst())
                || (firstCell.startsWith("\uFEFF")
                        && firstCell.substring(1).replace("\"", "").equals(header.getFirst()));
    }

    /// Returns whether `row`, which is below the titles, is well-formed, not blank and not a header.
    boolean isDataRow(Row row) {
        return row.getParseError() == null
                && row.getFieldCount() == columnCount
                && !row.isBlank()
                && !repeatsHeader(row)
                && row.getLineNumber() != skippedHeaderLine;
    }
}
