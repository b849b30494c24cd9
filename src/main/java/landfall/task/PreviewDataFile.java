package landfall.task;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.Notice;
import landfall.read.RowBlock;
import landfall.read.RowReader;
import landfall.read.RowSource;
import landfall.spec.Question;
import org.jspecify.annotations.Nullable;

/// Parses the first rows of a file for display. Reads only the blocks that it needs, and opens no database.
public final class PreviewDataFile {
    /// One parsed row.
    ///
    /// @param remark the reason why the row is invalid or skipped; empty for a data row
    public record PreviewRow(long lineNumber, Kind kind, List<@Nullable String> cells, String rawText, String remark) {}

    public enum Kind {
        DATA,
        INVALID,
        SKIPPED
    }

    private PreviewDataFile() {}

    /// Passes rows to `consumer` in line order, and returns the notices for the rows read. `maxDataRows` limits the
    /// number of data and invalid rows; skipped rows are not counted.
    public static List<Notice> run(
            RowSource source, long maxDataRows, Consumer<PreviewRow> consumer, CancelSignal cancel) {
        return run(source, maxDataRows, consumer, _ -> {}, cancel);
    }

    /// Also passes the unanswered questions to `questionConsumer`. Those that need a complete pass are included
    /// only if the file has at most `maxDataRows` rows.
    public static List<Notice> run(
            RowSource source,
            long maxDataRows,
            Consumer<PreviewRow> consumer,
            Consumer<Question> questionConsumer,
            CancelSignal cancel) {
        source.getTableFile().listQuestions().forEach(questionConsumer);
        long remainingRowCount = maxDataRows;
        try (RowReader reader = source.openReader()) {
            RowBlock block = reader.next();
            for (; block != null; block = reader.next()) {
                cancel.check();
                for (PreviewRow previewRow : toPreviewRows(block, remainingRowCount)) {
                    if (previewRow.kind != Kind.SKIPPED && remainingRowCount-- == 0) {
                        return collectNotices(source, reader);
                    }
                    consumer.accept(previewRow);
                }
            }
            reader.getStatistics().listQuestions().forEach(questionConsumer);
            List<Notice> notices = collectNotices(source, reader);
            if (reader.getStatistics().getDataRowCount() == 0) {
                notices.add(Notice.of("The file has a header, but no data rows."));
            }
            return notices;
        }
    }

    private static List<Notice> collectNotices(RowSource source, RowReader reader) {
        List<Notice> notices = new ArrayList<>(source.getTableFile().listNotices());
        notices.addAll(reader.getStatistics().listNotices());
        return notices;
    }

    /// Returns the rows of `block` in line order, with at most `remainingRowCount + 1` data rows. The extra row
    /// tells the caller that more rows exist.
    private static List<PreviewRow> toPreviewRows(RowBlock block, long remainingRowCount) {
        return Stream.of(
                        block.rows().stream()
                                .limit(Math.min(remainingRowCount, block.size()) + 1)
                                .map(row -> new PreviewRow(
                                        row.getLineNumber(), Kind.DATA, row.getCells(), row.getRawText(), "")),
                        block.invalidRows().stream()
                                .map(row -> new PreviewRow(
                                        row.line(), Kind.INVALID, row.cells(), row.rawText(), row.reason())),
                        block.skippedRows().stream()
                                .map(skippedRow -> new PreviewRow(
                                        skippedRow.row().getLineNumber(),
                                        Kind.SKIPPED,
                                        skippedRow.row().getCells(),
                                        skippedRow.row().getRawText(),
                                        skippedRow.reason().getLabel())))
                .flatMap(Function.identity())
                .sorted(Comparator.comparingLong(PreviewRow::lineNumber))
                .toList();
    }
}
