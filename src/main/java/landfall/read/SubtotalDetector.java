package landfall.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import landfall.value.CellPattern;
import org.jspecify.annotations.Nullable;

/// Finds subtotals, and a total under the header, among the rows of one pass. Nothing is summed until a row has a
/// [TotalsLabel], or has only numbers and blank cells. Rows must be passed in file order, by one thread at a time.
final class SubtotalDetector {
    /// Computes column sums in an additional pass over the file.
    interface SumsProvider {
        /// Returns a new instance with the sums of the data rows between the two lines, both exclusive.
        ColumnSums sumRowsBetween(long startLine, long endLine);

        /// Returns the sums of the data rows below `firstRow`, excluding totals. Returns empty during the pass
        /// that computes them.
        Optional<ColumnSums> sumRowsBelow(Row firstRow);
    }

    private static final String POSSIBLE_COINCIDENCE =
            "it has the form of a data row, and may equal the sum of the rows above it by coincidence";

    private static final int NEIGHBOUR_COUNT = 8;

    /// The length of text above which only one neighbour is retained, to bound the memory for very long records.
    private static final int MAX_RETAINED_CHARS = 1 << 20;

    private static final int MAX_CHECKPOINTS = 100;
    private static final int MAX_DATA_LABELS = 100;

    /// The last line on which a first subtotal is recognised by its figures alone. It bounds the cost for a large
    /// file in which values such as `Total knee replacement` are data.
    private static final long MAX_SPECULATIVE_LINE = 10_000;

    private final SumsProvider sumsProvider;
    private final Predicate<Row> isDataRow;
    private final boolean evidentOnly;
    private final Deque<Row> recentRows = new ArrayDeque<>();

    /// The values of `sums` at each line where a group may start, beginning with the top of the table.
    private final List<ColumnSums> checkpoints = new ArrayList<>();

    /// Maps each label that proved to be data to its first line.
    private final Map<String, Long> firstLineByDataLabel = new HashMap<>();

    private @Nullable ColumnSums sums;
    private @Nullable Row firstSubtotal;
    private boolean hasEvidentTotal;
    private boolean hasUnlabelledTotal;

    /// Whether the only subtotal so far could be data, so that a second one must confirm it.
    private boolean needsSecondSubtotal;

    private boolean hasSeveralTables;
    private boolean firstRowChecked;
    private long leadingTotalLine;
    private long lastSubtotalLine;
    private long grandTotalLine;

    /// @param isDataRow tests whether a row is well-formed, not blank and not a repeated header
    /// @param evidentOnly whether a row with the structure of data is kept, even if it adds up
    SubtotalDetector(SumsProvider sumsProvider, Predicate<Row> isDataRow, boolean evidentOnly) {
        this.sumsProvider = sumsProvider;
        this.isDataRow = isDataRow;
        this.evidentOnly = evidentOnly;
    }

    /// Returns the verdicts, by line number, for those of `rows` that are not plain data.
    ///
    /// @param upcomingRows the rows that follow `rows`
    Map<Long, RowVerdict> classifyRows(List<Row> rows, List<Row> upcomingRows) {
        Map<Long, RowVerdict> verdicts = new HashMap<>();
        int dataStart = 0;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            TotalsLabel label = TotalsLabel.find(row);
            if ((label != null || couldBeUnlabelledTotal(row)) && isDataRow.test(row)) {
                addDataRows(rows.subList(dataStart, i));
                List<Row> remainingRows = rows.subList(i + 1, rows.size());
                RowVerdict verdict = null;
                if (label == null) {
                    verdict = firstRowChecked
                            ? verifyUnlabelledSubtotal(row)
                            : verifyUnlabelledLeadingTotal(row, findRowsBelow(remainingRows, upcomingRows));
                } else if (!isKnownData(row, label)) {
                    verdict = classifyRow(row, label, findRowsBelow(remainingRows, upcomingRows));
                }
                firstRowChecked = true;
                dataStart = verdict == null ? i : i + 1;
                if (verdict != null) {
                    verdicts.put(row.getLineNumber(), verdict);
                }
            }
        }
        addDataRows(rows.subList(dataStart, rows.size()));
        return verdicts;
    }

    private boolean couldBeUnlabelledTotal(Row row) {
        return (row.getLineNumber() <= MAX_SPECULATIVE_LINE || hasUnlabelledTotal)
                && UnlabelledTotals.hasOnlyFigures(row);
    }

    /// Returns whether `label` is a description that an earlier data row had too, so that `row` needs no analysis.
    private boolean isKnownData(Row row, TotalsLabel label) {
        return firstLineByDataLabel.containsKey(row.getTrimmedCell(label.fieldIndex()))
                && !hasTotals()
                && label.kind() == TotalsLabel.Kind.QUALIFIED;
    }

    private List<Row> findRowsBelow(List<Row> rows, List<Row> upcomingRows) {
        return Stream.concat(rows.stream(), upcomingRows.stream())
                .limit(NEIGHBOUR_COUNT)
                .filter(isDataRow)
                .takeWhile(row -> TotalsLabel.find(row) == null)
                .toList();
    }

    private void addDataRows(List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        if (!hasTotals() && rows.getFirst().getLineNumber() > MAX_SPECULATIVE_LINE) {
            sums = null;
        }
        if (sums != null) {
            rows.stream().filter(isDataRow).forEach(sums::add);
        }
        for (Row row : rows.subList(Math.max(0, rows.size() - 2 * NEIGHBOUR_COUNT), rows.size())) {
            if (isDataRow.test(row)) {
                firstRowChecked = true;
                if (row.getChars().length > MAX_RETAINED_CHARS) {
                    recentRows.clear();
                }
                recentRows.addLast(row);
            }
        }
        while (recentRows.size() > NEIGHBOUR_COUNT) {
            recentRows.removeFirst();
        }
    }

    private boolean hasTotals() {
        return lastSubtotalLine > 0;
    }

    /// Returns null if `row` is data.
    private @Nullable RowVerdict classifyRow(Row row, TotalsLabel label, List<Row> rowsBelow) {
        TotalsCandidate candidate = TrailerDetector.findStatedRowCount(row) == null
                ? TotalsCandidate.of(row, label, List.copyOf(recentRows), rowsBelow)
                : null;
        RowVerdict verdict =
                candidate == null ? null : firstRowChecked ? verifySubtotal(candidate) : verifyLeadingTotal(candidate);
        if (verdict instanceof RowVerdict.Skipped && label.kind() != TotalsLabel.Kind.QUALIFIED) {
            hasSeveralTables |= startsAnotherTable(row, rowsBelow);
            if (hasSeveralTables) {
                return new RowVerdict.Unverified(row, "it adds up only one of several tables in the file", true);
            }
        }
        if (verdict == null && firstLineByDataLabel.size() < MAX_DATA_LABELS) {
            firstLineByDataLabel.putIfAbsent(row.getTrimmedCell(label.fieldIndex()), row.getLineNumber());
        }
        return verdict;
    }

    /// Returns whether a blank line and a title or header follow `totalsRow`. They would be loaded as data too.
    private static boolean startsAnotherTable(Row totalsRow, List<Row> rowsBelow) {
        return !rowsBelow.isEmpty()
                && rowsBelow.getFirst().getLineNumber() > totalsRow.getNextLineNumber()
                && rowsBelow.getFirst().getCells().stream()
                        .noneMatch(cell -> CellPattern.of(cell).isTyped())
                && rowsBelow.stream()
                        .anyMatch(row ->
                                row.getCells().stream().anyMatch(cell -> CellPattern.of(cell) == CellPattern.NUMBER));
    }

    private @Nullable RowVerdict verifyLeadingTotal(TotalsCandidate candidate) {
        Row row = candidate.row();
        Row figures = candidate.figures();
        boolean evident = candidate.isEvident();
        if (candidate.couldBeDescription()) {
            return null;
        }
        ColumnSums sumsBelow = sumsProvider.sumRowsBelow(row).orElse(null);
        RowVerdict verdict;
        if (sumsBelow == null
                || (sumsBelow.matchesTotalsRow(figures, evident || candidate.sparse())
                        && (evident || !ColumnSums.hasOnlySingleDigits(figures)))) {
            verdict = new RowVerdict.Skipped(row, SkippedRow.Reason.TOTALS);
        } else if (evident
                || sumsBelow.isNearSum(figures)
                || (candidate.label().kind() == TotalsLabel.Kind.PLAIN && sumsBelow.isAboveSums(figures))) {
            verdict = new RowVerdict.Unverified(row, sumsBelow.explainMismatch(figures, "the rest of the file"), true);
        } else {
            return null;
        }
        leadingTotalLine = row.getLineNumber();
        return verdict;
    }

    private @Nullable RowVerdict verifySubtotal(TotalsCandidate candidate) {
        Row row = candidate.row();
        boolean evident = candidate.isEvident() && !hasDataLabelAbove(row);
        if (!evident && !hasEvidentTotal && evidentOnly) {
            return null;
        }
        if (!evident && !hasTotals() && (row.getLineNumber() > MAX_SPECULATIVE_LINE || hasDataLabelAbove(row))) {
            return null;
        }
        ColumnSums currentSums = getOrComputeSums(row);
        boolean isFirstSubtotal = !hasTotals();
        if (closeMatchingGroup(row, currentSums, evident, group -> matchesGroup(candidate, group, evident))) {
            needsSecondSubtotal = isFirstSubtotal && candidate.couldBeDescription();
            return candidate.couldBeDescription() && hasTextAfterLabel(candidate)
                    ? new RowVerdict.Unverified(row, POSSIBLE_COINCIDENCE, true)
                    : new RowVerdict.Skipped(row, SkippedRow.Reason.SUBTOTAL);
        }
        ColumnSums groupSums = currentSums.minus(checkpoints.getLast());
        boolean suspicious = evident
                || (hasTotals() && !candidate.couldBeDescription())
                || (groupSums.isNearSum(candidate.figures())
                        && !(candidate.couldBeDescription() && ColumnSums.hasOnlySingleDigits(candidate.figures())));
        return suspicious ? closeUnverifiedGroup(row, candidate.figures(), currentSums, evident) : null;
    }

    private RowVerdict closeUnverifiedGroup(Row row, Row figures, ColumnSums currentSums, boolean evident) {
        ColumnSums groupSums = currentSums.minus(checkpoints.getLast());
        closeGroup(row, currentSums, evident);
        return new RowVerdict.Unverified(
                row,
                groupSums.getRowCount() == 0
                        ? currentSums.explainMismatch(figures, "the table above it")
                        : groupSums.explainMismatch(figures, "its group"),
                true);
    }

    private static boolean hasTextAfterLabel(TotalsCandidate candidate) {
        return candidate.figures().getCells().stream().anyMatch(cell -> CellPattern.of(cell) == CellPattern.TEXT);
    }

    private @Nullable RowVerdict verifyUnlabelledLeadingTotal(Row row, List<Row> rowsBelow) {
        List<Row> neighbours = rowsBelow.stream()
                .filter(other -> !UnlabelledTotals.hasOnlyFigures(other))
                .toList();
        if (!UnlabelledTotals.isSparse(row, neighbours) || ColumnSums.hasOnlySingleDigits(row)) {
            return null;
        }
        RowVerdict verdict = UnlabelledTotals.verifyLeadingTotal(
                row, sumsProvider.sumRowsBelow(row).orElse(null));
        leadingTotalLine = verdict == null ? 0 : row.getLineNumber();
        return verdict;
    }

    private @Nullable RowVerdict verifyUnlabelledSubtotal(Row row) {
        if ((evidentOnly && !hasEvidentTotal)
                || !UnlabelledTotals.isSparse(row, recentRows)
                || (!hasUnlabelledTotal && ColumnSums.hasOnlySingleDigits(row))) {
            return null;
        }
        ColumnSums currentSums = getOrComputeSums(row);
        ColumnSums groupSums = currentSums.minus(checkpoints.getLast());
        // A first group of one row needs two blank cells, because data often omits a repeated first cell.
        boolean followsFirstRow =
                !hasTotals() && groupSums.getRowCount() == 1 && row.getFieldCount() - row.countNonBlankCells() > 1;
        if (closeMatchingGroup(
                row, currentSums, false, group -> group.matchesTotalsRow(row, hasUnlabelledTotal || followsFirstRow))) {
            hasUnlabelledTotal = true;
            needsSecondSubtotal = followsFirstRow;
            return new RowVerdict.Skipped(row, SkippedRow.Reason.SUBTOTAL);
        }
        if (!hasUnlabelledTotal && !groupSums.isNearSum(row)) {
            return null;
        }
        hasUnlabelledTotal = true;
        return closeUnverifiedGroup(row, row, currentSums, false);
    }

    /// Closes the innermost group whose sums satisfy `matches`. Returns false if there is none.
    private boolean closeMatchingGroup(
            Row row, ColumnSums currentSums, boolean evident, Predicate<ColumnSums> matches) {
        for (int i = checkpoints.size() - 1; i >= 0; i--) {
            if (matches.test(currentSums.minus(checkpoints.get(i)))) {
                checkpoints.subList(i + 1, checkpoints.size()).clear();
                grandTotalLine = i == 0 ? row.getLineNumber() : grandTotalLine;
                closeGroup(row, currentSums, evident);
                return true;
            }
        }
        return false;
    }

    /// Returns whether the figures of `candidate` are the sums in `groupSums`. The weaker the other evidence, the
    /// more a coincidence must be ruled out.
    private boolean matchesGroup(TotalsCandidate candidate, ColumnSums groupSums, boolean evident) {
        Row figures = candidate.figures();
        if (candidate.couldBeDescription()) {
            return groupSums.matchesTotalsRow(figures, groupSums.getRowCount() == 1 && hasSameLabelForm(candidate))
                    && !ColumnSums.hasOnlySingleDigits(figures);
        }
        return groupSums.matchesTotalsRow(
                figures, evident || hasTotals() || candidate.sparse() || candidate.groupRowCount() > 0);
    }

    /// Returns whether `candidate` and the first subtotal both end in "total", or both do not.
    private boolean hasSameLabelForm(TotalsCandidate candidate) {
        TotalsLabel firstLabel = firstSubtotal == null ? null : TotalsLabel.find(firstSubtotal);
        return firstSubtotal != null
                && firstLabel != null
                && !hasEvidentTotal
                && TotalsLabel.removeParenthetical(firstSubtotal.getTrimmedCell(firstLabel.fieldIndex()))
                        .replace(firstLabel.qualifier(), "")
                        .equals(TotalsLabel.removeParenthetical(candidate.getLabelText())
                                .replace(candidate.label().qualifier(), ""));
    }

    private ColumnSums getOrComputeSums(Row row) {
        if (sums == null) {
            sums = sumsProvider.sumRowsBetween(leadingTotalLine, row.getLineNumber());
            checkpoints.clear();
            checkpoints.add(new ColumnSums(row.getFieldCount()));
        }
        return sums;
    }

    private void closeGroup(Row row, ColumnSums currentSums, boolean evident) {
        // The oldest checkpoints are kept, because they start the outer groups.
        if (checkpoints.size() == MAX_CHECKPOINTS) {
            checkpoints.removeLast();
        }
        checkpoints.add(currentSums.copy());
        firstSubtotal = firstSubtotal == null ? row : firstSubtotal;
        hasEvidentTotal |= evident;
        lastSubtotalLine = row.getLineNumber();
    }

    /// Returns whether `row` was verified as the total of all rows above it.
    boolean isGrandTotal(Row row) {
        return row.getLineNumber() == grandTotalLine;
    }

    /// Returns whether a data row above `row` has the same label.
    boolean hasDataLabelAbove(Row row) {
        TotalsLabel label = TotalsLabel.find(row);
        return label != null
                && firstLineByDataLabel.getOrDefault(row.getTrimmedCell(label.fieldIndex()), Long.MAX_VALUE)
                        < row.getLineNumber();
    }

    /// Returns the first subtotal as unverified if all subtotals have the structure of data and none follows
    /// `lastDataLine`, or if it needs a second subtotal and has none. The sums may then be a coincidence.
    Optional<RowVerdict.Unverified> findUnconfirmedSubtotal(long lastDataLine) {
        return Optional.ofNullable(firstSubtotal)
                .filter(_ -> needsSecondSubtotal || (!hasEvidentTotal && lastDataLine > lastSubtotalLine))
                .map(row -> new RowVerdict.Unverified(
                        row,
                        needsSecondSubtotal
                                ? POSSIBLE_COINCIDENCE
                                : "it has the form of a data row, and the last rows of the file have no such total",
                        true));
    }
}
