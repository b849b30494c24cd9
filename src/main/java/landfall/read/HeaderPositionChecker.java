package landfall.read;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.value.CellPattern;

/// Finds rows that contradict the assumed position of the header: data above it, as in a file that was sorted with
/// its header, or a header in a file that is read without one.
final class HeaderPositionChecker {
    private static final int SAMPLE_ROWS = 60;

    /// The number of rows that count as data although a blank line separates them from the header.
    private static final int MIN_DETACHED_ROWS = 3;

    private static final Pattern PARAMETER_NAME = Pattern.compile(
            "(?is).*:|#.*|(report|run|date|period|year|month|generated|created|printed|exported|as of|from|to|version"
                    + "|page|records?|rows?|count|total|hdr|header|batch|file)( \\D*)?");
    private static final Pattern COLUMN_NAME = Pattern.compile(
            "(?s)(.*[ _.-]|.*\\p{Ll}(?=\\p{Lu}))?(?i:id|no|num|number|key|code|sku|name|date|time|type|status|amount|qty"
                    + "|quantity|units|price|cost|fee|total|description|address|city|town|state|zip|country|email|phone"
                    + "|npi|mrn|dob|value|count|notes?)");

    private final List<Row> dataRows;
    private final int columnCount;
    private final List<CellPattern> columnPatterns;

    /// @param rows the rows that are taken to be data
    HeaderPositionChecker(List<Row> rows, int columnCount) {
        this.columnCount = columnCount;
        dataRows = rows.stream().filter(this::isWellFormed).limit(SAMPLE_ROWS).toList();
        columnPatterns = IntStream.range(0, columnCount)
                .mapToObj(i -> LayoutDetector.inferColumnPattern(dataRows, i))
                .toList();
    }

    private boolean isWellFormed(Row row) {
        return row.getParseError() == null && row.getFieldCount() == columnCount && !row.isHorizontalRule();
    }

    /// Returns the first row from which `rowsAbove` resemble the data, or empty if they are all titles.
    ///
    /// @param rowsAbove the non-blank rows above `headerRow`
    Optional<Row> findDataAbove(List<Row> rowsAbove, Row headerRow) {
        List<Row> similarRows = rowsAbove.stream().filter(this::resemblesData).toList();
        if (similarRows.isEmpty() || (columnCount == 1 && !hasTypedColumn() && !isSorted(similarRows, headerRow))) {
            return Optional.empty();
        }
        boolean adjacent = rowsAbove.getLast().getNextLineNumber() == headerRow.getLineNumber()
                && rowsAbove.reversed().stream().takeWhile(this::isWellFormed).anyMatch(similarRows::contains);
        boolean numerous = similarRows.size() >= MIN_DETACHED_ROWS && (hasTypedColumn() || columnCount > 2);
        if (!adjacent && !numerous) {
            return Optional.empty();
        }
        // Rows with an invalid value belong to the data as well, if no title or blank line separates them from it.
        int startIndex = rowsAbove.indexOf(similarRows.getFirst());
        while (startIndex > 0
                && isWellFormed(rowsAbove.get(startIndex - 1))
                && rowsAbove.get(startIndex - 1).countNonBlankCells() > 1
                && rowsAbove.get(startIndex - 1).getNextLineNumber()
                        == rowsAbove.get(startIndex).getLineNumber()) {
            startIndex--;
        }
        return Optional.of(rowsAbove.get(startIndex));
    }

    /// Returns whether `row` could be a row of a file without a header. A header, or a header record such as
    /// `H,20240131` above rows that all start with `D`, could not.
    boolean couldBeFirstDataRow(Row row) {
        return resemblesData(row) && hasRecordType(row) && !resemblesHeader(row);
    }

    private boolean hasRecordType(Row row) {
        List<String> firstCells = dataRows.stream()
                .map(other -> other.getTrimmedCell(0))
                .distinct()
                .toList();
        return firstCells.size() != 1 || dataRows.size() < 2 || firstCells.contains(row.getTrimmedCell(0));
    }

    private boolean resemblesData(Row row) {
        int minValueCount =
                dataRows.stream().mapToInt(Row::countNonBlankCells).min().orElse(columnCount);
        boolean fitsTypedColumns = streamTypedColumns()
                .allMatch(i -> getPattern(row, i) == columnPatterns.get(i) || getPattern(row, i) == CellPattern.EMPTY);
        boolean hasTypedValue = streamTypedColumns().anyMatch(i -> getPattern(row, i) == columnPatterns.get(i));
        return isWellFormed(row)
                && row.countNonBlankCells() >= Math.min(2, columnCount)
                && !PARAMETER_NAME.matcher(row.getTrimmedCell(0)).matches()
                && fitsTypedColumns
                && (hasTypedValue
                        ? row.countNonBlankCells() * 2 >= minValueCount
                        : row.countNonBlankCells() >= minValueCount - (hasTypedColumn() ? 0 : columnCount / 3));
    }

    private boolean isSorted(List<Row> rowsAbove, Row headerRow) {
        List<String> values = Stream.of(rowsAbove, List.of(headerRow), dataRows)
                .flatMap(List::stream)
                .map(row -> row.getTrimmedCell(0))
                .toList();
        return Stream.of(Comparator.<String>naturalOrder(), String.CASE_INSENSITIVE_ORDER)
                .map(order -> values.stream().sorted(order).toList())
                .anyMatch(sortedValues ->
                        sortedValues.equals(values) || sortedValues.reversed().equals(values));
    }

    /// Returns whether `row` has a distinct name in every field, and either stands out in several typed columns or
    /// uses common column names.
    boolean resemblesHeader(Row row) {
        if (!hasOnlyNames(row) || dataRows.isEmpty()) {
            return false;
        }
        long commonNameCount = IntStream.range(0, columnCount)
                .filter(i -> COLUMN_NAME.matcher(row.getTrimmedCell(i)).matches())
                .count();
        return hasTypedColumn()
                ? commonNameCount > 0 || streamTypedColumns().count() > 1
                : commonNameCount * 2 > columnCount;
    }

    /// Returns whether every field of `row` is text that occurs nowhere else in the row or in its column.
    boolean hasOnlyNames(Row row) {
        return isWellFormed(row)
                && IntStream.range(0, columnCount)
                        .allMatch(i -> getPattern(row, i) == CellPattern.TEXT
                                && dataRows.stream()
                                        .noneMatch(
                                                other -> other.getTrimmedCell(i).equals(row.getTrimmedCell(i))))
                && row.getCells().stream().distinct().count() == columnCount;
    }

    boolean hasTypedColumn() {
        return streamTypedColumns().findAny().isPresent();
    }

    private IntStream streamTypedColumns() {
        return IntStream.range(0, columnCount).filter(i -> columnPatterns.get(i).isTyped());
    }

    private static CellPattern getPattern(Row row, int fieldIndex) {
        return CellPattern.of(row.getTrimmedCell(fieldIndex));
    }
}
