package landfall.scan;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.TextForm;
import landfall.spec.ValueFormat;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import org.jspecify.annotations.Nullable;

/// Statistics of one column, collected in a single pass for every candidate type and format. Not thread-safe.
final class ColumnProfile {
    private static final int MAX_COUNTED_LENGTH = 4000;
    private static final int HISTOGRAM_BIN_COUNT = 16;

    final HeaderHeuristics heuristics;
    /// Counts empty fields and the standard null markers, which are null in a column of any type.
    final OccurrenceCounter nulls = new OccurrenceCounter();
    /// Counts quoted empty strings and whitespace-only cells: a value in a String column, and null in any other.
    final OccurrenceCounter blanks = new OccurrenceCounter();

    final Map<String, OccurrenceCounter> standardMarkers = new TreeMap<>();
    /// Counts of tokens such as `NA`, by token: null in a number or date column, and otherwise a value.
    final Map<String, OccurrenceCounter> missingValueTokens = new TreeMap<>();

    /// Counts of the standard null markers in quotes, by marker: a value in a String column, and null in any other.
    final Map<String, OccurrenceCounter> quotedMarkers = new TreeMap<>();

    final OccurrenceCounter uncalculatedFormulas = new OccurrenceCounter();
    final DigitCodeStatistics digitCodes = new DigitCodeStatistics();
    final OccurrenceCounter booleanFailures = new OccurrenceCounter();
    final OccurrenceCounter digitFailures = new OccurrenceCounter();
    final NumberStatistics pointStatistics = new NumberStatistics(DecimalMark.POINT);
    final NumberStatistics commaStatistics = new NumberStatistics(DecimalMark.COMMA);
    final DateStatistics[] dateStatistics =
            Stream.of(DateOrder.values()).map(DateStatistics::new).toArray(DateStatistics[]::new);

    final @Nullable DistinctValueCounter distinctValues;
    private long[] lengthCounts = new long[32];
    long rowCount;
    long valueCount;
    int maxLength;
    boolean hasBooleanWords;

    /// Whether the column has a workbook percentage or time.
    boolean hasDisplayFormats;

    /// @param maxDistinctValues the maximum number of distinct values to count exactly for [ColumnSummary], or 0 to
    ///     collect no summary data
    ColumnProfile(HeaderHeuristics heuristics, int maxDistinctValues) {
        this.heuristics = heuristics;
        distinctValues = maxDistinctValues == 0 ? null : new DistinctValueCounter(maxDistinctValues);
    }

    /// Records the length of the cell and trims `occurrence.text()` in place. Returns true if it is a value, or
    /// false if it was counted as a null marker, a missing-value token, a blank or an uncalculated formula.
    boolean classifyValue(ValueOccurrence occurrence) {
        CharSpan text = occurrence.text();
        hasDisplayFormats |= text.getKind().hasDisplayFormat();
        if (text.getKind() == CellKind.UNCALCULATED_FORMULA) {
            uncalculatedFormulas.add(occurrence);
            return false;
        }
        if (text.getKind() == CellKind.QUOTED_NULL_MARKER) {
            countLength(text.length(), occurrence.count());
            quotedMarkers
                    .computeIfAbsent(text.toString(), _ -> new OccurrenceCounter())
                    .add(occurrence);
            return false;
        }
        if (text.isStandardNullMarker()) {
            nulls.add(occurrence);
            standardMarkers
                    .computeIfAbsent(text.toString(), _ -> new OccurrenceCounter())
                    .add(occurrence);
            return false;
        }
        countLength(text.length(), occurrence.count());
        if (text.trim().isMissingValueToken()) {
            missingValueTokens
                    .computeIfAbsent(text.toString(), _ -> new OccurrenceCounter())
                    .add(occurrence);
            return false;
        }
        if (text.isEmpty()) {
            blanks.add(occurrence);
        }
        return !text.isEmpty();
    }

    private void countLength(int length, long count) {
        int bucketIndex = Math.min(length, MAX_COUNTED_LENGTH + 1);
        if (bucketIndex >= lengthCounts.length) {
            lengthCounts = Arrays.copyOf(lengthCounts, bucketIndex + 32);
        }
        lengthCounts[bucketIndex] += count;
        maxLength = Math.max(maxLength, length);
    }

    void addAll(ColumnProfile other) {
        nulls.addAll(other.nulls);
        blanks.addAll(other.blanks);
        addCounters(standardMarkers, other.standardMarkers);
        addCounters(missingValueTokens, other.missingValueTokens);
        addCounters(quotedMarkers, other.quotedMarkers);
        uncalculatedFormulas.addAll(other.uncalculatedFormulas);
        digitCodes.addAll(other.digitCodes);
        hasDisplayFormats |= other.hasDisplayFormats;
        booleanFailures.addAll(other.booleanFailures);
        digitFailures.addAll(other.digitFailures);
        pointStatistics.addAll(other.pointStatistics);
        commaStatistics.addAll(other.commaStatistics);
        for (int i = 0; i < dateStatistics.length; i++) {
            dateStatistics[i].addAll(other.dateStatistics[i]);
        }
        if (distinctValues != null && other.distinctValues != null) {
            distinctValues.addAll(other.distinctValues);
        }
        for (int length = 0; length < other.lengthCounts.length; length++) {
            if (other.lengthCounts[length] > 0) {
                countLength(length, other.lengthCounts[length]);
            }
        }
        maxLength = Math.max(maxLength, other.maxLength);
        rowCount += other.rowCount;
        valueCount += other.valueCount;
        hasBooleanWords |= other.hasBooleanWords;
    }

    private static void addCounters(
            Map<String, OccurrenceCounter> counters, Map<String, OccurrenceCounter> otherCounters) {
        otherCounters.forEach((text, counter) ->
                counters.computeIfAbsent(text, _ -> new OccurrenceCounter()).addAll(counter));
    }

    NumberStatistics getNumberStatistics(@Nullable DecimalMark mark) {
        return mark == DecimalMark.COMMA ? commaStatistics : pointStatistics;
    }

    DateStatistics getDateStatistics(@Nullable DateOrder order) {
        DateOrder effectiveOrder = requireNonNullElse(order, DateOrder.MDY);
        return Stream.of(dateStatistics)
                .filter(statistics -> statistics.order == effectiveOrder)
                .findFirst()
                .orElseThrow();
    }

    /// Returns the decimal marks with the fewest parse failures.
    List<DecimalMark> findBestMarks() {
        return findFormatsWithFewestFailures(
                DecimalMark.values(), mark -> getNumberStatistics(mark).failures.getCount());
    }

    /// Returns the date orders with the fewest parse failures. `YMD` is included only if it is the single best
    /// order or a date has dash separators.
    List<DateOrder> findBestOrders() {
        List<DateOrder> bestOrders = findFormatsWithFewestFailures(
                DateOrder.values(), order -> getDateStatistics(order).failures.getCount());
        return bestOrders.size() == 1
                        || getDateStatistics(DateOrder.YMD).countersByForm.containsKey(TextForm.SHORT_DASH_DATE)
                ? bestOrders
                : bestOrders.stream().filter(order -> order != DateOrder.YMD).toList();
    }

    private static <T> List<T> findFormatsWithFewestFailures(T[] formats, ToLongFunction<T> failureCount) {
        long minFailureCount = Stream.of(formats).mapToLong(failureCount).min().orElse(0);
        return Stream.of(formats)
                .filter(format -> failureCount.applyAsLong(format) == minFailureCount)
                .toList();
    }

    /// Counts the values that do not parse as the type of `column`, ignoring its width and precision.
    OccurrenceCounter countFailures(ColumnSpec column) {
        ValueFormat format = column.format();
        OccurrenceCounter failures = switch (column.type()) {
            case BOOLEAN -> booleanFailures;
            case INTEGER -> getNumberStatistics(format.decimalMark()).countIntegerFailures();
            case NUMERIC_STRING -> digitFailures;
            case MONEY, MEASURE -> getNumberStatistics(format.decimalMark()).countDecimalFailures(format.unit());
            case DATE -> getDateStatistics(format.dateOrder()).countDateFailures();
            case DATE_TIME ->
                getDateStatistics(format.dateOrder()).countDateTimeFailures(format.zoned(), column.scale());
            case STRING -> new OccurrenceCounter();
        };
        return column.type() == ColumnType.STRING
                ? failures
                : OccurrenceCounter.sum(Stream.concat(Stream.of(failures), streamMissingValueCounters(column, false)));
    }

    /// Counts the values with an exponent if the header names an identifier that a spreadsheet may have rounded.
    OccurrenceCounter countRoundedIdentifiers() {
        NumberStatistics statistics = getNumberStatistics(findBestMarks().getFirst());
        boolean isIdentifier = heuristics.isNamedIdentifier() || heuristics.isCode() || heuristics.isRecordName();
        return isIdentifier && statistics.hasRoundedLongNumbers() ? statistics.exponents : new OccurrenceCounter();
    }

    /// Counts the cells that would be loaded as null in `column`.
    OccurrenceCounter countNulls(ColumnSpec column) {
        Stream<OccurrenceCounter> emptyCounters =
                column.type() == ColumnType.STRING && !column.key() ? Stream.of(nulls) : Stream.of(nulls, blanks);
        OccurrenceCounter nullCells =
                OccurrenceCounter.sum(Stream.concat(emptyCounters, streamMissingValueCounters(column, true)));
        if (column.type() != ColumnType.STRING) {
            quotedMarkers.values().forEach(nullCells::addAll);
        }
        return nullCells;
    }

    private Stream<OccurrenceCounter> streamMissingValueCounters(ColumnSpec column, boolean isNullMarker) {
        return missingValueTokens.entrySet().stream()
                .filter(entry -> column.nullMarkers().contains(entry.getKey()) == isNullMarker)
                .map(Map.Entry::getValue);
    }

    /// Returns the number of values longer than `width`. Exact up to `MAX_COUNTED_LENGTH`; for a larger `width` the
    /// result may include any value longer than `MAX_COUNTED_LENGTH`.
    long countLongerThan(int width) {
        return maxLength <= width
                ? 0
                : Arrays.stream(lengthCounts)
                        .skip(Math.min(width, MAX_COUNTED_LENGTH) + 1L)
                        .sum();
    }

    ColumnSummary buildSummary(ColumnSpec column) {
        ValueDistribution distribution = column.type().isNumber()
                ? getNumberStatistics(column.format().decimalMark()).distribution
                : column.type().isTemporal()
                        ? getDateStatistics(column.format().dateOrder()).distribution
                        : new ValueDistribution();
        DistinctValueCounter distinctCounter = requireNonNullElse(distinctValues, new DistinctValueCounter(0));
        long nullCount = countNulls(column).getCount();
        return new ColumnSummary(
                rowCount,
                nullCount,
                Math.min(distinctCounter.getCount(), rowCount - nulls.getCount()),
                distinctCounter.isExact(),
                maxLength,
                distribution.getMinText(),
                distribution.getMaxText(),
                distribution.buildHistogram(HISTOGRAM_BIN_COUNT),
                distinctCounter.listMostFrequent(6));
    }

    /// Returns the standard null markers and missing-value tokens that occur in the column. Quoted markers are
    /// included unless `type` is String.
    Stream<String> streamNullMarkers(ColumnType type) {
        return Stream.of(
                        standardMarkers,
                        missingValueTokens,
                        type == ColumnType.STRING ? Map.<String, OccurrenceCounter>of() : quotedMarkers)
                .flatMap(counters -> counters.keySet().stream())
                .distinct();
    }
}
