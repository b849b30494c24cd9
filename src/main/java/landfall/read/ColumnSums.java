package landfall.read;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.spec.DecimalMark;
import landfall.value.CellPattern;
import landfall.value.CharSpan;
import landfall.value.NumberParser;
import org.jspecify.annotations.Nullable;

/// Accumulates the row count and column sums of a file, against which a totals row is verified.
final class ColumnSums {
    private static final Pattern COMPACT_DATE = Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])[0-3]\\d(\\d{4}|\\d{6})?");

    private static final int MAX_EXACT_SCALE = 6;
    private static final int SIGNIFICANT_DIGITS = 13;

    private final NumberParser numberParser = new NumberParser();
    /// The sums under each decimal mark, because the file's decimal mark is not known yet.
    private final Map<DecimalMark, BigDecimal[]> sums = new EnumMap<>(DecimalMark.class);

    private final DoubleSummaryStatistics[] ranges;
    private final int[] summedColumns;
    private final long[] addendCounts;
    private long rowCount;

    /// Sums the columns in which `totalsRow` has a number, or every column if its field count differs from
    /// `columnCount`.
    ColumnSums(Row totalsRow, int columnCount) {
        this(
                IntStream.range(0, columnCount)
                        .filter(i -> totalsRow.getFieldCount() != columnCount
                                || CellPattern.of(totalsRow.getCell(i)) == CellPattern.NUMBER)
                        .toArray(),
                columnCount);
    }

    /// Sums every column.
    ColumnSums(int columnCount) {
        this(IntStream.range(0, columnCount).toArray(), columnCount);
    }

    private ColumnSums(int[] summedColumns, int columnCount) {
        this.summedColumns = summedColumns;
        addendCounts = new long[columnCount];
        ranges = Stream.generate(DoubleSummaryStatistics::new)
                .limit(columnCount)
                .toArray(DoubleSummaryStatistics[]::new);
        for (DecimalMark decimalMark : DecimalMark.values()) {
            sums.put(
                    decimalMark,
                    Collections.nCopies(columnCount, BigDecimal.ZERO).toArray(BigDecimal[]::new));
        }
    }

    void add(Row row) {
        rowCount++;
        for (int columnIndex : summedColumns) {
            CharSpan text = row.getTrimmedSpan(columnIndex);
            BigDecimal pointValue = parseValue(text, DecimalMark.POINT);
            BigDecimal commaValue = pointValue != null && !numberParser.dependsOnDecimalMark()
                    ? pointValue
                    : parseValue(text, DecimalMark.COMMA);
            addValue(DecimalMark.POINT, columnIndex, pointValue);
            addValue(DecimalMark.COMMA, columnIndex, commaValue);
            BigDecimal value = pointValue == null ? commaValue : pointValue;
            if (value != null) {
                ranges[columnIndex].accept(value.doubleValue());
            }
            addendCounts[columnIndex] += text.isEmpty() || text.contentEquals("0") ? 0 : 1;
        }
    }

    private @Nullable BigDecimal parseValue(CharSpan text, DecimalMark decimalMark) {
        return numberParser.parse(text, decimalMark) ? numberParser.getValue() : null;
    }

    private void addValue(DecimalMark decimalMark, int columnIndex, @Nullable BigDecimal value) {
        if (value != null) {
            BigDecimal[] columnSums = requireNonNull(sums.get(decimalMark));
            columnSums[columnIndex] = columnSums[columnIndex].add(value);
        }
    }

    ColumnSums copy() {
        return minus(new ColumnSums(addendCounts.length));
    }

    /// Returns the sums of the rows that were added after `checkpoint` was copied. The ranges remain those of all
    /// rows.
    ColumnSums minus(ColumnSums checkpoint) {
        ColumnSums difference = new ColumnSums(summedColumns, addendCounts.length);
        difference.rowCount = rowCount - checkpoint.rowCount;
        for (int i : summedColumns) {
            difference.addendCounts[i] = addendCounts[i] - checkpoint.addendCounts[i];
            difference.ranges[i].combine(ranges[i]);
            sums.forEach((decimalMark, columnSums) -> difference.addValue(
                    decimalMark, i, columnSums[i].subtract(requireNonNull(checkpoint.sums.get(decimalMark))[i])));
        }
        return difference;
    }

    void addMalformedRows(long malformedCount) {
        rowCount += malformedCount;
    }

    long getRowCount() {
        return rowCount;
    }

    boolean matchesRowCount(String text) {
        return text.replaceAll("^0+(?=.)|,", "").equals(Long.toString(rowCount));
    }

    /// Returns whether `totalsRow` matches the sums. If it is `labelled`, one matching non-zero sum suffices,
    /// provided that each other number could be an average or the row count. Otherwise every number must be the sum
    /// of at least two values.
    boolean matchesTotalsRow(Row totalsRow, boolean labelled) {
        return labelled
                ? (streamNumericFieldIndexes(totalsRow)
                                        .anyMatch(i -> matchesSum(totalsRow, i) && !isZero(totalsRow.getTrimmedCell(i)))
                                && findFirstMismatch(totalsRow, true).isEmpty())
                        || (streamNumericFieldIndexes(totalsRow).allMatch(i -> matchesSum(totalsRow, i))
                                && streamNumericFieldIndexes(totalsRow).count() > 0)
                : streamNumericFieldIndexes(totalsRow).allMatch(i -> matchesSum(totalsRow, i) && addendCounts[i] > 1);
    }

    /// Describes the stated and the computed value for the first number in `totalsRow` that is not the sum of its
    /// column, nor the row count if `allowRowCount` is set. A possible average is accepted if another number
    /// matches its sum. Returns empty if there is no mismatch.
    Optional<String> findFirstMismatch(Row totalsRow, boolean allowRowCount) {
        return findFirstMismatch(totalsRow, allowRowCount, "the file");
    }

    /// Returns a clause that says why `totalsRow` is not verified, even if all its numbers match.
    ///
    /// @param scope the rows that were summed, such as `its group`
    String explainMismatch(Row totalsRow, String scope) {
        return findFirstMismatch(totalsRow, false, scope)
                .orElse("it may equal the sum of " + scope + " by coincidence");
    }

    private Optional<String> findFirstMismatch(Row totalsRow, boolean allowRowCount, String scope) {
        boolean hasMatchingSum = streamNumericFieldIndexes(totalsRow)
                .anyMatch(i -> matchesSum(totalsRow, i) && !isZero(totalsRow.getTrimmedCell(i)));
        return streamNumericFieldIndexes(totalsRow)
                .filter(i ->
                        !matchesSum(totalsRow, i) && !(allowRowCount && matchesRowCount(totalsRow.getTrimmedCell(i))))
                .filter(i -> !(hasMatchingSum && couldBeAverage(totalsRow, i)))
                // Ignore a date in a trailer record, which often contains the date of the file.
                .filter(i -> totalsRow.getFieldCount() == addendCounts.length
                        || !COMPACT_DATE.matcher(totalsRow.getTrimmedCell(i)).matches())
                .mapToObj(i -> {
                    String statedText = totalsRow.getTrimmedCell(i);
                    DecimalMark decimalMark =
                            numberParser.parse(statedText, DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
                    String rowCountText = scope + " has " + MessageFormatter.formatCount(rowCount, "row");
                    return "states " + statedText + ", and "
                            + (totalsRow.getFieldCount() != addendCounts.length
                                    ? rowCountText
                                            + (statedText.matches("\\d+")
                                                    ? ""
                                                    : describeNearestSum(statedText, decimalMark))
                                    : rowCountText + " that add up to "
                                            + MessageFormatter.groupDigits(
                                                    requireNonNull(sums.get(decimalMark))[i].toPlainString()));
                })
                .findFirst();
    }

    /// Describes the column sum nearest to `statedText`, because a trailer record does not identify the column that
    /// it sums. Returns the empty string if no column is summed.
    private String describeNearestSum(String statedText, DecimalMark decimalMark) {
        BigDecimal statedValue =
                numberParser.parse(statedText, decimalMark) ? numberParser.getValue() : BigDecimal.ZERO;
        return IntStream.of(summedColumns)
                .mapToObj(i -> requireNonNull(sums.get(decimalMark))[i])
                .min(Comparator.comparing(sum -> sum.subtract(statedValue).abs()))
                .map(sum -> " whose nearest sum is " + MessageFormatter.groupDigits(sum.toPlainString()))
                .orElse("");
    }

    /// Returns whether the value at `fieldIndex` is between the minimum and maximum of its column, as any kind of
    /// average is.
    private boolean couldBeAverage(Row totalsRow, int fieldIndex) {
        if (totalsRow.getFieldCount() != addendCounts.length
                || !parseWithEitherDecimalMark(totalsRow.getTrimmedCell(fieldIndex))) {
            return false;
        }
        double statedValue = numberParser.getValue().doubleValue();
        return statedValue >= ranges[fieldIndex].getMin() && statedValue <= ranges[fieldIndex].getMax();
    }

    private boolean parseWithEitherDecimalMark(String text) {
        return numberParser.parse(text, DecimalMark.POINT) || numberParser.parse(text, DecimalMark.COMMA);
    }

    private static IntStream streamNumericFieldIndexes(Row totalsRow) {
        return IntStream.range(0, totalsRow.getFieldCount())
                .filter(i -> CellPattern.of(totalsRow.getCell(i)) == CellPattern.NUMBER);
    }

    private static boolean isZero(String text) {
        return text.chars().noneMatch(c -> c >= '1' && c <= '9');
    }

    /// Returns whether every number in `row` is a single digit, which can easily equal a sum by coincidence.
    static boolean hasOnlySingleDigits(Row row) {
        return streamNumericFieldIndexes(row)
                .allMatch(i -> row.getTrimmedCell(i).length() == 1);
    }

    /// Returns whether a number in `totalsRow` differs from the sum of two or more values by at most 1%, and by no
    /// more than the rounding of those values can explain.
    boolean isNearSum(Row totalsRow) {
        return streamNumericFieldIndexes(totalsRow)
                .anyMatch(i -> addendCounts[i] > 1
                        && testSum(totalsRow, i, i, (stated, sum) -> {
                            BigDecimal error = stated.subtract(sum).abs();
                            BigDecimal lastPlace = BigDecimal.ONE.movePointLeft(Math.max(stated.scale(), sum.scale()));
                            return stated.signum() != 0
                                    && (stated.precision() > 2
                                            || streamNumericFieldIndexes(totalsRow)
                                                            .count()
                                                    == 1)
                                    && error.compareTo(stated.abs().movePointLeft(2)) <= 0
                                    && error.compareTo(
                                                    lastPlace.multiply(BigDecimal.valueOf((addendCounts[i] + 1) / 2)))
                                            <= 0;
                        }));
    }

    /// Returns whether every number in `totalsRow` exceeds the sum of two or more values, as it would if rows were
    /// missing.
    boolean isAboveSums(Row totalsRow) {
        return streamNumericFieldIndexes(totalsRow)
                .allMatch(i -> addendCounts[i] > 1
                        && testSum(totalsRow, i, i, (stated, sum) -> sum.signum() > 0 && stated.compareTo(sum) > 0));
    }

    private boolean matchesSum(Row totalsRow, int fieldIndex) {
        int[] candidateColumns =
                totalsRow.getFieldCount() == addendCounts.length ? new int[] {fieldIndex} : summedColumns;
        return IntStream.of(candidateColumns)
                .anyMatch(i -> addendCounts[i] > 0 && testSum(totalsRow, fieldIndex, i, ColumnSums::equalsSum));
    }

    /// Returns whether `stated` is `sum` rounded to its scale. A spreadsheet sums binary fractions and keeps 15
    /// digits, so the last digits of a long fraction may differ.
    private static boolean equalsSum(BigDecimal stated, BigDecimal sum) {
        return sum.setScale(stated.scale(), RoundingMode.HALF_UP).compareTo(stated) == 0
                || (Math.max(stated.scale(), sum.scale()) > MAX_EXACT_SCALE
                        && stated.subtract(sum).abs().compareTo(stated.abs().movePointLeft(SIGNIFICANT_DIGITS)) <= 0);
    }

    /// Returns whether `condition` holds for the number at `fieldIndex` and the sum at `columnIndex`, under either
    /// decimal mark.
    private boolean testSum(
            Row totalsRow, int fieldIndex, int columnIndex, BiPredicate<BigDecimal, BigDecimal> condition) {
        return sums.entrySet().stream()
                .anyMatch(entry -> numberParser.parse(totalsRow.getTrimmedCell(fieldIndex), entry.getKey())
                        && condition.test(numberParser.getValue(), entry.getValue()[columnIndex]));
    }
}
