package landfall.read.excel;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.read.Row;
import landfall.read.TableLayout;
import landfall.value.CellPattern;

/// Finds the sheets that may hold more rows of the selected sheet's table.
///
/// @param headerNames the sorted, normalized names in the table's header; empty if it has no header
/// @param dataRows the first data rows of the table
record ContinuationSheetDetector(List<String> headerNames, List<Row> dataRows) {
    /// A sheet without a header that has fewer columns or rows matches a table with a header too often by chance.
    private static final int MIN_HEADERLESS_COLUMNS = 3;

    private static final int MIN_HEADERLESS_ROWS = 2;
    private static final int SAMPLE_ROWS = 20;

    /// A lookup sheet shares up to two key columns with the table.
    private static final int MIN_SHARED_NAMES = 3;

    private static final double MIN_SHARED_NAME_RATIO = 0.75;

    /// Returns the names of the other sheets that have data under the same or a similar header, or that have no
    /// header and the same column types.
    ///
    /// @param heads the first non-blank rows by sheet name
    /// @param layout the layout of the table in `selectedSheet`
    static List<String> findSheets(Map<String, List<Row>> heads, String selectedSheet, TableLayout layout) {
        List<Row> tableRows = heads.getOrDefault(selectedSheet, List.of()).stream()
                .filter(row -> row.getLineNumber() >= layout.firstLine())
                .limit(SAMPLE_ROWS)
                .toList();
        if (tableRows.isEmpty()) {
            return List.of();
        }
        ContinuationSheetDetector detector = layout.hasHeader()
                ? new ContinuationSheetDetector(listNames(tableRows.getFirst()), tableRows.subList(1, tableRows.size()))
                : new ContinuationSheetDetector(List.of(), tableRows);
        return heads.entrySet().stream()
                .filter(head -> !head.getKey().equals(selectedSheet))
                .filter(head -> detector.hasSimilarHeader(head.getValue()) || detector.hasSameTypes(head.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /// Returns whether a row other than the last is similar to the header, in any order, letter case or spacing.
    private boolean hasSimilarHeader(List<Row> rows) {
        return !headerNames.isEmpty()
                && IntStream.range(0, rows.size() - 1)
                        .anyMatch(i -> isSimilarToHeader(listNames(rows.get(i)))
                                // A single name also occurs as a title or a label above a wider table.
                                && (headerNames.size() > 1
                                        || listNames(rows.get(i + 1)).size() == 1));
    }

    /// Returns whether `names` and the header share nearly all names, or the complete header is most of `names`.
    private boolean isSimilarToHeader(List<String> names) {
        long sharedCount = Math.min(
                names.stream().filter(headerNames::contains).count(),
                headerNames.stream().filter(names::contains).count());
        return (sharedCount == headerNames.size() && sharedCount * 2 > names.size())
                || (sharedCount >= MIN_SHARED_NAMES
                        && sharedCount >= MIN_SHARED_NAME_RATIO * Math.max(names.size(), headerNames.size()));
    }

    /// Returns whether `rows` have the table's width and typed columns. A header makes every column untyped.
    private boolean hasSameTypes(List<Row> rows) {
        List<Boolean> typedColumns = findTypedColumns(dataRows);
        boolean isDistinctive = typedColumns.contains(true)
                && typedColumns.size() >= MIN_HEADERLESS_COLUMNS
                && rows.size() >= MIN_HEADERLESS_ROWS;
        return (headerNames.isEmpty() || isDistinctive)
                && findTypedColumns(rows).equals(typedColumns);
    }

    /// Returns, for each column of the first rows, whether it has a number, a date or a boolean, and no text.
    private static List<Boolean> findTypedColumns(List<Row> rows) {
        List<Row> sampleRows = rows.stream().limit(SAMPLE_ROWS).toList();
        int columnCount =
                sampleRows.stream().mapToInt(Row::getUsedFieldCount).max().orElse(0);
        return IntStream.range(0, columnCount)
                .mapToObj(i ->
                        sampleRows.stream().anyMatch(row -> getPattern(row, i).isTyped())
                                && sampleRows.stream().noneMatch(row -> getPattern(row, i) == CellPattern.TEXT))
                .toList();
    }

    private static CellPattern getPattern(Row row, int columnIndex) {
        return CellPattern.of(row.getTrimmedCell(columnIndex));
    }

    private static List<String> listNames(Row row) {
        return IntStream.range(0, row.getUsedFieldCount())
                .filter(i -> !row.isBlank(i))
                .mapToObj(i -> MessageFormatter.normalizeName(row.getTrimmedCell(i)))
                .sorted()
                .toList();
    }
}
