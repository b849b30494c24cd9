package landfall.load;

import java.util.List;
import landfall.read.InvalidRow;
import landfall.read.Row;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DecimalMark;
import landfall.spec.TextForm;
import landfall.value.Batch;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import landfall.value.FastPathParser;
import landfall.value.ValueParser;
import org.jspecify.annotations.Nullable;

/// Converts text rows to a typed [Batch] according to a [FieldMapping]. Not thread-safe.
public final class RowConverter {
    private final List<ColumnSpec> columns;
    private final int[] fieldIndexes;
    private final ValueParser[] parsers;
    private final FastPathParser[] fastPathParsers;
    private final boolean supportsNul;
    final ColumnLoadStatistics statistics;

    /// The column separator of a file that has not been scanned, or null if no value needs confirmation.
    private final @Nullable String unscannedSeparator;

    /// For each column, whether it holds digits and its spec does not yet record that they can start with a zero.
    private final boolean[] lacksZeroPadding;

    private boolean needsScan;

    RowConverter(FieldMapping mapping, @Nullable String unscannedSeparator) {
        this.unscannedSeparator = unscannedSeparator;
        columns = mapping.columns();
        fieldIndexes = mapping.fieldIndexes().stream()
                .mapToInt(fieldIndex -> fieldIndex)
                .toArray();
        supportsNul = mapping.supportsNul();
        statistics = new ColumnLoadStatistics(fieldIndexes.length);
        parsers = columns.stream().map(ValueParser::new).toArray(ValueParser[]::new);
        fastPathParsers = columns.stream().map(this::createFastPathParser).toArray(FastPathParser[]::new);
        lacksZeroPadding = new boolean[columns.size()];
        for (int i = 0; unscannedSeparator != null && i < lacksZeroPadding.length; i++) {
            lacksZeroPadding[i] = columns.get(i).type() == ColumnType.NUMERIC_STRING
                    && columns.get(i).format().zeroPadding().length() == 0;
        }
    }

    /// Creates a parser for `column` that declines fractions if their form needs confirmation.
    private FastPathParser createFastPathParser(ColumnSpec column) {
        DecimalMark mark = column.format().decimalMark();
        boolean needsConfirmation = mark != null
                && unscannedSeparator != null
                && !column.format().appliesTo(TextForm.ofNumber(mark.mark(), unscannedSeparator));
        return new FastPathParser(
                needsConfirmation ? column.with(c -> c.format = c.format.withNumbers(null, c.format.unit())) : column);
    }

    /// Returns whether a valid value was converted with a format that only a scan of the file can confirm.
    boolean needsScan() {
        return needsScan;
    }

    /// Returns a batch of the valid `rows`. Adds each other row to `invalidRows`, with its first error.
    public Batch convert(List<Row> rows, List<InvalidRow> invalidRows) {
        Batch batch = new Batch(columns, rows.size());
        for (Row row : rows) {
            InvalidRow invalidRow = convertRow(batch, row);
            if (invalidRow == null) {
                batch.endRow(row.getLineNumber());
            } else {
                invalidRows.add(invalidRow);
            }
        }
        return batch;
    }

    private @Nullable InvalidRow convertRow(Batch batch, Row row) {
        for (int i = 0; i < fastPathParsers.length; i++) {
            int from = row.getCellStart(fieldIndexes[i]);
            int to = row.getCellEnd(fieldIndexes[i]);
            if (from < to
                    && row.getCellKind(fieldIndexes[i]) == CellKind.TEXT
                    && fastPathParsers[i].parseInto(row.getChars(), from, to, batch, i)) {
                statistics.addValue(i, to - from, false);
                needsScan |= lacksZeroPadding[i] && to - from > 1 && row.getChars()[from] == '0';
            } else {
                String errorMessage = parseCell(row.getCellSpan(fieldIndexes[i]), batch, i);
                if (errorMessage != null) {
                    return InvalidRow.ofInvalidValue(row, columns.get(i).name(), fieldIndexes[i], errorMessage);
                }
            }
        }
        return null;
    }

    private @Nullable String parseCell(@Nullable CharSpan cell, Batch batch, int columnIndex) {
        ValueParser parser = parsers[columnIndex];
        int length = cell == null ? 0 : cell.length();
        String errorMessage = parser.parse(cell);
        if (errorMessage == null && !supportsNul && cell != null && !parser.isNull() && cell.contains('\0')) {
            return "Has a NUL character, which this database cannot hold";
        }
        if (errorMessage == null) {
            batch.setValue(columnIndex, parser);
            needsScan |= unscannedSeparator != null && parser.needsConfirmation(unscannedSeparator);
            if (parser.isNull()) {
                statistics.addNull(columnIndex, cell);
            } else {
                statistics.addValue(columnIndex, length, parser.hasTwoDigitYear());
            }
        }
        return errorMessage;
    }
}
