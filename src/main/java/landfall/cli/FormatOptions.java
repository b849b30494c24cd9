package landfall.cli;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import landfall.spec.FileFormat;
import landfall.spec.RowAction;
import landfall.spec.RowAnswers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Options that override format detection. A null field leaves that setting to detection.
final class FormatOptions {
    @Option(
            names = "--separator",
            paramLabel = "TEXT",
            description = "Between columns: any text, or tab, space or none.")
    @Nullable String separator;

    @Option(
            names = "--row-terminator",
            paramLabel = "TEXT",
            description = "Between rows: any text, with \\r and \\n. Default: any line end.")
    @Nullable String rowTerminator;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as UTF-8, UTF-16LE or windows-1252.")
    @Nullable String encoding;

    @Option(names = "--header", negatable = true, description = "Whether the first row names the columns.")
    @Nullable Boolean header;

    @Option(names = "--text-qualified", negatable = true, description = "Whether quotes enclose values.")
    @Nullable Boolean textQualified;

    @Option(names = "--quote", paramLabel = "CHAR", description = "The quote character.")
    @Nullable Character quote;

    @Option(names = "--escape", paramLabel = "CHAR", description = "What stands before a quote inside quotes.")
    @Nullable Character escape;

    @Option(names = "--skip-lines", paramLabel = "N", description = "How many lines stand above the table.")
    @Nullable Integer skipLines;

    @Option(
            names = "--column-breaks",
            split = ",",
            paramLabel = "N",
            description = "Fixed width: the characters after which columns end.")
    @Nullable List<Integer> columnBreaks;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook.")
    @Nullable String sheet;

    @Option(names = "--entry", paramLabel = "NAME", description = "The file inside a zip.")
    @Nullable String entry;

    @Option(
            names = "--rows-above-header",
            paramLabel = "load|skip",
            description = "Rows above the header that look like data.")
    @Nullable RowAction rowsAboveHeader;

    @Option(
            names = "--header-row",
            paramLabel = "load|skip",
            description = "A row that looks like a header, in a file read without one.")
    @Nullable RowAction headerRow;

    @Option(
            names = "--totals-rows",
            paramLabel = "load|skip",
            description = "Rows that look like totals, but cannot be verified.")
    @Nullable RowAction totalsRows;

    @Option(names = "--last-row", paramLabel = "load|skip", description = "A last row that looks truncated.")
    @Nullable RowAction lastRow;

    RowAnswers toRowAnswers() {
        Map<RowAnswers.Subject, RowAction> actions = new EnumMap<>(RowAnswers.Subject.class);
        applyIfPresent(rowsAboveHeader, action -> actions.put(RowAnswers.Subject.ROWS_ABOVE_HEADER, action));
        applyIfPresent(headerRow, action -> actions.put(RowAnswers.Subject.HEADER_ROW, action));
        applyIfPresent(totalsRows, action -> actions.put(RowAnswers.Subject.TOTALS_ROWS, action));
        applyIfPresent(lastRow, action -> actions.put(RowAnswers.Subject.LAST_ROW, action));
        return new RowAnswers(actions);
    }

    FileFormat toFileFormat() {
        return FileFormat.DETECT.choose(builder -> {
            applyIfPresent(separator, text -> builder.columnSeparator(FileFormat.unescape(text)));
            applyIfPresent(rowTerminator, text -> builder.rowTerminator(FileFormat.unescape(text)));
            applyIfPresent(encoding, builder::encoding);
            applyIfPresent(header, builder::hasHeader);
            applyIfPresent(textQualified, builder::textQualified);
            applyIfPresent(quote, builder::quote);
            applyIfPresent(escape, builder::escape);
            applyIfPresent(skipLines, builder::skipLines);
            applyIfPresent(columnBreaks, builder::columnBreaks);
            applyIfPresent(sheet, builder::sheet);
            applyIfPresent(entry, builder::entry);
        });
    }

    private static <T> void applyIfPresent(@Nullable T value, Consumer<T> setter) {
        if (value != null) {
            setter.accept(value);
        }
    }
}
