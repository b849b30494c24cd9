package landfall.read;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.spec.Question;

/// Thread-safe counts of the rows read in one pass over a file, excluding the header.
public final class ReadStatistics {
    private final Map<SkippedRow.Reason, LongSummaryStatistics> skippedLines = new EnumMap<>(SkippedRow.Reason.class);
    private final List<Question> questions = new ArrayList<>();
    private final List<Notice> rowNotices = new ArrayList<>();
    private final List<InvalidRow> rejectedTotalsRows = new ArrayList<>();
    private long wellFormedRowCount;
    private long malformedRowCount;

    synchronized void add(RowBlock block) {
        wellFormedRowCount += block.rows().size();
        malformedRowCount += block.invalidRows().size();
        for (SkippedRow skippedRow : block.skippedRows()) {
            skippedLines
                    .computeIfAbsent(skippedRow.reason(), _ -> new LongSummaryStatistics())
                    .accept(skippedRow.row().getLineNumber());
        }
    }

    synchronized void addQuestion(Question question) {
        questions.add(question);
    }

    /// Returns the unanswered questions that only a complete pass reveals, such as a truncated last row.
    public synchronized List<Question> listQuestions() {
        return List.copyOf(questions);
    }

    synchronized void addNotice(Notice notice) {
        rowNotices.add(notice);
    }

    synchronized void addRejectedTotalsRow(InvalidRow row) {
        rejectedTotalsRows.add(row);
    }

    /// Returns the rows that are invalid because they are totals rows that do not match the rows above.
    public synchronized List<InvalidRow> getRejectedTotalsRows() {
        return List.copyOf(rejectedTotalsRows);
    }

    /// Returns whether a totals row matched the rows above it and was skipped.
    public synchronized boolean hasVerifiedTotals() {
        return skippedLines.containsKey(SkippedRow.Reason.TOTALS);
    }

    /// Returns the number of well-formed and malformed rows. Skipped rows are excluded.
    public synchronized long getDataRowCount() {
        return wellFormedRowCount + malformedRowCount;
    }

    public synchronized long getMalformedRowCount() {
        return malformedRowCount;
    }

    public synchronized long getSkippedRowCount() {
        return skippedLines.values().stream()
                .mapToLong(LongSummaryStatistics::getCount)
                .sum();
    }

    public synchronized List<Notice> listNotices() {
        List<Notice> notices = new ArrayList<>();
        skippedLines.forEach((reason, lineStatistics) -> {
            String firstLine = MessageFormatter.formatNumber(lineStatistics.getMin());
            String location = lineStatistics.getCount() == 1
                    ? "line " + firstLine
                    : lineStatistics.getMax() - lineStatistics.getMin() < lineStatistics.getCount()
                            ? "lines " + firstLine + " to " + MessageFormatter.formatNumber(lineStatistics.getMax())
                            : "the first is line " + firstLine;
            notices.add(Notice.of("Skipped " + reason.formatCount(lineStatistics.getCount()) + " (" + location + ")."));
        });
        notices.addAll(rowNotices);
        return notices;
    }
}
