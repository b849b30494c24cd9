package landfall.read;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.value.CellPattern;
import landfall.value.CharSpan;
import org.jspecify.annotations.Nullable;

/// Classifies the last rows of a file. Footer lines are recognised by their text and skipped. A totals row is skipped
/// only if it matches the sums or the count of the rows above, because otherwise it could be data.
final class TrailerDetector {
    /// The number of final non-blank rows that are examined.
    static final int MAX_TRAILER_ROWS = 12;

    private static final Pattern ROW_COUNT =
            Pattern.compile("(?i)\\(\\d+ rows?(\\(s\\))?( affected)?\\)|\\d+ rows? selected\\.?|completion time: .*");
    private static final Pattern FOOTER_TEXT = Pattern.compile(
            "(?is)\\W*(eof|trailer|end( of (the )?\\w+)?)\\W*"
                    + "|\\W*((report |file )?(generated|printed|exported|created|run|prepared) (on|by|at|from|with)\\b|(source|note)s?:|page \\d+ of \\d+).*");
    private static final Pattern TOTALS_LABEL = Pattern.compile(
            "(?iu)\\W*((grand |sub-?|report |file |net )?totals?( (?!\\S+ (rows|records))\\w+| ?\\(.*\\))?"
                    + "|sum|summe|gesamt|totaal|trailer|trl|(record|row) ?count|records|rows)[\\s:=]*(?<count>\\d[\\d,]*)?( (rows|records))?\\W*");

    private static final Pattern COUNT_NOUN = Pattern.compile("(?i)\\b(rows|records|lines|count|claims)\\b");

    private final int columnCount;
    private final SubtotalDetector subtotalDetector;
    private final Function<Row, ColumnSums> sumsProvider;

    /// @param subtotalDetector the detector that has seen all rows above the last ones
    /// @param sumsProvider sums the rows above a given row, in the columns where that row has a number
    TrailerDetector(int columnCount, SubtotalDetector subtotalDetector, Function<Row, ColumnSums> sumsProvider) {
        this.columnCount = columnCount;
        this.subtotalDetector = subtotalDetector;
        this.sumsProvider = sumsProvider;
    }

    /// Returns one verdict per row, in the same order.
    ///
    /// @param lastRows the last non-blank rows below the header
    List<RowVerdict> classifyRows(List<Row> lastRows) {
        Map<Long, RowVerdict> subtotals = subtotalDetector.classifyRows(lastRows, List.of());
        RowVerdict[] verdicts = new RowVerdict[lastRows.size()];
        int footnoteStart = findFootnoteStart(lastRows);
        boolean inTrailer = true;
        for (int i = lastRows.size() - 1; i >= 0; i--) {
            Row row = lastRows.get(i);
            RowVerdict verdict = subtotals.getOrDefault(row.getLineNumber(), new RowVerdict.Data(row));
            List<Row> rowsAbove = lastRows.subList(0, i).stream()
                    .filter(other -> !subtotals.containsKey(other.getLineNumber()))
                    .toList();
            if (!inTrailer) {
                verdicts[i] = verdict;
            } else if (verdict instanceof RowVerdict.Skipped) {
                verdicts[i] = subtotalDetector.isGrandTotal(row)
                        ? new RowVerdict.Skipped(row, SkippedRow.Reason.TOTALS)
                        : verdict;
            } else if (row.isPadding()) {
                verdicts[i] = new RowVerdict.Skipped(row, SkippedRow.Reason.PADDING);
            } else if (isFooterLine(row, i == 0 ? row : lastRows.get(i - 1))) {
                verdicts[i] = new RowVerdict.Skipped(row, SkippedRow.Reason.TRAILER);
            } else if (!rowsAbove.isEmpty() && couldBeTotals(row)) {
                verdicts[i] = isLabelled(row)
                        ? checkLabelledTotals(verdict, rowsAbove)
                        : verdict instanceof RowVerdict.Data ? checkUnlabelledTotals(row, rowsAbove) : verdict;
            } else if (!rowsAbove.isEmpty() && verdict instanceof RowVerdict.Data && hasLabelAfterFigures(row)) {
                verdicts[i] = checkFiguresBeforeLabel(row, rowsAbove.getLast());
            } else {
                verdicts[i] = i >= footnoteStart ? new RowVerdict.Skipped(row, SkippedRow.Reason.TRAILER) : verdict;
            }
            inTrailer = !(verdicts[i] instanceof RowVerdict.Data);
        }
        return List.of(verdicts);
    }

    /// Returns the index of the first footnote, or the size of `lastRows` if there is none. Footnotes are
    /// single-field lines of prose after a blank line, which cannot be rows of a multi-column table.
    private int findFootnoteStart(List<Row> lastRows) {
        int start = lastRows.size();
        for (int i = lastRows.size() - 1;
                i > 0 && columnCount > 1 && lastRows.get(i).getFieldCount() == 1;
                i--) {
            if (lastRows.get(i - 1).getNextLineNumber() < lastRows.get(i).getLineNumber()
                    && lastRows.get(i).getTrimmedCell(0).matches("(?s).*\\p{L}.* .*\\p{L}.*")) {
                start = i;
            }
        }
        return start;
    }

    private boolean isFooterLine(Row row, Row previousRow) {
        if (ROW_COUNT.matcher(row.getRawText().strip()).matches()
                || (row.getUsedFieldCount() == 1
                        && ROW_COUNT.matcher(row.getTrimmedCell(0)).matches())) {
            return true;
        }
        // A row with the full field count could be data, unless it follows a blank line, a typed first cell or a footer
        // line.
        boolean differsFromData = previousRow.getNextLineNumber() < row.getLineNumber()
                || CellPattern.of(previousRow.getTrimmedCell(0)).isTyped()
                || FOOTER_TEXT.matcher(previousRow.getTrimmedCell(0)).matches();
        boolean isStandalone = row.getFieldCount() != columnCount
                || (row.getUsedFieldCount() == 1 && !row.equals(previousRow) && differsFromData);
        return columnCount > 1
                && ((row.isHorizontalRule() && row.getRawText().contains("---"))
                        || (isStandalone
                                && FOOTER_TEXT
                                        .matcher(
                                                row.getFieldCount() == columnCount
                                                        ? row.getTrimmedCell(0)
                                                        : row.getRawText())
                                        .matches()));
    }

    private boolean couldBeTotals(Row row) {
        List<String> textCells = streamTrimmedCells(row)
                .filter(text -> CellPattern.of(text) == CellPattern.TEXT)
                .toList();
        if (row.getParseError() != null
                || columnCount == 1
                || (streamTrimmedCells(row).noneMatch(text -> CellPattern.of(text) == CellPattern.NUMBER)
                        && findStatedRowCount(row) == null)) {
            return false;
        }
        return isLabelled(row)
                || (textCells.isEmpty() && row.getTrimmedCell(0).isEmpty() && row.getFieldCount() == columnCount);
    }

    private boolean isLabelled(Row row) {
        String label = getFirstValue(row);
        return TOTALS_LABEL.matcher(label).matches() || (label.equals("T") && row.getFieldCount() != columnCount);
    }

    /// Returns the count in a label such as `Total 4 rows`, or null if there is none.
    static @Nullable String findStatedRowCount(Row row) {
        Matcher labelMatcher = TOTALS_LABEL.matcher(row.getTrimmedCell(0));
        return labelMatcher.matches() ? labelMatcher.group("count") : null;
    }

    /// Classifies a row that has only numbers. Without a label, only its blank cells distinguish it from data.
    private RowVerdict checkUnlabelledTotals(Row row, List<Row> rowsAbove) {
        boolean sparse = UnlabelledTotals.isSparse(row, rowsAbove);
        if (!sparse && continuesSequence(row, rowsAbove.getLast())) {
            return new RowVerdict.Data(row);
        }
        ColumnSums sums = sumsProvider.apply(row);
        boolean matches = sums.matchesTotalsRow(row, false);
        if (matches && sparse && !ColumnSums.hasOnlySingleDigits(row)) {
            return new RowVerdict.Skipped(row, SkippedRow.Reason.TOTALS);
        }
        return matches || (sparse && sums.isNearSum(row))
                ? new RowVerdict.Unverified(row, sums.explainMismatch(row, "the table above it"), true)
                : new RowVerdict.Data(row);
    }

    /// Returns whether a number in `row` is one more than the number above it, as in 1, 2, 3.
    private static boolean continuesSequence(Row row, Row previousRow) {
        return IntStream.range(0, row.getFieldCount())
                .anyMatch(i -> previousRow.getTrimmedCell(i).matches("\\d{1,18}")
                        && row.getTrimmedCell(i)
                                .equals(Long.toString(Long.parseLong(previousRow.getTrimmedCell(i)) + 1)));
    }

    private boolean hasLabelAfterFigures(Row row) {
        TotalsLabel label = TotalsLabel.find(row);
        return label != null
                && label.kind() != TotalsLabel.Kind.QUALIFIED
                && row.getFieldCount() == columnCount
                && IntStream.range(0, label.fieldIndex())
                        .anyMatch(i -> CellPattern.of(row.getCell(i)) == CellPattern.NUMBER)
                && !subtotalDetector.hasDataLabelAbove(row);
    }

    /// Classifies a row such as `30,Total`, whose first number could also be an identifier.
    private RowVerdict checkFiguresBeforeLabel(Row row, Row previousRow) {
        if (continuesSequence(row, previousRow)) {
            return new RowVerdict.Data(row);
        }
        ColumnSums sums = sumsProvider.apply(row);
        if (sums.matchesTotalsRow(row, false) && !ColumnSums.hasOnlySingleDigits(row)) {
            return new RowVerdict.Skipped(row, SkippedRow.Reason.TOTALS);
        }
        return sums.isNearSum(row)
                ? new RowVerdict.Unverified(row, sums.explainMismatch(row, "the table above it"), true)
                : new RowVerdict.Data(row);
    }

    /// @param subtotalVerdict the verdict of `subtotalDetector`, which has not verified the row
    private RowVerdict checkLabelledTotals(RowVerdict subtotalVerdict, List<Row> rowsAbove) {
        Row row = subtotalVerdict.row();
        ColumnSums sums = sumsProvider.apply(row);
        // A row whose cell patterns match those of the rows above has the structure of data, regardless of its label.
        boolean differsFromData = row.getFieldCount() != columnCount
                || IntStream.range(0, columnCount).anyMatch(i -> {
                    CellPattern pattern = CellPattern.of(row.getCell(i));
                    CellPattern columnPattern =
                            CellPattern.of(rowsAbove.getFirst().getTrimmedCell(i));
                    return rowsAbove.stream()
                                    .allMatch(otherRow -> CellPattern.of(otherRow.getTrimmedCell(i)) == columnPattern)
                            && columnPattern != CellPattern.EMPTY
                            && pattern != columnPattern;
                });
        String statedCount = findStatedRowCount(row);
        List<String> candidateCounts = statedCount != null
                ? List.of(statedCount)
                : streamTrimmedCells(row)
                        .filter(text -> CharSpan.of(text).isDigits())
                        .toList();
        boolean rowCountMatches = differsFromData && candidateCounts.stream().anyMatch(sums::matchesRowCount);
        boolean rowCountDiffers = statedCount != null && !sums.matchesRowCount(statedCount);
        if (!differsFromData
                && statedCount == null
                && (!isControlRecord(row) || subtotalDetector.hasDataLabelAbove(row))
                && (!sums.matchesTotalsRow(row, false) || ColumnSums.hasOnlySingleDigits(row))) {
            return subtotalVerdict;
        }
        if (!differsFromData && statedCount == null && !isControlRecord(row)) {
            // A name such as `Total Care` can equal the sum by coincidence.
            return new RowVerdict.Unverified(row, sums.explainMismatch(row, "the table above it"), true);
        }
        if (!rowCountDiffers
                && (rowCountMatches ? sums.findFirstMismatch(row, true).isEmpty() : sums.matchesTotalsRow(row, true))) {
            return new RowVerdict.Skipped(row, SkippedRow.Reason.TOTALS);
        }
        String mismatch = sums.findFirstMismatch(row, rowCountMatches)
                .filter(_ -> !rowCountDiffers)
                .orElse("states " + String.join(" and ", candidateCounts) + ", and the file has "
                        + MessageFormatter.formatCount(sums.getRowCount(), "row"));
        return new RowVerdict.Unverified(row, mismatch, !differsFromData);
    }

    private static Stream<String> streamTrimmedCells(Row row) {
        return IntStream.range(0, row.getFieldCount()).mapToObj(row::getTrimmedCell);
    }

    /// Returns whether the first non-empty cell of `row` labels a total or a count, unlike a name such as `Total
    /// Care`. Such a row is excluded from the sums for another totals row.
    static boolean isControlRecord(Row row) {
        String text = getFirstValue(row);
        TotalsLabel label = TotalsLabel.find(row);
        return TOTALS_LABEL.matcher(text).matches()
                && (label == null
                        || label.kind() != TotalsLabel.Kind.QUALIFIED
                        || COUNT_NOUN.matcher(text).find());
    }

    private static String getFirstValue(Row row) {
        return streamTrimmedCells(row)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }
}
