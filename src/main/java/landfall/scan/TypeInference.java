package landfall.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.ValueFormat;

/// Infers the first candidate type that holds all of a column's values without loss, and records the reason.
final class TypeInference {

    /// Integer digits added to the precision, so that larger values in later files need no schema change.
    private static final int EXTRA_INTEGER_DIGITS = 3;

    private final ColumnProfile profile;
    private final ValueFormatResolver.Resolution<DecimalMark> markResolution;
    private final ValueFormatResolver.Resolution<DateOrder> orderResolution;
    private final NumberStatistics numberStatistics;
    private final DateStatistics dateStatistics;
    private final ValueFormatResolver formatResolver;

    TypeInference(ColumnProfile profile, ValueFormatResolver formatResolver) {
        this.profile = profile;
        this.formatResolver = formatResolver;
        markResolution = formatResolver.resolveDecimalMark(profile);
        orderResolution = formatResolver.resolveDateOrder(profile);
        numberStatistics = profile.getNumberStatistics(markResolution.value());
        dateStatistics = profile.getDateStatistics(orderResolution.value());
    }

    static boolean isNearMiss(OccurrenceCounter failures, long valueCount) {
        long failureCount = failures.getCount();
        return failureCount > 0
                && failureCount <= OccurrenceCounter.FAILURE_THRESHOLD
                && failureCount * 4 <= valueCount
                && failureCount <= Math.max(3, valueCount / 20);
    }

    /// Infers a column that has no stored rows, and therefore reads workbook cells as they are displayed.
    ColumnSpec inferNewColumn(String header) {
        return inferColumn(ColumnSpec.of(header, ColumnType.STRING)
                .with(draft -> draft.format = draft.format.withCellsAsDisplayed(true)));
    }

    ColumnSpec inferColumn(ColumnSpec untypedColumn) {
        for (ColumnType type : listCandidateTypes()) {
            ColumnSpec column = applyType(untypedColumn, type);
            if (fitsWithBestFormat(column)) {
                return column.with(draft -> draft.reason = explainType(column));
            }
        }
        return applyType(untypedColumn, ColumnType.STRING)
                .with(draft -> draft.reason = explainStringType(untypedColumn));
    }

    /// Returns whether all values parse as `column` under the decimal mark and date order that fit them best. A
    /// user's answer that contradicts the values therefore produces invalid rows, not a String column.
    private boolean fitsWithBestFormat(ColumnSpec column) {
        ValueFormat format = column.format();
        DecimalMark bestMark = profile.findBestMarks().contains(markResolution.value())
                ? markResolution.value()
                : profile.findBestMarks().getFirst();
        DateOrder bestOrder = profile.findBestOrders().contains(orderResolution.value())
                ? orderResolution.value()
                : profile.findBestOrders().getFirst();
        // An Integer column accepts 12.0, but a column that is written with fractions is not inferred as one.
        if (column.type() == ColumnType.INTEGER
                && profile.getNumberStatistics(bestMark).nonIntegers.hasOccurrences()) {
            return false;
        }
        return !profile.countFailures(column.with(draft -> draft.format =
                        format.withNumbers(bestMark, format.unit()).withDateOrder(bestOrder)))
                .hasOccurrences();
    }

    /// Returns the types that the header and the value statistics allow, in the order in which they are tried.
    /// Empty if the column has no values.
    private List<ColumnType> listCandidateTypes() {
        HeaderHeuristics heuristics = profile.heuristics;
        List<ColumnType> types = new ArrayList<>();
        if (profile.valueCount == 0) {
            return types;
        }
        if (profile.hasBooleanWords || !(heuristics.isNumeric() || heuristics.isCode())) {
            types.add(ColumnType.BOOLEAN);
        }
        ColumnType temporalType = dateStatistics.hasTime ? ColumnType.DATE_TIME : ColumnType.DATE;
        if (heuristics.isDate()
                && dateStatistics.hasOnlyCompactDates()
                && !dateStatistics.failures.exceedsFailureThreshold(0)) {
            types.add(temporalType);
        }
        if (!heuristics.isCode()) {
            types.add(ColumnType.INTEGER);
        }
        types.add(ColumnType.NUMERIC_STRING);
        if (heuristics.isCode()) {
            return types;
        }
        if (!numberStatistics.resemblesPhoneNumbers()
                && !hasOutlineNumbers()
                && numberStatistics.maxIntegerDigits + numberStatistics.maxScale <= ColumnSpec.MAX_PRECISION) {
            types.add(isMoney() ? ColumnType.MONEY : ColumnType.MEASURE);
        }
        types.add(temporalType);
        return types;
    }

    /// Returns whether the values are section or version numbers, in which a trailing zero is significant.
    private boolean hasOutlineNumbers() {
        return numberStatistics.findMostFrequentUnit().isEmpty()
                && (profile.heuristics.isOutlineNumber()
                        || (profile.heuristics.mayBeOutlineNumber() && numberStatistics.resemblesOutlineNumbers()));
    }

    private boolean isMoney() {
        String unit = numberStatistics.findMostFrequentUnit();
        return !unit.equals("%")
                && (!unit.isEmpty()
                        || numberStatistics.hasAccountingFormat
                        || (numberStatistics.maxScale == 2 && !numberStatistics.exponents.hasOccurrences()));
    }

    /// Returns `column` with `type`, sized and formatted for the file's values.
    ColumnSpec applyType(ColumnSpec column, ColumnType type) {
        ColumnSpec typedColumn = column.with(draft -> {
            draft.takeTypeOf(ColumnSpec.of("", type));
            draft.width = ColumnSpec.widthFor(profile.maxLength);
            ValueFormat format = inferFormat(type);
            draft.format = format.withCellsAsDisplayed(!column.format().readsStoredValues())
                    .withProvenForms(
                            format.decimalMark() == null && format.dateOrder() == null
                                    ? null
                                    : formatResolver.listForms(profile, format))
                    .withZeroPadding(profile.digitCodes.inferZeroPadding(type, profile));
            draft.nullMarkers = inferNullMarkers(type, ColumnSpec.STANDARD_NULL_MARKERS);
            if (type.isDecimal()) {
                draft.scale = Math.min(
                        Math.max(numberStatistics.maxScale, type == ColumnType.MONEY ? 2 : 0),
                        ColumnSpec.MAX_PRECISION - numberStatistics.maxIntegerDigits);
                draft.precision = computePrecision(numberStatistics.maxIntegerDigits, draft.scale);
            } else if (type == ColumnType.DATE_TIME) {
                draft.scale = dateStatistics.getFractionDigits();
            }
        });
        return typedColumn.with(draft -> draft.nullable =
                profile.valueCount == 0 || profile.countNulls(typedColumn).hasOccurrences());
    }

    static int computePrecision(int integerDigits, int scale) {
        int digitCount = integerDigits + EXTRA_INTEGER_DIGITS + scale;
        return digitCount <= ColumnSpec.NARROW_PRECISION
                ? ColumnSpec.NARROW_PRECISION
                : digitCount <= 28 ? 28 : ColumnSpec.MAX_PRECISION;
    }

    private ValueFormat inferFormat(ColumnType type) {
        ValueFormat format = ValueFormat.PLAIN;
        if (type.isNumber()) {
            boolean affectsValues = Stream.of(DecimalMark.values())
                    .anyMatch(candidate ->
                            profile.getNumberStatistics(candidate).markDependent.hasOccurrences());
            return format.withNumbers(
                    affectsValues || numberStatistics.hasTypedNumbers ? markResolution.value() : null,
                    type.isDecimal() ? numberStatistics.findMostFrequentUnit() : "");
        }
        if (type.isTemporal()) {
            boolean affectsValues = Stream.of(DateOrder.values())
                    .anyMatch(candidate ->
                            profile.getDateStatistics(candidate).orderDependent.hasOccurrences());
            return format.withDateOrder(affectsValues ? orderResolution.value() : null)
                    .withFirstYear(profile.heuristics.getFirstYear())
                    .withZoned(type == ColumnType.DATE_TIME && dateStatistics.isMostlyZoned());
        }
        return format;
    }

    /// Returns `nullMarkers` plus the column's missing-value tokens, such as `NA`. Adds none if `type` is String,
    /// or is Boolean and the values are words.
    List<String> inferNullMarkers(ColumnType type, List<String> nullMarkers) {
        boolean isTextual = type == ColumnType.STRING || (type == ColumnType.BOOLEAN && profile.hasBooleanWords);
        return isTextual
                ? nullMarkers
                : Stream.concat(nullMarkers.stream(), profile.missingValueTokens.keySet().stream())
                        .distinct()
                        .toList();
    }

    boolean isMarkAmbiguous() {
        return markResolution.ambiguous();
    }

    boolean isOrderAmbiguous() {
        return orderResolution.ambiguous();
    }

    /// Returns a narrower type that fits all but a few of the values, or empty if there is none.
    Optional<NearMiss> findNearMiss(ColumnSpec column) {
        if (column.type() != ColumnType.STRING
                && (column.type() != ColumnType.MEASURE
                        || column.format().isPercent()
                        || !profile.heuristics.isNamedIdentifier())) {
            return Optional.empty();
        }
        return listCandidateTypes().stream()
                .filter(type -> column.type() == ColumnType.STRING || type == ColumnType.INTEGER)
                .map(type -> Map.entry(type, profile.countFailures(applyType(column, type))))
                .filter(entry -> isNearMiss(entry.getValue(), profile.valueCount))
                .min(Comparator.comparingLong(entry -> entry.getValue().getCount()))
                .map(entry -> new NearMiss(
                        entry.getKey(),
                        entry.getKey() + " but for " + entry.getValue().describeFailures(),
                        entry.getValue().getFirstValue()));
    }

    private String explainType(ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> "Every value is true, false, yes, no, 1 or 0.";
            case INTEGER -> "Every value is a whole number.";
            case NUMERIC_STRING ->
                profile.heuristics.isCode()
                        ? "The header names a code, and every value is digits."
                        : "Every value is digits, but a number would lose a leading zero or be too long ("
                                + numberStatistics.countIntegerFailures().describeLocation() + ").";
            case MONEY ->
                numberStatistics.findMostFrequentUnit().isEmpty() && !numberStatistics.hasAccountingFormat
                        ? "Every value is a number, and the longest fraction has two digits."
                        : "Every value is an amount.";
            case MEASURE ->
                column.format().isPercent()
                        ? "Every value is a percentage."
                        : "Every value is a number, with up to "
                                + MessageFormatter.formatCount(numberStatistics.maxScale, "digit")
                                + " after the point.";
            case DATE ->
                dateStatistics.hasOnlyCompactDates()
                        ? "The header names a date, and every value is one."
                        : "Every value is a date.";
            case DATE_TIME ->
                "Every value is a date, with a time" + (column.format().zoned() ? " and an offset from UTC." : ".");
            case STRING -> explainStringType(column);
        };
    }

    private String explainStringType(ColumnSpec column) {
        if (profile.maxLength == 0) {
            return "The column has no values.";
        }
        if (profile.heuristics.isCode()) {
            return "The header names a code, so the values stay exactly as written.";
        }
        Optional<NearMiss> nearMiss = findNearMiss(applyType(column, ColumnType.STRING));
        if (nearMiss.isPresent()) {
            return nearMiss.get().description() + ".";
        }
        if (profile.valueCount > 0 && !numberStatistics.failures.hasOccurrences()) {
            if (hasOutlineNumbers()) {
                return "The values are section or version numbers, in which 1.1 and 1.10 differ.";
            }
            return numberStatistics
                            .countDecimalFailures(numberStatistics.findMostFrequentUnit())
                            .hasOccurrences()
                    ? "The numbers are in more than one currency or unit, so they keep their signs."
                    : numberStatistics.resemblesPhoneNumbers()
                            ? "A number would lose the plus sign."
                            : "The numbers need more than 38 digits.";
        }
        if (profile.valueCount > 0 && !dateStatistics.failures.hasOccurrences()) {
            return "Only some times have an offset, or they are finer than a timestamp can hold.";
        }
        return "The values are not all of any other type.";
    }
}
