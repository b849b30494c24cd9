package landfall.read;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.spec.RowAction;
import landfall.spec.RowAnswers;
import landfall.value.CellPattern;
import org.jspecify.annotations.Nullable;

/// Determines the layout of a file from its first rows, the user's answers and the saved spec. A saved setting
/// describes earlier files, so it is checked against this one.
final class LayoutResolver {
    /// A layout, and the questions that remain about it.
    record Result(TableLayout layout, List<Question> questions) {}

    private static final int MAX_SHORT_FILE_ROWS = 8;

    private final String fileName;
    private final FileFormat format;
    private final FileFormat requestedFormat;
    private final RowAnswers answers;
    private final @Nullable DataFileSpec spec;
    private final List<Question> questions = new ArrayList<>();

    /// @param format `requestedFormat` combined with the settings chosen in `spec`
    LayoutResolver(
            String fileName,
            FileFormat format,
            FileFormat requestedFormat,
            RowAnswers answers,
            @Nullable DataFileSpec spec) {
        this.fileName = fileName;
        this.format = format;
        this.requestedFormat = requestedFormat;
        this.answers = answers;
        this.spec = spec;
    }

    /// Returns the layout of the file.
    ///
    /// @param skippedRows the first non-blank rows among the lines that `format` skips
    /// @param headRows the first non-blank rows after those lines
    Result resolveLayout(List<Row> skippedRows, List<Row> headRows) {
        Boolean hasHeader = format.isChosen(FileFormat.Setting.HAS_HEADER)
                ? Boolean.valueOf(format.hasHeader())
                : spec == null ? null : Boolean.valueOf(spec.format().hasHeader());
        List<String> expectedHeaders = spec == null
                ? List.of()
                : spec.columns().stream().map(ColumnSpec::header).toList();
        TableLayout layout = LayoutDetector.detect(headRows, isSkipChosen(), hasHeader, expectedHeaders);
        if (!layout.hasHeader() && !requestedFormat.isChosen(FileFormat.Setting.HAS_HEADER)) {
            layout = checkHeaderless(layout, skippedRows, headRows);
        } else if (hasHeader == null && !isSkipChosen()) {
            layout = checkDetectedHeader(layout, headRows);
        }
        if (layout.hasHeader()) {
            layout = checkRowsAboveHeader(layout, headRows);
        }
        if (layout.headerMismatch() != null) {
            questions.add(RowQuestions.createHeaderMismatchQuestion(layout, layout.headerMismatch()));
        }
        return new Result(layout, List.copyOf(questions));
    }

    private boolean isSkipChosen() {
        return format.isChosen(FileFormat.Setting.SKIP_LINES);
    }

    private TableLayout checkHeaderless(TableLayout layout, List<Row> skippedRows, List<Row> headRows) {
        Optional<Row> namedHeader =
                headRows.stream().filter(this::namesSpecColumns).findFirst();
        if (namedHeader.isPresent()) {
            return detectBelow(namedHeader.get(), headRows);
        }
        List<Row> rows = listTableRows(layout, headRows);
        Optional<Row> headerRow = findHeaderRow(rows, layout.columnCount());
        if (headerRow.isPresent()) {
            return spec == null && !isSkipChosen()
                    ? resolveMovedHeader(layout, headerRow.get(), headRows)
                    : resolveUnexpectedHeader(layout, headerRow.get());
        }
        if (!requestedFormat.isChosen(FileFormat.Setting.SKIP_LINES)) {
            HeaderPositionChecker checker = new HeaderPositionChecker(rows, layout.columnCount());
            Optional<Row> dataRow =
                    skippedRows.stream().filter(checker::couldBeFirstDataRow).findFirst();
            if (dataRow.isPresent()) {
                return resolveRowsAbove(layout, dataRow.get(), "the lines that the saved spec skips");
            }
        }
        return layout;
    }

    /// In a short file, a header among the rows hides the types of the columns, so the first row is detected as the
    /// header although it is data.
    private TableLayout checkDetectedHeader(TableLayout layout, List<Row> headRows) {
        List<Row> rows = listTableRows(layout, headRows);
        return findHeaderRow(rows, layout.columnCount())
                .filter(headerRow -> rows.size() <= MAX_SHORT_FILE_ROWS && !headerRow.equals(rows.getFirst()))
                .filter(headerRow -> new HeaderPositionChecker(
                                rows.stream()
                                        .skip(1)
                                        .filter(row -> !row.equals(headerRow))
                                        .toList(),
                                layout.columnCount())
                        .couldBeFirstDataRow(rows.getFirst()))
                .map(headerRow -> resolveMovedHeader(layout, headerRow, headRows))
                .orElse(layout);
    }

    private static List<Row> listTableRows(TableLayout layout, List<Row> headRows) {
        return headRows.stream()
                .filter(row -> row.getLineNumber() >= layout.firstLine())
                .toList();
    }

    /// Returns whether more than half of the spec's columns are named in `row`, in any order.
    private boolean namesSpecColumns(Row row) {
        if (spec == null) {
            return false;
        }
        Set<String> names = IntStream.range(0, row.getFieldCount())
                .mapToObj(i -> MessageFormatter.normalizeName(row.getTrimmedCell(i)))
                .filter(name -> !name.isEmpty())
                .collect(toSet());
        long namedCount = spec.columns().stream()
                .filter(column -> Stream.of(column.name(), column.header())
                        .map(MessageFormatter::normalizeName)
                        .anyMatch(names::contains))
                .count();
        return namedCount * 2 > Math.min(spec.columns().size(), Math.max(2, row.getFieldCount()))
                || namedCount == spec.columns().size();
    }

    private static TableLayout detectBelow(Row headerRow, List<Row> headRows) {
        return LayoutDetector.detect(
                headRows.subList(headRows.indexOf(headerRow), headRows.size()), true, true, List.of());
    }

    /// Returns the row of `rows` that resembles a header: the first row, or else the only one
    /// without a typed value.
    private Optional<Row> findHeaderRow(List<Row> rows, int columnCount) {
        HeaderPositionChecker firstRowChecker = new HeaderPositionChecker(rows.subList(1, rows.size()), columnCount);
        Row firstRow = rows.getFirst();
        if (firstRowChecker.resemblesHeader(firstRow)
                || (firstRowChecker.hasTypedColumn() && firstRowChecker.hasOnlyNames(firstRow))) {
            return Optional.of(firstRow);
        }
        List<Row> textRows = rows.stream()
                .filter(row -> row.getFieldCount() == columnCount
                        && row.getCells().stream().allMatch(cell -> CellPattern.of(cell) == CellPattern.TEXT))
                .limit(2)
                .toList();
        return textRows.stream()
                .findFirst()
                .filter(textRow -> textRows.size() == 1
                        && new HeaderPositionChecker(
                                        rows.stream()
                                                .filter(row -> !row.equals(textRow))
                                                .toList(),
                                        columnCount)
                                .resemblesHeader(textRow));
    }

    /// Takes `headerRow` as the header of a file without a spec, unless the user has answered that it is data.
    private TableLayout resolveMovedHeader(TableLayout layout, Row headerRow, List<Row> headRows) {
        if (answers.hasAction(RowAnswers.Subject.HEADER_ROW, RowAction.LOAD)) {
            return layout;
        }
        if (answers.findAction(RowAnswers.Subject.ROWS_ABOVE_HEADER).isEmpty()) {
            questions.add(RowQuestions.createMovedHeaderQuestion(fileName, headerRow));
            return layout;
        }
        return detectBelow(headerRow, headRows);
    }

    private TableLayout resolveUnexpectedHeader(TableLayout layout, Row headerRow) {
        if (answers.findAction(RowAnswers.Subject.HEADER_ROW).isEmpty()) {
            questions.add(RowQuestions.createUnexpectedHeaderQuestion(fileName, headerRow));
        }
        return answers.hasAction(RowAnswers.Subject.HEADER_ROW, RowAction.SKIP)
                ? layout.withSkippedHeaderLine(headerRow.getLineNumber())
                : layout;
    }

    private TableLayout checkRowsAboveHeader(TableLayout layout, List<Row> headRows) {
        int headerIndex = (int) headRows.stream()
                .takeWhile(row -> row.getLineNumber() < layout.firstLine())
                .count();
        if (headerIndex == 0) {
            return layout;
        }
        List<Row> rowsAbove = headRows.subList(0, headerIndex);
        List<Row> rowsBelow = headRows.subList(headerIndex + 1, headRows.size());
        return new HeaderPositionChecker(rowsBelow.isEmpty() ? rowsAbove : rowsBelow, layout.columnCount())
                .findDataAbove(rowsAbove, headRows.get(headerIndex))
                .map(row -> resolveRowsAbove(
                        layout,
                        row,
                        "the lines above the header on line " + MessageFormatter.formatNumber(layout.firstLine())))
                .orElse(layout);
    }

    private TableLayout resolveRowsAbove(TableLayout layout, Row firstDataRow, String location) {
        if (answers.findAction(RowAnswers.Subject.ROWS_ABOVE_HEADER).isEmpty()) {
            questions.add(RowQuestions.createRowsAboveQuestion(fileName, firstDataRow, location));
        }
        return answers.hasAction(RowAnswers.Subject.ROWS_ABOVE_HEADER, RowAction.LOAD)
                ? layout.withTitleEndLine(firstDataRow.getLineNumber())
                : layout;
    }
}
