package landfall.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.spec.Question;
import landfall.spec.RowAction;
import landfall.spec.RowAnswers;
import org.jspecify.annotations.Nullable;

/// Removes totals and the trailer from the rows of one pass, and applies the user's answers to the rows that may or
/// may not be data. A row whose question is unanswered is kept. Not thread-safe.
final class NonDataRowFilter {
    /// The checks of the last rows of a file.
    ///
    /// @param detectsHeader whether a last row that resembles a header raises a question
    record EndDetectors(TrailerDetector trailer, TruncationDetector truncation, boolean detectsHeader) {}

    /// The trailer and an unterminated last line are blocks of their own, so this retains one full block.
    private static final int MAX_RECENT_BLOCKS = 3;

    private final String fileName;
    private final TableLayout layout;
    private final RowAnswers answers;
    private final SubtotalDetector subtotalDetector;
    private final @Nullable EndDetectors endDetectors;

    /// The last rows that were kept from each of the last blocks, with which the last row of the file is compared.
    private final Deque<List<Row>> recentBlocks = new ArrayDeque<>();

    private RowVerdict.@Nullable Unverified firstUnverifiedRow;
    private long unverifiedRowCount;

    /// @param endDetectors null if the pass does not examine the end of the file
    NonDataRowFilter(
            String fileName,
            TableLayout layout,
            RowAnswers answers,
            SubtotalDetector subtotalDetector,
            @Nullable EndDetectors endDetectors) {
        this.fileName = fileName;
        this.layout = layout;
        this.answers = answers;
        this.subtotalDetector = subtotalDetector;
        this.endDetectors = endDetectors;
    }

    /// Returns the rows of `rows` that are kept, and adds the others to `skippedRows`.
    ///
    /// @param upcomingRows the rows that follow `rows`
    List<Row> filterRows(List<Row> rows, List<Row> upcomingRows, List<SkippedRow> skippedRows) {
        Map<Long, RowVerdict> verdicts = subtotalDetector.classifyRows(rows, upcomingRows);
        List<Row> keptRows = verdicts.isEmpty()
                ? rows
                : applyVerdicts(
                        rows.stream()
                                .map(row -> verdicts.getOrDefault(row.getLineNumber(), new RowVerdict.Data(row)))
                                .toList(),
                        skippedRows);
        retainRecentRows(keptRows);
        return keptRows;
    }

    private void retainRecentRows(List<Row> rows) {
        if (!rows.isEmpty()) {
            recentBlocks.addLast(
                    List.copyOf(rows.subList(Math.max(0, rows.size() - TruncationDetector.SAMPLE_ROWS), rows.size())));
        }
        if (recentBlocks.size() > MAX_RECENT_BLOCKS) {
            recentBlocks.removeFirst();
        }
    }

    /// Like [#filterRows], for the last non-blank rows of the pass. Adds the findings of the pass to `statistics`.
    ///
    /// @param unterminated whether the last of `lastRows` has no line terminator
    List<Row> filterLastRows(
            List<Row> lastRows, boolean unterminated, List<SkippedRow> skippedRows, ReadStatistics statistics) {
        if (endDetectors == null) {
            return filterRows(lastRows, List.of(), skippedRows);
        }
        List<RowVerdict> verdicts = endDetectors.trailer().classifyRows(lastRows);
        List<Row> keptRows = applyVerdicts(verdicts, skippedRows);
        retainRecentRows(keptRows);
        reportTotals(verdicts, statistics);
        Optional<RowVerdict> lastVerdict = verdicts.reversed().stream()
                .filter(verdict -> !verdict.row().isPadding())
                .findFirst();
        if (lastVerdict.orElse(null) instanceof RowVerdict.Data(Row lastRow)
                && layout.skippedHeaderLine() != lastRow.getLineNumber()) {
            findLastRowSkipReason(endDetectors, lastRow, unterminated, statistics)
                    .ifPresent(reason -> {
                        keptRows.remove(lastRow);
                        skippedRows.add(new SkippedRow(lastRow, reason));
                    });
        }
        return keptRows;
    }

    private List<Row> applyVerdicts(List<RowVerdict> verdicts, List<SkippedRow> skippedRows) {
        List<Row> keptRows = new ArrayList<>();
        for (RowVerdict verdict : verdicts) {
            switch (verdict) {
                case RowVerdict.Data(Row row) -> keptRows.add(row);
                case RowVerdict.Skipped(Row row, SkippedRow.Reason reason) ->
                    skippedRows.add(new SkippedRow(row, reason));
                case RowVerdict.Unverified unverified
                when answers.hasAction(RowAnswers.Subject.TOTALS_ROWS, RowAction.SKIP) ->
                    skippedRows.add(new SkippedRow(unverified.row(), SkippedRow.Reason.UNVERIFIED_TOTALS));
                case RowVerdict.Unverified unverified -> {
                    keptRows.add(unverified.toRetainedRow());
                    countUnverifiedRow(unverified);
                }
            }
        }
        return keptRows;
    }

    private void countUnverifiedRow(RowVerdict.Unverified row) {
        firstUnverifiedRow = unverifiedRowCount++ == 0 ? row : firstUnverifiedRow;
    }

    private void reportTotals(List<RowVerdict> lastVerdicts, ReadStatistics statistics) {
        for (RowVerdict verdict : lastVerdicts) {
            if (verdict instanceof RowVerdict.Unverified unverified
                    && !unverified.loadable()
                    && !answers.hasAction(RowAnswers.Subject.TOTALS_ROWS, RowAction.SKIP)) {
                statistics.addRejectedTotalsRow(InvalidRow.ofMalformedRow(unverified.row(), unverified.describe()));
            }
        }
        boolean answered = answers.findAction(RowAnswers.Subject.TOTALS_ROWS).isPresent();
        if (!answered && firstUnverifiedRow == null && !recentBlocks.isEmpty()) {
            subtotalDetector
                    .findUnconfirmedSubtotal(recentBlocks.getLast().getLast().getLineNumber())
                    .ifPresent(this::countUnverifiedRow);
        }
        if (firstUnverifiedRow != null && !answered) {
            statistics.addQuestion(RowQuestions.createTotalsQuestion(fileName, firstUnverifiedRow, unverifiedRowCount));
        } else if (firstUnverifiedRow != null && firstUnverifiedRow.loadable()) {
            statistics.addNotice(Notice.of("Line "
                    + MessageFormatter.formatNumber(firstUnverifiedRow.row().getLineNumber())
                    + " is loaded as data. It looks like a totals row, but " + firstUnverifiedRow.explanation() + "."));
        }
    }

    private Optional<SkippedRow.Reason> findLastRowSkipReason(
            EndDetectors detectors, Row lastRow, boolean unterminated, ReadStatistics statistics) {
        if (!unterminated && !detectors.detectsHeader()) {
            return Optional.empty();
        }
        List<Row> rowsAbove = recentBlocks.stream()
                .flatMap(List::stream)
                .filter(row -> !row.equals(lastRow) && layout.isDataRow(row))
                .toList();
        if (detectors.detectsHeader()
                && lastRow.getLineNumber() > layout.firstLine() + TableFile.HEAD_ROWS - 1
                && new HeaderPositionChecker(rowsAbove, layout.columnCount()).resemblesHeader(lastRow)) {
            return Optional.of(SkippedRow.Reason.UNUSED_HEADER)
                    .filter(_ -> resolveSkip(
                            RowAnswers.Subject.HEADER_ROW,
                            RowQuestions.createUnexpectedHeaderQuestion(fileName, lastRow),
                            statistics));
        }
        if (!unterminated || layout.repeatsHeader(lastRow)) {
            return Optional.empty();
        }
        return detectors
                .truncation()
                .findDifference(lastRow, rowsAbove)
                .filter(difference -> resolveSkip(
                        RowAnswers.Subject.LAST_ROW,
                        RowQuestions.createTruncationQuestion(fileName, lastRow, difference),
                        statistics))
                .map(_ -> SkippedRow.Reason.TRUNCATED);
    }

    /// Returns whether the answer for `subject` is to skip. Adds `question` to `statistics` if there is no answer.
    private boolean resolveSkip(RowAnswers.Subject subject, Question question, ReadStatistics statistics) {
        if (answers.findAction(subject).isEmpty()) {
            statistics.addQuestion(question);
        }
        return answers.hasAction(subject, RowAction.SKIP);
    }
}
