package landfall.scan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import landfall.read.Row;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import landfall.value.DateParser;
import landfall.value.NumberParser;
import org.jspecify.annotations.Nullable;

/// Adds one column's cells to its [ColumnProfile]. Formats that have exceeded the failure threshold when the instance
/// is created are not tried, which lets [CellEquivalenceClasses] group more cells. Not thread-safe.
final class ProfileAccumulator {
    private final ColumnProfile profile;
    private final @Nullable DistinctValueCounter distinctValues;
    private final boolean collectSummary;
    private final NumberParser numberParser = new NumberParser();
    private final DateParser dateParser;
    private final boolean tryBooleans;
    private final boolean tryDigits;
    private final boolean tryDecimalPoint;
    private final boolean tryDecimalComma;
    private final List<DateStatistics> activeDateStatistics = new ArrayList<>();
    private final CellEquivalenceClasses equivalenceClasses;

    // Most values parse identically under every decimal mark or date order, so they are counted once and added to the
    // statistics of each format in `finish`.
    private final NumberStatistics markIndependent = new NumberStatistics(DecimalMark.POINT);
    private final DateStatistics orderIndependent = new DateStatistics(DateOrder.MDY);
    private long valueCount;
    private long nullCount;

    ProfileAccumulator(ColumnProfile profile) {
        this.profile = profile;
        distinctValues = profile.distinctValues;
        collectSummary = distinctValues != null;
        dateParser = new DateParser(profile.heuristics.getFirstYear());
        tryBooleans = !profile.booleanFailures.exceedsFailureThreshold(
                profile.valueCount - profile.booleanFailures.getCount());
        tryDigits =
                !profile.digitFailures.exceedsFailureThreshold(profile.valueCount - profile.digitFailures.getCount());
        tryDecimalPoint = profile.pointStatistics.isViable();
        tryDecimalComma = profile.commaStatistics.isViable();
        for (DateStatistics statistics : profile.dateStatistics) {
            if (statistics.isViable()) {
                activeDateStatistics.add(statistics);
            }
        }
        equivalenceClasses = new CellEquivalenceClasses(
                !activeDateStatistics.isEmpty()
                        ? CellEquivalenceClasses.GroupingKey.DATES
                        : tryBooleans || tryDigits || tryDecimalPoint || tryDecimalComma
                                ? CellEquivalenceClasses.GroupingKey.PATTERN
                                : CellEquivalenceClasses.GroupingKey.LENGTH,
                collectSummary);
    }

    /// Counts the cell at `fieldIndex` without parsing it, if it is equivalent to an earlier cell. Returns false if
    /// the caller must call `parseCell`.
    boolean tryCount(Row row, int fieldIndex) {
        int from = row.getCellStart(fieldIndex);
        if (from == Row.NULL_OFFSET) {
            return nullCount++ > 0;
        }
        return (!collectSummary || tryCountForSummary(row, from, row.getCellEnd(fieldIndex)))
                && row.getCellKind(fieldIndex) == CellKind.TEXT
                && equivalenceClasses.tryCount(row.getChars(), from, row.getCellEnd(fieldIndex));
    }

    /// Adds the cell to `distinctValues`. Returns false if the cell must be parsed for the histogram sample.
    private boolean tryCountForSummary(Row row, int from, int to) {
        CharSpan cell = new CharSpan(row.getChars(), from, to);
        if (!cell.isStandardNullMarker()) {
            requireNonNull(distinctValues).add(cell);
        }
        return !ValueDistribution.isSampleCandidate(row.getLineNumber(), profile.valueCount);
    }

    void parseCell(Row row, int fieldIndex) {
        CharSpan cell = row.getCellSpan(fieldIndex);
        if (cell == null) {
            profile.nulls.add(new ValueOccurrence(CharSpan.of(""), row.getLineNumber(), 0));
        } else {
            parseValue(new ValueOccurrence(cell, row.getLineNumber(), 1));
        }
    }

    private void parseValue(ValueOccurrence occurrence) {
        if (!profile.classifyValue(occurrence)) {
            return;
        }
        valueCount += occurrence.count();
        CharSpan text = occurrence.text();
        if (tryBooleans && text.parseBoolean() == CharSpan.NOT_BOOLEAN) {
            profile.booleanFailures.add(occurrence);
        } else if (tryBooleans) {
            profile.hasBooleanWords |= text.length() > 1;
        }
        if (tryDigits && !text.isDigits()) {
            profile.digitFailures.add(occurrence);
        } else if (tryDigits) {
            profile.digitCodes.add(occurrence);
        }
        if (tryDecimalPoint || tryDecimalComma) {
            parseNumber(occurrence);
        }
        for (DateStatistics statistics : activeDateStatistics) {
            boolean parsed = dateParser.parse(text, statistics.order);
            (dateParser.requiresDateOrder() ? statistics : orderIndependent)
                    .add(dateParser, parsed, occurrence, collectSummary);
            if (!dateParser.requiresDateOrder()) {
                break;
            }
        }
    }

    private void parseNumber(ValueOccurrence occurrence) {
        NumberStatistics statistics = tryDecimalPoint ? profile.pointStatistics : profile.commaStatistics;
        boolean parsed = numberParser.parse(occurrence.text(), statistics.mark);
        boolean isMarkIndependent = parsed && !numberParser.dependsOnDecimalMark();
        (isMarkIndependent ? markIndependent : statistics).add(numberParser, parsed, occurrence, collectSummary);
        if (!isMarkIndependent && tryDecimalPoint && tryDecimalComma) {
            profile.commaStatistics.add(
                    numberParser, numberParser.parse(occurrence.text(), DecimalMark.COMMA), occurrence, collectSummary);
        }
    }

    /// Completes and returns the profile. Values that were not tried in a format count as its failures, so that a
    /// discarded format cannot rank above one that was tried on every value.
    ColumnProfile finish(long rowCount) {
        equivalenceClasses.drain(this::parseValue);
        profile.rowCount += rowCount;
        profile.valueCount += valueCount;
        profile.nulls.addCount(nullCount);
        profile.booleanFailures.addCount(tryBooleans ? 0 : valueCount);
        profile.digitFailures.addCount(tryDigits ? 0 : valueCount);
        profile.pointStatistics.failures.addCount(tryDecimalPoint ? 0 : valueCount - markIndependent.getTotalCount());
        profile.commaStatistics.failures.addCount(tryDecimalComma ? 0 : valueCount - markIndependent.getTotalCount());
        profile.pointStatistics.addAll(markIndependent);
        profile.commaStatistics.addAll(markIndependent);
        for (DateStatistics statistics : profile.dateStatistics) {
            statistics.failures.addCount(
                    activeDateStatistics.contains(statistics) ? 0 : valueCount - orderIndependent.getTotalCount());
            statistics.addAll(orderIndependent);
        }
        return profile;
    }
}
