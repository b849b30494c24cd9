package landfall.read.text;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.IntStream;
import landfall.read.InputLimits;
import landfall.read.LayoutDetector;
import landfall.read.Row;
import landfall.spec.FileFormat;
import landfall.value.CellPattern;

/// Scores how well a candidate format splits a sample into a table. The score is the product of the separator's
/// likelihood, the consistency of the field counts, and the mean cell score.
final class SeparatorScore {
    private static final int MAX_SAMPLE_ROWS = 150;
    private static final int MAX_SAMPLE_CELLS = 1500;

    private static final double MULTI_CHAR_SEPARATOR_PRIOR = 1.05;
    private static final double RARE_SEPARATOR_PRIOR = 0.7;
    private static final double FIXED_WIDTH_PRIOR = 0.72;
    private static final double SINGLE_COLUMN_PRIOR = 0.45;
    /// The likelihood of a separator that splits consistently but is probably punctuation, as in `Smith, John`.
    private static final double PUNCTUATION_LIKELIHOOD = 0.15;

    /// The factor for a format that would load a quoted or malformed value as literal text.
    private static final double IGNORED_QUOTING_FACTOR = 0.7;

    /// The score of a cell that still appears to contain a separator or enclosing quotes.
    private static final double UNSPLIT_CELL_SCORE = 0.4;

    private final FileFormat format;
    private final List<Row> rows;
    private final int columnCount;

    private SeparatorScore(String sample, FileFormat format) {
        this.format = format;
        rows = Tokenizer.of(format, 0, false).tokenize(sample.toCharArray(), true, MAX_SAMPLE_ROWS).rows().stream()
                .filter(row -> !row.isBlank())
                .toList();
        columnCount = LayoutDetector.findModalFieldCount(rows);
    }

    static double computeScore(String sample, FileFormat format) {
        SeparatorScore score = new SeparatorScore(sample, format);
        return score.rows.isEmpty()
                ? 0
                : score.computeSeparatorLikelihood()
                        * score.computeRowConsistency()
                        * score.computeMeanCellScore()
                        * (score.rows.stream().anyMatch(score::hasIgnoredQuoting) ? IGNORED_QUOTING_FACTOR : 1);
    }

    /// Returns the score of a perfect split with `format`. A candidate whose upper bound does not exceed the best
    /// score need not be evaluated.
    static double getUpperBound(FileFormat format) {
        String separator = format.columnSeparator();
        if (format.isFixedWidth() || separator.isEmpty()) {
            return format.isFixedWidth() ? FIXED_WIDTH_PRIOR : SINGLE_COLUMN_PRIOR;
        }
        return SeparatorDetector.COMMON_SEPARATORS.contains(separator)
                ? 1
                : separator.length() > 1 ? MULTI_CHAR_SEPARATOR_PRIOR : RARE_SEPARATOR_PRIOR;
    }

    static boolean isSingleColumn(String sample, FileFormat format) {
        return new SeparatorScore(sample, format).columnCount == 1;
    }

    private double computeSeparatorLikelihood() {
        String separator = format.columnSeparator();
        double upperBound = getUpperBound(format);
        if (format.isFixedWidth() || separator.isEmpty()) {
            return upperBound;
        }
        if (rows.stream().allMatch(row -> InputLimits.TOO_MANY_FIELDS.equals(row.getParseError()))) {
            return SeparatorDetector.COMMON_SEPARATORS.contains(separator) ? upperBound : 0;
        }
        if (columnCount == 1) {
            return PUNCTUATION_LIKELIHOOD;
        }
        List<Row> regularRows =
                rows.stream().filter(row -> row.getFieldCount() == columnCount).toList();
        // A single-field first line is a title if a header follows it, and otherwise the header of a single-column
        // file.
        boolean hasHeader = rows.getFirst().getFieldCount() > 1
                || (regularRows.size() > 1 && labelsTypedCell(regularRows.getFirst(), regularRows.get(1)));
        boolean linesAreTypedValues = regularRows.stream()
                .skip(regularRows.size() > 1 ? 1 : 0)
                .allMatch(row -> CellPattern.of(row.getRawText()).isTyped());
        if (SeparatorDetector.COMMON_SEPARATORS.contains(separator)) {
            boolean isProse = regularRows.stream()
                    .allMatch(row ->
                            !row.getRawText().replace(separator + " ", "").contains(separator));
            return !hasHeader && (isProse || linesAreTypedValues || regularRows.size() * 2 < rows.size())
                    ? PUNCTUATION_LIKELIHOOD
                    : upperBound;
        }
        // Text between two quoted header names can only be a separator.
        if (rows.getFirst().getFieldCount() > 1
                && rows.getFirst().getRawText().contains(format.quote() + separator + format.quote())) {
            return upperBound;
        }
        boolean hasTypedCell = regularRows.getLast().getCells().stream()
                .anyMatch(cell -> CellPattern.of(cell).isTyped());
        boolean splitsValues = (separator.equals(" ") || separator.equals(":"))
                && (linesAreTypedValues
                        || !(hasTypedCell || regularRows.getFirst().getRawText().contains("\"")));
        return !hasHeader || splitsValues || computeRowConsistency() < 0.85 ? PUNCTUATION_LIKELIHOOD : upperBound;
    }

    private static boolean labelsTypedCell(Row headerRow, Row dataRow) {
        return IntStream.range(0, headerRow.getFieldCount())
                .anyMatch(i -> CellPattern.of(headerRow.getCell(i)) == CellPattern.TEXT
                        && CellPattern.of(dataRow.getCell(i)).isTyped());
    }

    /// Returns the fraction of rows that have `columnCount` fields. Title lines and rows with another field count
    /// above 1 get partial weight.
    private double computeRowConsistency() {
        double sum = 0;
        boolean inTable = false;
        for (Row row : rows) {
            if (row.getParseError() != null || hasIgnoredQuoting(row)) {
                sum += InputLimits.TOO_MANY_FIELDS.equals(row.getParseError())
                        ? 1
                        : row.getParseError() == null ? 0 : 0.2;
            } else if (row.getFieldCount() == columnCount) {
                inTable = true;
                sum += 1;
            } else {
                sum += row.getFieldCount() > 1
                        ? 0.6
                        : inTable || scoreCell(row.getTrimmedCell(0)) == UNSPLIT_CELL_SCORE ? 0 : 0.5;
            }
        }
        return sum / rows.size();
    }

    /// Returns whether `format` does not treat `"` as a quote although a cell of `row` is enclosed in it or starts
    /// with an unclosed one.
    private boolean hasIgnoredQuoting(Row row) {
        if (format.textQualified() && format.quote() == '"') {
            return false;
        }
        return IntStream.range(0, row.getFieldCount())
                .mapToObj(row::getTrimmedCell)
                .anyMatch(cell -> cell.startsWith("\"")
                        && (cell.endsWith("\"")
                                || cell.chars().filter(c -> c == '"').count() % 2 == 1));
    }

    private double computeMeanCellScore() {
        return rows.stream()
                .flatMap(row -> row.getCells().stream().map(cell -> requireNonNullElse(cell, "")))
                .limit(MAX_SAMPLE_CELLS)
                .mapToDouble(SeparatorScore::scoreCell)
                .average()
                .orElse(1);
    }

    /// Returns 1 for a typed value, 0.9 for an empty cell or ordinary text, and `UNSPLIT_CELL_SCORE` for text that
    /// appears to contain a separator or enclosing quotes.
    private static double scoreCell(String cell) {
        CellPattern pattern = CellPattern.of(cell);
        if (pattern != CellPattern.TEXT) {
            return pattern == CellPattern.EMPTY ? 0.9 : 1;
        }
        int lastIndex = cell.length() - 1;
        if (lastIndex > 0 && cell.charAt(0) == cell.charAt(lastIndex) && "'\"|~^".indexOf(cell.charAt(0)) >= 0) {
            return UNSPLIT_CELL_SCORE;
        }
        for (int i = 0; i <= lastIndex; i++) {
            char c = cell.charAt(i);
            if (c == '\t' || ((c == ',' || c == ';' || c == '|') && (i == lastIndex || cell.charAt(i + 1) != ' '))) {
                return UNSPLIT_CELL_SCORE;
            }
        }
        return 0.9;
    }
}
