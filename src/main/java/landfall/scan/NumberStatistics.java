package landfall.scan;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import landfall.spec.ColumnSpec;
import landfall.spec.DecimalMark;
import landfall.spec.TextForm;
import landfall.value.NumberParser;

/// Statistics of a column's values parsed as numbers with one [DecimalMark].
final class NumberStatistics extends ParseStatistics {
    final DecimalMark mark;

    final OccurrenceCounter nonIntegers = new OccurrenceCounter();

    /// Counts the `nonIntegers` that an Integer column cannot store, which excludes values such as `12.0`.
    private final OccurrenceCounter integerMismatches = new OccurrenceCounter();
    /// Counts the values whose interpretation depends on the decimal mark.
    final OccurrenceCounter markDependent = new OccurrenceCounter();

    final OccurrenceCounter grouped = new OccurrenceCounter();
    final OccurrenceCounter exponents = new OccurrenceCounter();

    private final OccurrenceCounter plusSigns = new OccurrenceCounter();
    private final OccurrenceCounter withoutUnit = new OccurrenceCounter();
    private final Map<String, OccurrenceCounter> countersByUnit = new TreeMap<>();

    boolean hasAccountingFormat;
    boolean hasTypedNumbers;

    /// Whether a `markDependent` value contains the decimal mark, and whether one contains the thousands separator.
    private boolean hasDecimalMark;

    private boolean hasThousandsSeparator;

    /// Whether a value has one fraction digit, as in `1.1`, and whether one has several that end in zero, as in
    /// `1.10`.
    private boolean hasSingleDigitFraction;

    private boolean hasTrailingZeroFraction;
    int maxIntegerDigits;
    /// Maximum number of fraction digits, including trailing zeros.
    int maxScale;
    /// Maximum number of fraction digits, excluding trailing zeros.
    int requiredScale;

    NumberStatistics(DecimalMark mark) {
        this.mark = mark;
    }

    void add(NumberParser parser, boolean parsed, ValueOccurrence occurrence, boolean collectSummary) {
        if (!countOutcome(
                parsed && parser.getIntegerDigits() + parser.getScale() <= ColumnSpec.MAX_PRECISION, occurrence)) {
            return;
        }
        maxIntegerDigits = Math.max(maxIntegerDigits, parser.getIntegerDigits());
        if (!parser.isInteger()) {
            addNonInteger(parser, occurrence);
        }
        if (!parser.getUnit().isEmpty()) {
            countersByUnit
                    .computeIfAbsent(parser.getUnit(), _ -> new OccurrenceCounter())
                    .add(occurrence);
        } else if (!parser.isZero()) {
            withoutUnit.add(occurrence);
        }
        if (parser.dependsOnDecimalMark()) {
            markDependent.add(occurrence);
            hasDecimalMark = hasDecimalMark || occurrence.text().contains(mark.mark());
            hasThousandsSeparator = hasThousandsSeparator
                    || (parser.isGrouped() && occurrence.text().contains(mark.thousands()));
        }
        hasTypedNumbers |= occurrence.text().getKind().isTypedNumber();
        if (parser.isGrouped()) {
            grouped.add(occurrence);
        }
        if (collectSummary) {
            distribution.add(parser.getValue().doubleValue(), occurrence);
        }
    }

    private void addNonInteger(NumberParser parser, ValueOccurrence occurrence) {
        nonIntegers.add(occurrence);
        if (!parser.fitsInteger()) {
            integerMismatches.add(occurrence);
        }
        hasSingleDigitFraction |= parser.getScale() == 1;
        hasTrailingZeroFraction |= parser.getScale() > 1
                && occurrence.text().charAt(occurrence.text().length() - 1) == '0';
        maxScale = Math.max(maxScale, parser.getScale());
        if (parser.getScale() > requiredScale) {
            requiredScale = Math.max(
                    requiredScale, parser.getValue().stripTrailingZeros().scale());
        }
        hasAccountingFormat |= parser.isAccountingNegative();
        if (parser.hasPlusSign() && parser.getUnit().isEmpty()) {
            plusSigns.add(occurrence);
        }
        if (parser.hasExponent()) {
            exponents.add(occurrence);
        }
    }

    void addAll(NumberStatistics other) {
        addCounts(other);
        nonIntegers.addAll(other.nonIntegers);
        integerMismatches.addAll(other.integerMismatches);
        hasTypedNumbers |= other.hasTypedNumbers;
        hasDecimalMark |= other.hasDecimalMark;
        hasThousandsSeparator |= other.hasThousandsSeparator;
        hasSingleDigitFraction |= other.hasSingleDigitFraction;
        hasTrailingZeroFraction |= other.hasTrailingZeroFraction;
        markDependent.addAll(other.markDependent);
        grouped.addAll(other.grouped);
        exponents.addAll(other.exponents);
        plusSigns.addAll(other.plusSigns);
        withoutUnit.addAll(other.withoutUnit);
        other.countersByUnit.forEach((unit, counter) -> countersByUnit
                .computeIfAbsent(unit, _ -> new OccurrenceCounter())
                .addAll(counter));

        hasAccountingFormat |= other.hasAccountingFormat;
        maxIntegerDigits = Math.max(maxIntegerDigits, other.maxIntegerDigits);
        maxScale = Math.max(maxScale, other.maxScale);
        requiredScale = Math.max(requiredScale, other.requiredScale);
    }

    /// Returns the most frequent currency or percent sign, or an empty string if there is none. Numbers without a
    /// unit can share a column with a currency but not with percentages, so the result is also empty if they
    /// outnumber `%`.
    String findMostFrequentUnit() {
        return countersByUnit.entrySet().stream()
                .max(Comparator.comparingLong(entry -> entry.getValue().getCount()))
                .filter(entry -> !entry.getKey().equals("%") || entry.getValue().getCount() >= withoutUnit.getCount())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    /// Returns whether a value has a leading plus sign and none has a fraction, as in phone numbers.
    boolean resemblesPhoneNumbers() {
        return plusSigns.hasOccurrences() && maxScale == 0;
    }

    /// Returns whether the column has values of both the forms `1.1` and `1.10`, which no number format writes.
    boolean resemblesOutlineNumbers() {
        return hasSingleDigitFraction && hasTrailingZeroFraction;
    }

    /// Returns whether a long number has the form `1.23457E+11`, to which a spreadsheet rounds it.
    boolean hasRoundedLongNumbers() {
        return exponents.hasOccurrences() && maxIntegerDigits > 10;
    }

    /// Returns the forms of the `markDependent` values, in a file with `columnSeparator`.
    Set<TextForm> listForms(String columnSeparator) {
        Set<TextForm> forms = EnumSet.noneOf(TextForm.class);
        if (hasDecimalMark) {
            forms.add(TextForm.ofNumber(mark.mark(), columnSeparator));
        }
        if (hasThousandsSeparator) {
            forms.add(TextForm.ofNumber(mark.thousands(), columnSeparator));
        }
        return forms;
    }

    OccurrenceCounter countIntegerFailures() {
        return OccurrenceCounter.sum(Stream.of(failures, integerMismatches));
    }

    OccurrenceCounter countDecimalFailures(String unit) {
        OccurrenceCounter unitMismatches = OccurrenceCounter.sum(countersByUnit.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(unit))
                .map(Map.Entry::getValue));
        return (unit.equals("%") ? unitMismatches.addAll(withoutUnit) : unitMismatches).addAll(failures);
    }
}
