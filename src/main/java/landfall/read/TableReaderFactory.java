package landfall.read;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import landfall.spec.RowAction;
import landfall.spec.RowAnswers;

/// Opens the readers of one file, and runs the additional passes that verify its totals rows. Each such pass runs
/// only for an apparent totals row, and its result is cached.
final class TableReaderFactory implements SubtotalDetector.SumsProvider {
    private record LineRange(long startLine, long endLine) {}

    private final String fileName;
    private final RecordFile recordFile;
    private final TableLayout layout;
    private final RowAnswers answers;
    private final Map<Long, Row> corrections;
    private final boolean headerlessByRequest;

    // One map per kind of pass, because a pass can start one of another kind while its own entry is computed.
    private final Map<LineRange, ColumnSums> sumsByRange = new ConcurrentHashMap<>();
    private final Map<Long, ColumnSums> sumsBelowByLine = new ConcurrentHashMap<>();
    private final Map<Long, ColumnSums> sumsAboveByLine = new ConcurrentHashMap<>();

    /// @param corrections the rows that replace those of the file, by line number
    /// @param headerlessByRequest whether the user has stated for this run that the file has no header
    TableReaderFactory(
            String fileName,
            RecordFile recordFile,
            TableLayout layout,
            RowAnswers answers,
            Map<Long, Row> corrections,
            boolean headerlessByRequest) {
        this.fileName = fileName;
        this.recordFile = recordFile;
        this.layout = layout;
        this.answers = answers;
        this.corrections = corrections;
        this.headerlessByRequest = headerlessByRequest;
    }

    TableReaderFactory withCorrections(Map<Long, Row> newCorrections) {
        return new TableReaderFactory(fileName, recordFile, layout, answers, newCorrections, headerlessByRequest);
    }

    RowAnswers getAnswers() {
        return answers;
    }

    RowReader openReader() {
        return openFilteredReader(openStream(), this, true);
    }

    /// Opens a reader that ends after approximately `maxRows` rows, and therefore examines no trailer.
    RowReader openReader(int maxRows) {
        return openFilteredReader(new LimitedRecordStream(openStream(), maxRows), this, false);
    }

    private RecordStream openStream() {
        return new BlankRowLimiter(recordFile.openStream(), fileName);
    }

    private RowReader openFilteredReader(
            RecordStream stream, SubtotalDetector.SumsProvider sumsProvider, boolean examinesEnd) {
        if (recordFile.findColumnNames().isPresent()) {
            return new TableRowReader(stream, layout, corrections, null);
        }
        SubtotalDetector subtotalDetector = new SubtotalDetector(
                sumsProvider, layout::isDataRow, answers.hasAction(RowAnswers.Subject.TOTALS_ROWS, RowAction.LOAD));
        NonDataRowFilter.EndDetectors endDetectors = examinesEnd
                ? new NonDataRowFilter.EndDetectors(
                        new TrailerDetector(layout.columnCount(), subtotalDetector, this::sumRowsAbove),
                        new TruncationDetector(recordFile.format(), layout.columnCount()),
                        !layout.hasHeader() && !headerlessByRequest)
                : null;
        return new TableRowReader(
                stream,
                layout,
                corrections,
                new NonDataRowFilter(fileName, layout, answers, subtotalDetector, endDetectors));
    }

    @Override
    public ColumnSums sumRowsBetween(long startLine, long endLine) {
        return sumsByRange
                .computeIfAbsent(
                        new LineRange(startLine, endLine),
                        _ -> sumRows(
                                new TableRowReader(openStream(), layout, corrections, null),
                                new ColumnSums(layout.columnCount()),
                                endLine,
                                row -> row.getLineNumber() > startLine))
                .copy();
    }

    @Override
    public Optional<ColumnSums> sumRowsBelow(Row firstRow) {
        SubtotalDetector.SumsProvider nestedProvider = new SubtotalDetector.SumsProvider() {
            @Override
            public ColumnSums sumRowsBetween(long startLine, long endLine) {
                return TableReaderFactory.this.sumRowsBetween(startLine, endLine);
            }

            @Override
            public Optional<ColumnSums> sumRowsBelow(Row row) {
                return Optional.empty();
            }
        };
        return Optional.of(sumsBelowByLine
                .computeIfAbsent(
                        firstRow.getLineNumber(),
                        _ -> sumRows(
                                openFilteredReader(openStream(), nestedProvider, false),
                                new ColumnSums(layout.columnCount()),
                                Long.MAX_VALUE,
                                row -> !TrailerDetector.isControlRecord(row)))
                .copy());
    }

    /// Sums the data rows above `totalsRow`, which is in the trailer.
    private ColumnSums sumRowsAbove(Row totalsRow) {
        return sumsAboveByLine
                .computeIfAbsent(
                        totalsRow.getLineNumber(),
                        totalsLine -> sumRows(
                                openFilteredReader(openStream(), this, false),
                                new ColumnSums(totalsRow, layout.columnCount()),
                                totalsLine,
                                row -> row.getLineNumber() < totalsLine - TrailerDetector.MAX_TRAILER_ROWS
                                        || !TrailerDetector.isControlRecord(row)))
                .copy();
    }

    /// Adds to `sums` the rows of `reader` that are above `endLine` and satisfy `condition`, and closes `reader`.
    private static ColumnSums sumRows(RowReader reader, ColumnSums sums, long endLine, Predicate<Row> condition) {
        try (reader) {
            for (RowBlock block = reader.next(); block != null; block = reader.next()) {
                block.rows().stream()
                        .filter(row -> row.getLineNumber() < endLine && condition.test(row))
                        .forEach(sums::add);
                sums.addMalformedRows(block.invalidRows().stream()
                        .filter(row -> row.line() < endLine)
                        .count());
                if (!block.rows().isEmpty() && block.rows().getLast().getLineNumber() >= endLine) {
                    break;
                }
            }
        }
        return sums;
    }
}
