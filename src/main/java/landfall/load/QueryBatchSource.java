package landfall.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.Query;
import landfall.read.InvalidRow;
import landfall.read.Row;
import landfall.spec.ColumnType;
import landfall.value.Batch;
import landfall.value.BatchSource;
import org.jspecify.annotations.Nullable;

/// Provides a query's result as typed batches, validated by the same parsers as a file. One thread at a time reads from
/// the result set while the others convert.
public final class QueryBatchSource implements BatchSource {
    /// A batch ends early once it has this many characters, which bounds memory use for long text values.
    private static final long MAX_BATCH_CHARACTERS = 2 << 20;

    /// @param hasRowNumber whether the last column of `resultSet` is the row number
    public record Result(Database database, Query query, ResultSet resultSet, boolean hasRowNumber) {}

    private record Block(long number, List<Row> rows) {}

    private final Result result;
    private final FieldMapping mapping;
    private final int batchSize;
    private final InvalidRowWriter invalidRowWriter;
    private final ProgressMonitor.RowCounter progress;
    private long rowsRead;
    private long nextBlockNumber;
    private boolean finished;

    public QueryBatchSource(
            Result result,
            FieldMapping mapping,
            int batchSize,
            InvalidRowWriter invalidRowWriter,
            ProgressMonitor.RowCounter progress) {
        this.result = result;
        this.mapping = mapping;
        this.batchSize = batchSize;
        this.invalidRowWriter = invalidRowWriter;
        this.progress = progress;
    }

    @Override
    public @Nullable Batch next() {
        Block block = readBlock();
        if (block.rows.isEmpty()) {
            return null;
        }
        List<InvalidRow> invalidRows = new ArrayList<>();
        Batch batch = mapping.createConverter().convert(block.rows, invalidRows);
        invalidRowWriter.addBlock(
                block.number, invalidRows.stream().map(this::prependKey).toList());
        progress.add(block.rows.size(), -1);
        return batch;
    }

    private synchronized Block readBlock() {
        List<Row> rows = new ArrayList<>();
        try {
            for (long characterCount = 0;
                    !finished && rows.size() < batchSize && characterCount < MAX_BATCH_CHARACTERS; ) {
                finished = !result.resultSet.next();
                if (!finished) {
                    @Nullable String[] cells = result.query.readCells(result.database.getDialect(), result.resultSet);
                    rowsRead++;
                    characterCount += normalizeCells(cells);
                    rows.add(
                            result.hasRowNumber
                                    ? Row.of(
                                            Long.parseLong(requireNonNull(cells[cells.length - 1])),
                                            Arrays.copyOf(cells, cells.length - 1))
                                    : Row.of(rowsRead, cells));
                }
            }
        } catch (SQLException e) {
            // Stop the other threads, which would otherwise report a closed result set instead of this error.
            finished = true;
            throw result.database.getSqlExecutor().translateException(e);
        }
        return new Block(nextBlockNumber++, rows);
    }

    /// Rewrites `cells` in place so that they convert by value: 1E+1 is an Integer, 1.0 is true and true is 1,
    /// although the same text in a file would be invalid. Returns the total length of the mapped cells.
    private long normalizeCells(@Nullable String[] cells) {
        long characterCount = 0;
        for (int i = 0; i < mapping.columns().size(); i++) {
            int fieldIndex = mapping.fieldIndexes().get(i);
            String cell = cells[fieldIndex];
            if (cell == null) {
                continue;
            }
            characterCount += cell.length();
            ColumnType sourceType =
                    result.query.columns().get(fieldIndex).spec().type();
            ColumnType targetType = mapping.columns().get(i).type();
            if (sourceType == ColumnType.BOOLEAN && targetType.isNumber()) {
                cells[fieldIndex] = cell.equals("true") ? "1" : "0";
            } else if (sourceType.isDecimal()
                    && !targetType.isText()
                    && Character.isDigit(cell.charAt(cell.length() - 1))) {
                cells[fieldIndex] = new BigDecimal(cell).stripTrailingZeros().toPlainString();
            }
        }
        return characterCount;
    }

    private InvalidRow prependKey(InvalidRow row) {
        String key = formatKey(row, mapping);
        return key.isEmpty() ? row : row.withRaw(key + ": " + row.rawText());
    }

    /// Returns the key of `row` in the form "ClaimID 7, Line 2", or an empty string if `mapping` has no key column.
    public static String formatKey(InvalidRow row, FieldMapping mapping) {
        FieldMapping keyMapping = mapping.withKeyColumnsOnly();
        return IntStream.range(0, keyMapping.columns().size())
                .mapToObj(i -> keyMapping.columns().get(i).name() + " "
                        + MessageFormatter.toSingleLine(
                                String.valueOf(row.cells()
                                        .get(keyMapping.fieldIndexes().get(i))),
                                60))
                .collect(joining(", "));
    }

    public synchronized long getRowsRead() {
        return rowsRead;
    }
}
