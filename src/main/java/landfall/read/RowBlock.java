package landfall.read;

import java.util.List;

/// Consecutive rows of a file, classified as data, invalid or skipped.
///
/// @param index the 0-based position of this block in the file
/// @param rows the rows that have the expected field count
/// @param fractionRead the fraction of the file read so far, or a negative number if it is unknown
public record RowBlock(
        long index, List<Row> rows, List<InvalidRow> invalidRows, List<SkippedRow> skippedRows, double fractionRead) {
    public int size() {
        return rows.size() + invalidRows.size() + skippedRows.size();
    }
}
