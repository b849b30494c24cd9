package landfall.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import landfall.base.ProgressMonitor;
import landfall.read.InvalidRow;
import landfall.read.ReadStatistics;
import landfall.read.Row;
import landfall.read.RowBlock;
import landfall.read.RowReader;
import landfall.read.RowSource;
import landfall.read.TableFile;
import landfall.value.Batch;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// Concatenates several files with the same columns into one stream of batches. Line numbers of loaded rows continue
/// across files, so that they are unique. An invalid row keeps its original line number and includes its file name.
public final class MultiFileBatchSource implements BatchSource, AutoCloseable {
    /// @param lineOffset the number added to the line numbers of `file`
    public record Part(TableFile file, ReadStatistics statistics, long lineOffset) {}

    private final List<RowSource> sources;
    private final RowConverter converter;
    private final int batchSize;
    private final InvalidRowWriter invalidRowWriter;
    private final ProgressMonitor.RowCounter progress;
    private final List<Part> parts = new ArrayList<>();
    private final Queue<Batch> pendingBatches = new ArrayDeque<>();
    private @Nullable RowReader reader;
    private long nextBlockNumber;
    private long lastLine;

    public MultiFileBatchSource(
            List<RowSource> sources,
            FieldMapping mapping,
            int batchSize,
            InvalidRowWriter invalidRowWriter,
            ProgressMonitor.RowCounter progress) {
        this.sources = sources;
        converter = mapping.createConverter();
        this.batchSize = batchSize;
        this.invalidRowWriter = invalidRowWriter;
        this.progress = progress;
    }

    @Override
    public synchronized @Nullable Batch next() {
        while (pendingBatches.isEmpty() && (reader != null || parts.size() < sources.size())) {
            if (reader == null) {
                RowSource source = sources.get(parts.size());
                reader = source.openReader();
                parts.add(new Part(source.getTableFile(), reader.getStatistics(), lastLine));
            }
            RowBlock block = reader.next();
            if (block == null) {
                close();
            } else {
                convertBlock(block, parts.getLast());
            }
        }
        return pendingBatches.poll();
    }

    private void convertBlock(RowBlock block, Part part) {
        List<Row> rows = block.rows().stream()
                .map(row -> row.withLineNumber(row.getLineNumber() + part.lineOffset))
                .toList();
        List<InvalidRow> conversionFailures = new ArrayList<>();
        for (long from = 0; from < rows.size(); from += batchSize) {
            pendingBatches.add(converter.convert(
                    rows.subList((int) from, (int) Math.min(rows.size(), from + batchSize)), conversionFailures));
        }
        lastLine = rows.isEmpty() ? lastLine : rows.getLast().getLineNumber();
        Map<Long, Row> originalRowsByLine = conversionFailures.isEmpty()
                ? Map.of()
                : block.rows().stream().collect(toMap(row -> row.getLineNumber() + part.lineOffset, row -> row));
        Stream<InvalidRow> renumberedFailures = conversionFailures.stream()
                .map(row -> InvalidRow.ofInvalidValue(
                        requireNonNull(originalRowsByLine.get(row.line())),
                        row.column(),
                        row.fieldIndex(),
                        row.reason()));
        invalidRowWriter.addBlock(
                nextBlockNumber++,
                Stream.concat(renumberedFailures, block.invalidRows().stream())
                        .map(row -> row.withReasonDetail("in " + part.file.getName()))
                        .toList());
        progress.add(block.size(), (parts.size() - 1 + Math.max(0, block.fractionRead())) / sources.size());
    }

    /// Returns the files opened so far, in order.
    public synchronized List<Part> getParts() {
        return List.copyOf(parts);
    }

    @Override
    public synchronized void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
