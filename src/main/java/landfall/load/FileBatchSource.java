package landfall.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import landfall.base.ProgressMonitor;
import landfall.read.InvalidRow;
import landfall.read.ReadStatistics;
import landfall.read.Row;
import landfall.read.RowBlock;
import landfall.read.RowReader;
import landfall.read.RowSource;
import landfall.value.Batch;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// Reads a file once as typed batches, and writes every invalid row to `invalidRowWriter`. Several threads may call
/// `next()` concurrently.
public final class FileBatchSource implements BatchSource, AutoCloseable {
    private final RowReader reader;
    private final FieldMapping mapping;
    private final int batchSize;
    private final boolean stopOnMismatch;
    private final @Nullable String unscannedSeparator;
    private final InvalidRowWriter invalidRowWriter;
    private final ProgressMonitor.RowCounter progress;
    private final Queue<RowConverter> converterPool = new ConcurrentLinkedQueue<>();
    /// The remaining batches of blocks that have more than `batchSize` rows.
    private final Queue<Batch> pendingBatches = new ConcurrentLinkedQueue<>();

    private volatile boolean stopped;

    /// @param stopOnMismatch whether to stop reading at the first value that does not match the spec or needs
    ///     confirmation, so that the caller can scan the file and fit the spec
    public FileBatchSource(
            RowSource source,
            FieldMapping mapping,
            int batchSize,
            boolean stopOnMismatch,
            InvalidRowWriter invalidRowWriter,
            ProgressMonitor.RowCounter progress) {
        unscannedSeparator = stopOnMismatch ? source.getTableFile().getFormat().columnSeparator() : null;
        // Create a converter first, so that a rule that is invalid for its column throws before the file is opened.
        converterPool.add(new RowConverter(mapping, unscannedSeparator));
        reader = source.openReader();
        this.mapping = mapping;
        this.batchSize = batchSize;
        this.stopOnMismatch = stopOnMismatch;
        this.invalidRowWriter = invalidRowWriter;
        this.progress = progress;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = pendingBatches.poll();
        if (batch != null) {
            return batch;
        }
        RowBlock block = reader.next();
        return block == null ? null : convertBlock(block);
    }

    private Batch convertBlock(RowBlock block) {
        RowConverter converter = Objects.requireNonNullElseGet(
                converterPool.poll(), () -> new RowConverter(mapping, unscannedSeparator));
        List<InvalidRow> invalidRows = new ArrayList<>();
        List<Row> rows = block.rows();
        Batch firstBatch = converter.convert(rows.subList(0, Math.min(rows.size(), batchSize)), invalidRows);
        for (long from = batchSize; from < rows.size(); from += batchSize) {
            pendingBatches.add(converter.convert(
                    rows.subList((int) from, (int) Math.min(rows.size(), from + batchSize)), invalidRows));
        }
        boolean needsScan = converter.needsScan();
        converterPool.add(converter);
        if (stopOnMismatch && (!invalidRows.isEmpty() || needsScan || hasUnexpectedValue(rows))) {
            stopped = true;
            reader.stop();
        }
        invalidRows.addAll(block.invalidRows());
        invalidRowWriter.addBlock(block.index(), invalidRows);
        progress.add(block.size(), block.fractionRead());
        return firstBatch;
    }

    private boolean hasUnexpectedValue(List<Row> rows) {
        return mapping.unmappedFieldIndexes().stream()
                .anyMatch(fieldIndex -> rows.stream().anyMatch(row -> !row.isBlank(fieldIndex)));
    }

    /// Returns whether reading stopped early because of `stopOnMismatch`.
    public boolean isStopped() {
        return stopped;
    }

    /// Returns the merged statistics of all converters. Call only after the last batch has been read.
    public ColumnLoadStatistics getColumnStatistics() {
        ColumnLoadStatistics statistics =
                new ColumnLoadStatistics(mapping.columns().size());
        converterPool.forEach(converter -> statistics.addAll(converter.statistics));
        return statistics;
    }

    public ReadStatistics getReadStatistics() {
        return reader.getStatistics();
    }

    @Override
    public void close() {
        reader.close();
    }
}
