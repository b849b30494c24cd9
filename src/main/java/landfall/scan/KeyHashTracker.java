package landfall.scan;

import java.util.List;
import java.util.stream.IntStream;
import landfall.base.CancelSignal;
import landfall.spec.ColumnSpec;
import landfall.value.Batch;
import landfall.value.BatchSource;
import landfall.value.ValueParser;
import org.jspecify.annotations.Nullable;

/// A [BatchSource] decorator that hashes the key of every row. Distinct hashes prove that the keys are distinct, and
/// checking them is several times faster than a `GROUP BY` in the database.
public final class KeyHashTracker implements BatchSource, AutoCloseable {
    private final BatchSource delegate;
    private final List<ColumnSpec> columns;
    private final int[] keyIndexes;
    private final ExternalDuplicateFinder duplicateFinder =
            new ExternalDuplicateFinder(KeyUniquenessChecker.MAX_HASHES_IN_MEMORY);

    public KeyHashTracker(BatchSource delegate, List<ColumnSpec> columns) {
        this.delegate = delegate;
        this.columns = columns;
        keyIndexes = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).key())
                .toArray();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = delegate.next();
        if (batch != null && keyIndexes.length > 0) {
            long[] hashes = new long[batch.size()];
            for (int keyIndex : keyIndexes) {
                combineColumnHashes(hashes, batch, keyIndex);
            }
            duplicateFinder.add(hashes, batch.getLineNumbers());
        }
        return batch;
    }

    private void combineColumnHashes(long[] hashes, Batch batch, int keyIndex) {
        ValueParser.Storage storage = ValueParser.Storage.of(columns.get(keyIndex));
        for (int rowIndex = 0; rowIndex < hashes.length; rowIndex++) {
            long value = batch.isNull(keyIndex, rowIndex)
                    ? 0
                    : storage == ValueParser.Storage.LONG
                            ? batch.getLong(keyIndex, rowIndex)
                            : HashFunctions.of(
                                    storage == ValueParser.Storage.STRING
                                            ? batch.getUtf8(keyIndex, rowIndex)
                                            : batch.getWideDecimal(keyIndex, rowIndex)
                                                    .unscaledValue()
                                                    .toByteArray());
            hashes[rowIndex] = HashFunctions.combine(hashes[rowIndex], value);
        }
    }

    /// Returns true if all key hashes are distinct or there is no key. Call only after the last batch has been
    /// read.
    public boolean areKeysDistinct(CancelSignal cancelSignal) {
        return duplicateFinder.findDuplicates(cancelSignal).count() == 0;
    }

    @Override
    public void close() {
        duplicateFinder.close();
    }
}
