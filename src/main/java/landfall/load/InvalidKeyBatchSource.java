package landfall.load;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import landfall.read.InvalidRow;
import landfall.read.Row;
import landfall.value.Batch;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// Provides the keys of a run's invalid rows as batches, so that a deleting merge mode can retain the table rows with
/// those keys.
public final class InvalidKeyBatchSource implements BatchSource, AutoCloseable {
    private static final int BATCH_SIZE = 2000;

    private final InvalidRows.Cursor cursor;
    private final RowConverter converter;
    private long unparsableKeyCount;
    private long firstUnparsableLine = Long.MAX_VALUE;

    public InvalidKeyBatchSource(InvalidRows invalidRows, FieldMapping mapping) {
        converter = mapping.withKeyColumnsOnly().createConverter();
        cursor = invalidRows.openCursor();
    }

    @Override
    public synchronized @Nullable Batch next() {
        List<Row> rows = new ArrayList<>();
        List<InvalidRow> rowsWithoutKey = new ArrayList<>();
        while (rows.size() + rowsWithoutKey.size() < BATCH_SIZE) {
            InvalidRow row = cursor.next();
            if (row == null) {
                break;
            } else if (row.fieldIndex() < 0) {
                rowsWithoutKey.add(row);
            } else {
                rows.add(Row.of(row.line(), row.cells().toArray(String[]::new)));
            }
        }
        if (rows.isEmpty() && rowsWithoutKey.isEmpty()) {
            return null;
        }
        Batch batch = converter.convert(rows, rowsWithoutKey);
        unparsableKeyCount += rowsWithoutKey.size();
        rowsWithoutKey.forEach(row -> firstUnparsableLine = Math.min(firstUnparsableLine, row.line()));
        return batch;
    }

    /// Returns the first line whose key cannot be parsed, or empty if there is none. Call only after the last batch
    /// has been read.
    public synchronized OptionalLong getFirstUnparsableLine() {
        return unparsableKeyCount == 0 ? OptionalLong.empty() : OptionalLong.of(firstUnparsableLine);
    }

    @Override
    public void close() {
        cursor.close();
    }
}
