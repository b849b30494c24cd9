package landfall.read;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.value.CellPattern;
import org.jspecify.annotations.Nullable;

/// Detects the table layout from the first rows of a file: the title lines, the presence of a header, and the column
/// count.
public final class LayoutDetector {
    private static final int MAX_TITLE_ROWS = 200;
    private static final int MIN_TABLE_ROWS = 6;

    private static final Pattern UNIT = Pattern.compile(
            "|-|\\p{Sc}|%|°[CF]|[(\\[]\\D{1,12}[)\\]]|USD|EUR|GBP|[kmµc]?[gmsl]|min|h|days|years|pcs|units");

    private final List<Row> rows;
    private final int columnCount;
    /// The pattern of each column: `TEXT` unless at least 75% of its non-empty sample values share another pattern.
    private final CellPattern[] columnPatterns;
    /// The median field count of `sampleRows`, excluding trailing blank fields.
    private final int medianUsedFieldCount;

    private final List<Row> sampleRows;

    private LayoutDetector(List<Row> rows) {
        this.rows = rows;
        columnCount = findModalFieldCount(rows);
        List<Row> regularRows = rows.stream()
                .filter(row -> row.getFieldCount() == columnCount && !row.isHorizontalRule())
                .toList();
        // The first rows may be titles or the header, so column patterns are inferred from later rows.
        long leadingTextRowCount = regularRows.stream()
                .takeWhile(row -> streamTrimmedCells(row)
                        .noneMatch(text -> CellPattern.of(text).isTyped()))
                .limit(MAX_TITLE_ROWS)
                .count();
        long excludedRowCount = Math.max(
                Math.max(1, regularRows.size() / 4),
                leadingTextRowCount < Math.min(regularRows.size(), 10) ? leadingTextRowCount : 0);
        sampleRows = regularRows.stream()
                .skip(regularRows.size() > 1 ? excludedRowCount : 0)
                .limit(60)
                .toList();
        columnPatterns = IntStream.range(0, columnCount)
                .mapToObj(i -> inferColumnPattern(sampleRows, i))
                .toArray(CellPattern[]::new);
        medianUsedFieldCount = sampleRows.stream()
                .mapToInt(Row::getUsedFieldCount)
                .sorted()
                .skip(sampleRows.size() / 2)
                .findFirst()
                .orElse(columnCount);
    }

    /// Detects the layout of the first table in `headRows`.
    ///
    /// @param headRows the first rows of the file, of which at least one is not blank
    /// @param titlesSkipped whether the title lines are already excluded from `headRows`
    /// @param hasHeader whether the file has a header, or null to detect it
    /// @param expectedHeaders the column headers of earlier files with the same spec; may be empty
    static TableLayout detect(
            List<Row> headRows, boolean titlesSkipped, @Nullable Boolean hasHeader, List<String> expectedHeaders) {
        List<Row> rows =
                findFirstTable(headRows.stream().filter(row -> !row.isBlank()).toList());
        LayoutDetector detector = new LayoutDetector(rows);
        int startIndex = titlesSkipped
                ? 0
                : detector.findExpectedHeader(expectedHeaders).orElseGet(() -> detector.findTableStart(hasHeader));
        Row firstRow = rows.get(startIndex);
        if (hasHeader == null ? detector.isData(firstRow) : !hasHeader) {
            return new TableLayout(firstRow.getLineNumber(), false, List.of(), "", detector.columnCount, null);
        }
        return detector.createLayoutWithHeader(startIndex, hasHeader != null);
    }

    /// Returns the most frequent field count, or 1 if no row has fields. Rows with several fields are weighted 20
    /// times. In a tie, the count that occurs first is returned.
    public static int findModalFieldCount(List<Row> rows) {
        Map<Integer, Integer> weights = new LinkedHashMap<>();
        rows.stream()
                .filter(row -> row.getFieldCount() > 0)
                .forEach(row -> weights.merge(row.getFieldCount(), row.getFieldCount() > 1 ? 20 : 1, Integer::sum));
        return weights.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    /// Truncates `rows` after the first run of equal field count that has `MIN_TABLE_ROWS` rows with more than two
    /// non-blank cells. Such a run is never treated as titles, even if a longer table with another field count
    /// follows.
    private static List<Row> findFirstTable(List<Row> rows) {
        int runLength = 0;
        for (int i = 0; i < rows.size(); i++) {
            boolean continues =
                    i > 0 && rows.get(i).getFieldCount() == rows.get(i - 1).getFieldCount();
            if (!continues && runLength >= MIN_TABLE_ROWS) {
                return rows.subList(0, i);
            }
            runLength = (continues ? runLength : 0) + (rows.get(i).countNonBlankCells() > 2 ? 1 : 0);
        }
        return rows;
    }

    /// Returns the pattern that at least 75% of the non-empty values at `columnIndex` share, or else `TEXT`.
    static CellPattern inferColumnPattern(List<Row> sampleRows, int columnIndex) {
        List<CellPattern> cellPatterns = sampleRows.stream()
                .map(row -> CellPattern.of(row.getCell(columnIndex)))
                .filter(pattern -> pattern != CellPattern.EMPTY)
                .toList();
        return Stream.of(CellPattern.NUMBER, CellPattern.DATE, CellPattern.BOOLEAN)
                .filter(pattern -> !cellPatterns.isEmpty()
                        && Collections.frequency(cellPatterns, pattern) >= cellPatterns.size() * 0.75)
                .findFirst()
                .orElse(CellPattern.TEXT);
    }

    private OptionalInt findExpectedHeader(List<String> expectedHeaders) {
        Set<String> normalizedHeaders = expectedHeaders.stream()
                .map(MessageFormatter::normalizeName)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        return IntStream.range(0, normalizedHeaders.isEmpty() ? 0 : Math.min(rows.size(), MAX_TITLE_ROWS))
                .filter(i -> streamTrimmedCells(rows.get(i))
                                        .map(MessageFormatter::normalizeName)
                                        .distinct()
                                        .filter(normalizedHeaders::contains)
                                        .count()
                                * 2
                        > normalizedHeaders.size())
                .findFirst();
    }

    private int findTableStart(@Nullable Boolean hasHeader) {
        int limit = Math.min(rows.size(), MAX_TITLE_ROWS);
        int firstDataIndex = IntStream.range(0, limit)
                .filter(i -> isData(rows.get(i)) && rows.get(i).getUsedFieldCount() > medianUsedFieldCount * 0.6)
                .findFirst()
                .orElse(-1);
        if (firstDataIndex >= 0 && !Boolean.FALSE.equals(hasHeader)) {
            int bestIndex = findBestHeaderRow(firstDataIndex);
            if (bestIndex >= 0) {
                return bestIndex;
            }
        }
        int startIndex = 0;
        while (startIndex < limit - 1 && isTitle(startIndex, firstDataIndex < 0)) {
            startIndex++;
        }
        return startIndex;
    }

    /// Returns the index of the row before `firstDataIndex` that best labels the typed columns, or -1 if there is
    /// none. Among similar candidates, one that follows a blank line is preferred.
    private int findBestHeaderRow(int firstDataIndex) {
        long[] labelCounts =
                rows.stream().limit(firstDataIndex).mapToLong(this::countLabels).toArray();
        long maxLabelCount = LongStream.of(labelCounts).max().orElse(0);
        int bestIndex = -1;
        for (int i = 0; i < firstDataIndex; i++) {
            boolean isCandidate = labelCounts[i] > 0
                    && labelCounts[i] >= maxLabelCount * 0.75
                    && (rows.get(i).countNonBlankCells() > 1
                            || (medianUsedFieldCount < 3 && rows.get(i).getFieldCount() == columnCount));
            if (isCandidate
                    && (bestIndex < 0
                            || followsBlankLine(i)
                            || (rows.get(bestIndex).getFieldCount() != columnCount
                                    && rows.get(i).getFieldCount() == columnCount))) {
                bestIndex = i;
            }
        }
        return bestIndex;
    }

    private long countLabels(Row row) {
        if (isNumericHeader(row)) {
            return row.countNonBlankCells();
        }
        boolean hasTextInTypedColumn = streamColumnIndexes(row)
                .anyMatch(i -> columnPatterns[i].isTyped() && CellPattern.of(row.getCell(i)) == CellPattern.TEXT);
        // A row of mostly typed values is data with an outlier, not a header, unless it is the first row of the file.
        boolean mostlyData = row.getLineNumber() > rows.getFirst().getLineNumber()
                && streamColumnIndexes(row)
                                        .filter(i -> matchesTypedColumn(row, i))
                                        .count()
                                * 2
                        > Stream.of(columnPatterns).filter(CellPattern::isTyped).count();
        return hasTextInTypedColumn && !mostlyData && !row.isHorizontalRule() ? row.countNonBlankCells() : 0;
    }

    /// Returns whether the row at `index` is too sparse to be the header or a data row of this table.
    private boolean isTitle(int index, boolean allText) {
        Row row = rows.get(index);
        if (row.getParseError() != null) {
            return IntStream.range(index + 1, rows.size())
                            .mapToObj(rows::get)
                            .limit(5)
                            .anyMatch(nextRow -> countLabels(nextRow) > 1)
                    && row.getFieldCount() > 0;
        }
        if (columnCount == 1) {
            return index < 3
                    && columnPatterns[0].isTyped()
                    && CellPattern.of(row.getCell(0)) == CellPattern.TEXT
                    && countLabels(rows.get(index + 1)) > 0;
        }
        if (streamTrimmedCells(row).allMatch(text -> CellPattern.of(text) != CellPattern.TEXT)) {
            return false;
        }
        if (row.getFieldCount() == 1) {
            return true;
        }
        // A sparse row with separators could be data, unless a blank line or a fully populated header follows.
        boolean sparse = row.countNonBlankCells() <= Math.max(1, medianUsedFieldCount / 2)
                && row.getUsedFieldCount() < medianUsedFieldCount;
        boolean precedesBlankLine =
                IntStream.range(index + 1, Math.min(rows.size(), index + 4)).anyMatch(this::followsBlankLine);
        return allText
                ? (sparse
                                && (precedesBlankLine
                                        || row.countNonBlankCells() == 1
                                        || row.getFieldCount() != columnCount
                                        || hasFullRowBelow(index)))
                        || (precedesBlankLine && index < 3 && row.getFieldCount() < columnCount)
                : sparse && precedesBlankLine && row.countNonBlankCells() == 1;
    }

    private boolean hasFullRowBelow(int index) {
        return rows.stream()
                .skip(index + 1L)
                .limit(5)
                .anyMatch(row -> streamTrimmedCells(row)
                                .filter(t -> !t.isEmpty())
                                .distinct()
                                .count()
                        >= medianUsedFieldCount);
    }

    private boolean followsBlankLine(int index) {
        return index > 0
                && rows.get(index - 1).getNextLineNumber() < rows.get(index).getLineNumber();
    }

    /// Returns whether `row` matches at least one typed column and is compatible with the pattern of every column.
    private boolean isData(Row row) {
        return row.getParseError() == null
                && streamColumnIndexes(row).anyMatch(i -> matchesTypedColumn(row, i))
                && streamColumnIndexes(row).allMatch(i -> fitsColumn(row, i))
                && !isNumericHeader(row);
    }

    private boolean matchesTypedColumn(Row row, int columnIndex) {
        return columnPatterns[columnIndex].isTyped()
                && CellPattern.of(row.getCell(columnIndex)) == columnPatterns[columnIndex];
    }

    private boolean fitsColumn(Row row, int columnIndex) {
        CellPattern pattern = CellPattern.of(row.getCell(columnIndex));
        if (columnPatterns[columnIndex].isTyped()) {
            return pattern == columnPatterns[columnIndex] || pattern == CellPattern.EMPTY;
        }
        // In a column of identifiers such as A-11, text without a digit is taken as the column name.
        return pattern != CellPattern.TEXT
                || hasDigit(row.getTrimmedCell(columnIndex))
                || sampleRows.size() < 3
                || !sampleRows.stream().allMatch(sampleRow -> hasDigit(sampleRow.getTrimmedCell(columnIndex)))
                || streamColumnIndexes(row)
                                .filter(i -> matchesTypedColumn(row, i))
                                .count()
                        > 1;
    }

    /// Returns whether `row` has distinct years, or the sequence 1, 2, 3, in typed columns where the sample rows do
    /// not.
    private boolean isNumericHeader(Row row) {
        int[] typedColumns = streamColumnIndexes(row)
                .filter(i ->
                        columnPatterns[i].isTyped() && !row.getTrimmedCell(i).isEmpty())
                .toArray();
        if (typedColumns.length == 0
                || sampleRows.contains(row)
                || !IntStream.of(typedColumns)
                        .allMatch(i -> row.getTrimmedCell(i).matches("\\d{1,4}"))) {
            return false;
        }
        if (IntStream.of(typedColumns).allMatch(i -> isYear(row.getTrimmedCell(i)))) {
            return IntStream.of(typedColumns)
                                    .mapToObj(row::getTrimmedCell)
                                    .distinct()
                                    .count()
                            == typedColumns.length
                    && (typedColumns.length > 1
                            ? !sampleRows.stream()
                                    .allMatch(sampleRow -> IntStream.of(typedColumns)
                                            .allMatch(i -> isYear(sampleRow.getTrimmedCell(i))))
                            : sampleRows.stream()
                                    .noneMatch(sampleRow -> sampleRow
                                            .getTrimmedCell(typedColumns[0])
                                            .matches("\\d{4}")));
        }
        return typedColumns.length >= 3
                && typedColumns[0] > 0
                && isSequenceFromOne(row, typedColumns)
                && sampleRows.stream().noneMatch(sampleRow -> isSequenceFromOne(sampleRow, typedColumns));
    }

    private static boolean isSequenceFromOne(Row row, int[] columnIndexes) {
        return IntStream.range(0, columnIndexes.length)
                .allMatch(i -> row.getTrimmedCell(columnIndexes[i]).equals(String.valueOf(i + 1)));
    }

    private TableLayout createLayoutWithHeader(int startIndex, boolean headerKnown) {
        Row headerRow = rows.get(startIndex);
        List<Row> dataRows = rows.stream()
                .skip(startIndex + 1L)
                .filter(row -> !row.isHorizontalRule())
                .toList();
        List<String> names = streamTrimmedCells(headerRow).toList();
        if (headerRow.getParseError() != null) {
            return new TableLayout(
                    headerRow.getLineNumber(),
                    true,
                    List.of(),
                    headerRow.getRawText(),
                    columnCount,
                    "cannot be split into names. " + headerRow.getParseError());
        }
        TableLayout layout = reconcileHeaderWithRows(headerRow, names, dataRows, headerKnown);
        return dataRows.size() > 1 && isUnitsRow(dataRows.getFirst())
                ? layout.withUnitsLine(dataRows.getFirst().getLineNumber())
                : layout;
    }

    private boolean isUnitsRow(Row row) {
        return streamColumnIndexes(row)
                        .anyMatch(i -> columnPatterns[i] == CellPattern.NUMBER
                                && CellPattern.of(row.getCell(i)) == CellPattern.TEXT)
                && streamTrimmedCells(row).allMatch(text -> UNIT.matcher(text).matches());
    }

    private static TableLayout reconcileHeaderWithRows(
            Row headerRow, List<String> names, List<Row> dataRows, boolean headerKnown) {
        int fieldCount = findModalFieldCount(dataRows);
        long regularRowCount = dataRows.stream()
                .filter(row -> row.getFieldCount() == fieldCount)
                .count();
        if (headerRow.getFieldCount() == fieldCount || regularRowCount * 2 <= dataRows.size()) {
            return new TableLayout(
                    headerRow.getLineNumber(), true, names, headerRow.getRawText(), headerRow.getFieldCount(), null);
        }
        // A trailing separator on only the header, or on only the data rows, adds an empty field and is not a mismatch.
        int commonFieldCount = Math.min(fieldCount, headerRow.getFieldCount());
        if (headerRow.getUsedFieldCount() <= commonFieldCount
                && dataRows.stream()
                        .allMatch(row ->
                                row.getFieldCount() != fieldCount || row.getUsedFieldCount() <= commonFieldCount)) {
            return new TableLayout(headerRow.getLineNumber(), true, names, headerRow.getRawText(), fieldCount, null);
        }
        if (headerKnown || regularRowCount < Math.max(2, dataRows.size() * 0.9)) {
            return new TableLayout(
                    headerRow.getLineNumber(), true, names, headerRow.getRawText(), headerRow.getFieldCount(), null);
        }
        return new TableLayout(
                headerRow.getLineNumber(),
                true,
                names,
                headerRow.getRawText(),
                fieldCount,
                "has " + MessageFormatter.formatCount(headerRow.getFieldCount(), "name") + ", but the rows have "
                        + MessageFormatter.formatCount(fieldCount, "field"));
    }

    private IntStream streamColumnIndexes(Row row) {
        return IntStream.range(0, Math.min(columnCount, row.getFieldCount()));
    }

    private static Stream<String> streamTrimmedCells(Row row) {
        return IntStream.range(0, row.getFieldCount()).mapToObj(row::getTrimmedCell);
    }

    private static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }

    private static boolean isYear(String text) {
        return text.matches("(18|19|20)\\d\\d");
    }
}
