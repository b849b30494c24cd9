package landfall.read;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.value.CellPattern;
import org.jspecify.annotations.Nullable;

/// A row with a [TotalsLabel], and the evidence from its neighbours that it is not data.
///
/// @param figures the row with only the cells after the label, because the cells before it identify the group
/// @param sparse whether it has no text after the label, and is blank in a column that its neighbours all fill
/// @param groupRowCount the number of neighbours that contain the label's qualifier
record TotalsCandidate(Row row, TotalsLabel label, Row figures, boolean sparse, long groupRowCount) {
    /// Returns null if `row` has no number after its label, or has its own values before it as a data row does.
    ///
    /// @param rowsAbove the nearest data rows above `row`, nearest last
    /// @param rowsBelow the nearest data rows below `row`, nearest first
    static @Nullable TotalsCandidate of(Row row, TotalsLabel label, List<Row> rowsAbove, List<Row> rowsBelow) {
        @Nullable String[] cells = new String[row.getFieldCount()];
        for (int i = label.fieldIndex() + 1; i < cells.length; i++) {
            cells[i] = row.getCell(i);
        }
        List<CellPattern> patterns = Stream.of(cells).map(CellPattern::of).toList();
        List<Row> neighbours = rowsAbove.isEmpty() ? rowsBelow : rowsAbove;
        if (!patterns.contains(CellPattern.NUMBER) || neighbours.isEmpty()) {
            return null;
        }
        boolean sparse = !patterns.contains(CellPattern.TEXT)
                && IntStream.range(0, cells.length)
                        .anyMatch(i -> row.isBlank(i) && neighbours.stream().noneMatch(other -> other.isBlank(i)));
        long groupRowCount = Stream.concat(rowsAbove.stream(), rowsBelow.stream())
                .filter(other -> label.kind() == TotalsLabel.Kind.QUALIFIED
                        && IntStream.range(0, cells.length)
                                .anyMatch(i -> other.getTrimmedCell(i).equalsIgnoreCase(label.qualifier())))
                .count();
        TotalsCandidate candidate =
                new TotalsCandidate(row, label, Row.of(row.getLineNumber(), cells), sparse, groupRowCount);
        Row adjacentRow = rowsAbove.isEmpty() ? rowsBelow.getFirst() : rowsAbove.getLast();
        boolean sharesGroupCells = IntStream.range(0, label.fieldIndex())
                .allMatch(i -> row.isBlank(i) || row.getTrimmedCell(i).equals(adjacentRow.getTrimmedCell(i)));
        return sharesGroupCells || sparse || label.kind() == TotalsLabel.Kind.EXPLICIT ? candidate : null;
    }

    /// Returns whether the row is evidently meant as a total, whether or not it adds up.
    boolean isEvident() {
        return switch (label.kind()) {
            case EXPLICIT -> true;
            case PLAIN -> sparse;
            case QUALIFIED -> groupRowCount >= (sparse ? 1 : 2);
        };
    }

    /// Returns whether the label could as well be a description, such as `Total knee replacement`.
    boolean couldBeDescription() {
        return label.kind() == TotalsLabel.Kind.QUALIFIED && groupRowCount == 0 && !sparse;
    }

    String getLabelText() {
        return row.getTrimmedCell(label.fieldIndex());
    }
}
