package landfall.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;

/// Classifies the records of a file as titles, header, data, invalid rows and trailer.
final class TableRowReader implements RowReader {
    private final RecordStream records;
    private final TableLayout layout;
    private final @Nullable NonDataRowFilter filter;
    private final Map<Long, Row> corrections;
    private final ReadStatistics statistics = new ReadStatistics();
    /// The most recent non-blank rows, buffered because they may be the trailer of the file.
    private List<Row> trailerCandidates = new ArrayList<>();

    private boolean endsWithBlankRow;
    private long blockCount;
    private long lineAfterHeader = -1;
    private volatile boolean finished;

    /// @param filter null to keep every row below the header
    TableRowReader(
            RecordStream records, TableLayout layout, Map<Long, Row> corrections, @Nullable NonDataRowFilter filter) {
        this.records = records;
        this.layout = layout;
        this.corrections = corrections;
        this.filter = filter;
    }

    @Override
    public @Nullable RowBlock next() {
        if (finished) {
            return null;
        }
        records.prefetch();
        List<Row> rows;
        List<SkippedRow> skippedRows = new ArrayList<>();
        long blockIndex;
        synchronized (this) {
            if (finished) {
                return null;
            }

            List<Row> inputRows;
            try {
                inputRows = records.readRecords();
            } catch (RuntimeException | Error e) {
                // Stop the other threads, so that none reports an error from later in the file first.
                finished = true;
                throw e;
            }
            rows = inputRows == null ? filterLastRows(skippedRows) : filterRows(inputRows, skippedRows);
            finished = inputRows == null;
            blockIndex = blockCount++;
        }
        RowBlock block = classifyRows(blockIndex, rows, skippedRows);
        statistics.add(block);
        return block;
    }

    @Override
    public synchronized void stop() {
        finished = true;
    }

    @Override
    public ReadStatistics getStatistics() {
        return statistics;
    }

    private List<Row> skipTitlesAndHeader(List<Row> inputRows, List<SkippedRow> skippedRows) {
        if (!corrections.isEmpty()) {
            inputRows.replaceAll(row -> {
                Row correction = corrections.get(row.getLineNumber());
                return correction == null ? row : correction.withCellKindsOf(row);
            });
        }
        List<Row> rowsAboveHeader = new ArrayList<>();
        int firstDataIndex = 0;
        for (; firstDataIndex < inputRows.size(); firstDataIndex++) {
            Row row = inputRows.get(firstDataIndex);
            if (row.getLineNumber() < layout.titleEndLine()) {
                skippedRows.add(new SkippedRow(row, SkippedRow.Reason.TITLE));
            } else if (row.getLineNumber() < layout.firstLine()) {
                rowsAboveHeader.add(row);
            } else if (layout.hasHeader() && lineAfterHeader < 0) {
                lineAfterHeader = row.getNextLineNumber();
            } else if (row.getLineNumber() == lineAfterHeader && isRuleUnderHeader(row)) {
                skippedRows.add(new SkippedRow(row, SkippedRow.Reason.RULE));
            } else {
                break;
            }
        }
        List<Row> rowsBelowHeader = inputRows.subList(firstDataIndex, inputRows.size());
        return rowsAboveHeader.isEmpty()
                ? rowsBelowHeader
                : Stream.concat(rowsAboveHeader.stream(), rowsBelowHeader.stream())
                        .toList();
    }

    /// Returns whether `row` underlines the header. `--` in every cell may be a row of missing values, so it must
    /// contain `---` or each cell must be as long as its header.
    private boolean isRuleUnderHeader(Row row) {
        return row.isHorizontalRule()
                && (row.getRawText().contains("---")
                        || IntStream.range(0, layout.header().size())
                                .allMatch(i -> row.getTrimmedCell(i).length()
                                        == layout.header().get(i).length()));
    }

    private List<Row> bufferTrailerCandidates(List<Row> inputRows) {
        List<Row> rows = trailerCandidates;
        rows.addAll(inputRows);
        trailerCandidates = new ArrayList<>();
        int bufferStart = rows.size();
        while (bufferStart > 0 && trailerCandidates.size() < TrailerDetector.MAX_TRAILER_ROWS) {
            if (!rows.get(--bufferStart).isBlank()) {
                trailerCandidates.add(0, rows.get(bufferStart));
            }
        }
        rows.subList(bufferStart, rows.size()).removeIf(row -> !row.isBlank());
        return rows;
    }

    private List<Row> filterRows(List<Row> inputRows, List<SkippedRow> skippedRows) {
        endsWithBlankRow =
                inputRows.isEmpty() ? endsWithBlankRow : inputRows.getLast().isBlank();
        List<Row> rows = bufferTrailerCandidates(skipTitlesAndHeader(inputRows, skippedRows));
        return filter == null ? rows : filter.filterRows(rows, trailerCandidates, skippedRows);
    }

    private List<Row> filterLastRows(List<SkippedRow> skippedRows) {
        return filter == null
                ? trailerCandidates
                : filter.filterLastRows(
                        trailerCandidates,
                        records.isLastRecordUnterminated() && !endsWithBlankRow,
                        skippedRows,
                        statistics);
    }

    private RowBlock classifyRows(long blockIndex, List<Row> rows, List<SkippedRow> skippedRows) {
        List<Row> dataRows = new ArrayList<>(rows.size());
        List<InvalidRow> invalidRows = new ArrayList<>();
        for (Row row : rows) {
            // A units row is reported as invalid. Loading it would make its columns text, and skipping it could discard
            // data.
            String errorMessage =
                    row.getLineNumber() == layout.unitsLine() && !corrections.containsKey(row.getLineNumber())
                            ? "Looks like a row of units"
                            : row.getParseError();
            if (errorMessage != null) {
                invalidRows.add(InvalidRow.ofMalformedRow(row, errorMessage));
            } else if (row.isBlank()) {
                boolean isPadding = !row.getRawText().isEmpty() && row.isPadding();
                skippedRows.add(new SkippedRow(row, isPadding ? SkippedRow.Reason.PADDING : SkippedRow.Reason.BLANK));
            } else if (row.getLineNumber() == layout.skippedHeaderLine()) {
                skippedRows.add(new SkippedRow(row, SkippedRow.Reason.UNUSED_HEADER));
            } else if (layout.repeatsHeader(row)) {
                skippedRows.add(new SkippedRow(row, SkippedRow.Reason.REPEATED_HEADER));
            } else if (row.getFieldCount() != layout.columnCount()) {
                invalidRows.add(InvalidRow.ofMalformedRow(
                        row,
                        "Has " + MessageFormatter.formatCount(row.getFieldCount(), "field") + " where the table has "
                                + MessageFormatter.formatNumber(layout.columnCount())));
            } else {
                dataRows.add(row);
            }
        }
        return new RowBlock(blockIndex, dataRows, invalidRows, skippedRows, records.getFractionRead());
    }

    @Override
    public void close() {
        stop();
        records.close();
    }
}
