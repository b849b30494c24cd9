package landfall.read;

import java.util.Collection;
import java.util.stream.IntStream;
import landfall.value.CellPattern;
import org.jspecify.annotations.Nullable;

/// Checks for a totals row without a label, such as `,,350.00`, which only its blank cells distinguish from data.
final class UnlabelledTotals {
    private UnlabelledTotals() {}

    /// Returns whether the first cell of `row` is blank, and its non-blank cells are one or more numbers.
    static boolean hasOnlyFigures(Row row) {
        if (!row.isBlank(0)) {
            return false;
        }
        boolean hasNumber = false;
        for (int i = 1; i < row.getFieldCount(); i++) {
            if (!row.isBlank(i)) {
                if (CellPattern.of(row.getCell(i)) != CellPattern.NUMBER) {
                    return false;
                }
                hasNumber = true;
            }
        }
        return hasNumber;
    }

    /// Returns whether `row` is blank in a column that all `neighbours` fill. Returns false without neighbours.
    static boolean isSparse(Row row, Collection<Row> neighbours) {
        return !neighbours.isEmpty()
                && IntStream.range(0, row.getFieldCount())
                        .anyMatch(i -> row.isBlank(i) && neighbours.stream().noneMatch(other -> other.isBlank(i)));
    }

    /// Classifies a sparse `row` directly under the header. Returns null if it is data.
    ///
    /// @param sumsBelow null during the pass that computes these sums, which must exclude `row`
    static @Nullable RowVerdict verifyLeadingTotal(Row row, @Nullable ColumnSums sumsBelow) {
        if (sumsBelow == null || sumsBelow.matchesTotalsRow(row, false)) {
            return new RowVerdict.Skipped(row, SkippedRow.Reason.TOTALS);
        }
        return sumsBelow.isNearSum(row)
                ? new RowVerdict.Unverified(row, sumsBelow.explainMismatch(row, "the rest of the file"), true)
                : null;
    }
}
