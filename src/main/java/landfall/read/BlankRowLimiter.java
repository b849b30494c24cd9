package landfall.read;

import java.util.List;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;

/// A [RecordStream] that refuses a file of almost only blank rows. A few megabytes of compressed data can hold a
/// billion of them, which take minutes to skip. Rows are counted after tokenizing, so the limit applies to every
/// format, encoding and row terminator, and to rows of only spaces or separators.
final class BlankRowLimiter implements RecordStream {
    private final RecordStream delegate;
    private final String fileName;
    private long rowCount;
    private long blankRowCount;
    private long blankTextLength;

    BlankRowLimiter(RecordStream delegate, String fileName) {
        this.delegate = delegate;
        this.fileName = fileName;
    }

    @Override
    public void prefetch() {
        delegate.prefetch();
    }

    @Override
    public @Nullable List<Row> readRecords() {
        List<Row> rows = delegate.readRecords();
        if (rows == null) {
            return null;
        }
        rowCount += rows.size();
        for (Row row : rows) {
            if (row.isBlank()) {
                blankRowCount++;
                blankTextLength += row.getRawText().length();
            }
        }
        if ((blankRowCount > InputLimits.MAX_BLANK_ROWS || blankTextLength > InputLimits.MAX_BLANK_TEXT_LENGTH)
                && blankRowCount > InputLimits.MAX_BLANK_ROW_RATIO * (rowCount - blankRowCount)) {
            throw LandfallException.refused(
                    "Too many blank rows",
                    fileName + " has " + MessageFormatter.formatCount(blankRowCount, "blank row") + " in its first "
                            + MessageFormatter.formatCount(rowCount, "row")
                            + ", which exceeds Landfall's limit. Remove the blank rows, or export it again.");
        }
        return rows;
    }

    @Override
    public boolean isLastRecordUnterminated() {
        return delegate.isLastRecordUnterminated();
    }

    @Override
    public double getFractionRead() {
        return delegate.getFractionRead();
    }

    @Override
    public void close() {
        delegate.close();
    }
}
