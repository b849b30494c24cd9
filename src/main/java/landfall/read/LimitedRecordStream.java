package landfall.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A [RecordStream] that ends once its delegate has returned at least `maxRows` rows.
final class LimitedRecordStream implements RecordStream {
    private final RecordStream delegate;
    private int remainingRows;

    LimitedRecordStream(RecordStream delegate, int maxRows) {
        this.delegate = delegate;
        remainingRows = maxRows;
    }

    @Override
    public @Nullable List<Row> readRecords() {
        List<Row> rows = remainingRows > 0 ? delegate.readRecords() : null;
        remainingRows -= rows == null ? 0 : rows.size();
        return rows;
    }

    @Override
    public double getFractionRead() {
        return -1;
    }

    @Override
    public void close() {
        delegate.close();
    }
}
