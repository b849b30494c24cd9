package landfall.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.spec.DecimalMark;
import landfall.spec.FileFormat;
import landfall.value.CellPattern;
import landfall.value.NumberParser;

/// Compares a last record that has no line terminator with the rows above it. Many complete files lack the final
/// terminator, so only a difference that truncation would cause counts as evidence. A difference that
/// is also common in complete files is weak evidence, and counts only against many rows.
record TruncationDetector(FileFormat format, int columnCount) {
    /// The number of rows above the last record that are compared with it.
    static final int SAMPLE_ROWS = 1000;

    /// The number of values above which a property that they all share is unlikely to be a coincidence.
    private static final int MIN_UNIFORM_VALUES = 8;

    /// The number of rows above the last record from which weak evidence counts.
    private static final int MIN_WEAK_EVIDENCE_ROWS = 20;

    /// The number of values from which a large majority allows one outlier.
    private static final int MIN_VALUES_WITH_OUTLIER = 5;

    /// The length from which values of constant length are taken as identifiers.
    private static final int MIN_IDENTIFIER_LENGTH = 8;

    /// The largest number of distinct values in a categorical column.
    private static final int MAX_CATEGORIES = 25;

    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern LAST_DIGIT_ZERO = Pattern.compile("0\\D*$");
    private static final Pattern LEADING_ZERO = Pattern.compile("0\\d+");
    private static final Pattern CENTS = Pattern.compile("\\d[.,]\\d\\d\\)?$");

    /// The digit counts of a number.
    ///
    /// @param zeroPadded whether the fraction ends in a zero, which a writer of the shortest form omits
    private record NumberShape(int integerDigits, int scale, boolean zeroPadded, boolean zero) {
        static Optional<NumberShape> parse(String text, DecimalMark decimalMark) {
            NumberParser parser = new NumberParser();
            if (!parser.parse(text, decimalMark)) {
                return Optional.empty();
            }
            boolean zeroPadded =
                    parser.getScale() > 0 && LAST_DIGIT_ZERO.matcher(text).find();
            return Optional.of(
                    new NumberShape(parser.getIntegerDigits(), parser.getScale(), zeroPadded, parser.isZero()));
        }
    }

    /// Returns a clause that says how `lastRow` differs from `rowsAbove`, or empty if it appears complete.
    ///
    /// @param rowsAbove well-formed data rows
    Optional<String> findDifference(Row lastRow, List<Row> rowsAbove) {
        if (lastRow.getParseError() != null) {
            return Optional.of("it cannot be split into fields");
        }
        if (lastRow.getFieldCount() != columnCount) {
            return Optional.of("it has " + MessageFormatter.formatCount(lastRow.getFieldCount(), "field")
                            + " where the table has " + MessageFormatter.formatNumber(columnCount))
                    .filter(_ -> lastRow.getFieldCount() < columnCount);
        }
        if (rowsAbove.isEmpty() || endsWithQuote(lastRow)) {
            return Optional.empty();
        }
        int fieldIndex = format.isFixedWidth() ? Math.max(0, lastRow.getUsedFieldCount() - 1) : columnCount - 1;
        if (IntStream.range(fieldIndex, columnCount).anyMatch(i -> lacksRequiredValue(lastRow, rowsAbove, i))) {
            return Optional.of("it ends before a value that the rows above all have");
        }
        if (format.isFixedWidth() && isShorterThanRecordLength(lastRow, rowsAbove)) {
            return Optional.of("it is shorter than the rows above");
        }
        String value = lastRow.getTrimmedCell(fieldIndex);
        List<String> valuesAbove = rowsAbove.stream()
                .map(row -> row.getTrimmedCell(fieldIndex))
                .filter(text -> CellPattern.of(text) != CellPattern.EMPTY)
                .toList();
        boolean occursAbove = rowsAbove.stream()
                .anyMatch(row -> row.getTrimmedCell(fieldIndex).equals(value));
        return value.isEmpty() || valuesAbove.isEmpty() || occursAbove || !isTruncatedValue(value, valuesAbove)
                ? Optional.empty()
                : Optional.of("it ends in " + MessageFormatter.quote(value) + " where the rows above have values like "
                        + MessageFormatter.quote(valuesAbove.getLast()));
    }

    private boolean endsWithQuote(Row row) {
        return format.textQualified()
                && !format.isFixedWidth()
                && row.getRawText().stripTrailing().endsWith(String.valueOf(format.quote()));
    }

    /// An empty value is weak evidence, except in a column of amounts with two decimals.
    private boolean lacksRequiredValue(Row lastRow, List<Row> rowsAbove, int fieldIndex) {
        return lastRow.isBlank(fieldIndex)
                && rowsAbove.stream().allMatch(row -> !row.isBlank(fieldIndex) || endsWithQuote(row))
                && (rowsAbove.size() >= MIN_WEAK_EVIDENCE_ROWS
                        || (rowsAbove.size() > 1
                                && rowsAbove.stream().allMatch(row -> isAmount(row.getTrimmedCell(fieldIndex)))));
    }

    private static boolean isAmount(String text) {
        return CellPattern.of(text) == CellPattern.NUMBER && CENTS.matcher(text).find();
    }

    /// Returns whether `rowsAbove` are padded to one length, which `lastRow` does not reach.
    private boolean isShorterThanRecordLength(Row lastRow, List<Row> rowsAbove) {
        int recordLength = rowsAbove.getFirst().getRawText().length();
        return lastRow.getRawText().length() < recordLength
                && rowsAbove.stream().allMatch(row -> row.getRawText().length() == recordLength)
                && rowsAbove.stream()
                        .anyMatch(row -> row.getRawText().endsWith(" ")
                                || row.getTrimmedCell(columnCount - 1).length()
                                        != rowsAbove
                                                .getFirst()
                                                .getTrimmedCell(columnCount - 1)
                                                .length()
                                || CellPattern.of(row.getCell(columnCount - 1)) == CellPattern.NUMBER);
    }

    private static boolean isTruncatedValue(String value, List<String> valuesAbove) {
        for (DecimalMark decimalMark : List.of(DecimalMark.POINT, DecimalMark.COMMA)) {
            List<String> numbers = selectMajority(
                    valuesAbove, text -> NumberShape.parse(text, decimalMark).isPresent());
            if (!numbers.isEmpty()) {
                return isTruncatedNumber(value, numbers, decimalMark);
            }
        }
        List<String> dates = selectMajority(valuesAbove, text -> CellPattern.of(text) == CellPattern.DATE);
        if (!dates.isEmpty()) {
            return CellPattern.of(value) == CellPattern.DATE
                    ? endsInsidePattern(value, dates)
                    : !isWord(value) || hasCompletion(value, dates);
        }
        List<String> codes =
                selectMajority(valuesAbove, text -> DIGITS.matcher(text).find());
        return codes.isEmpty() ? isTruncatedText(value, valuesAbove) : isTruncatedCode(value, codes);
    }

    private static boolean isTruncatedNumber(String value, List<String> valuesAbove, DecimalMark decimalMark) {
        NumberShape number = NumberShape.parse(value, decimalMark).orElse(null);
        if (number == null) {
            return !LETTERS.matcher(value).find();
        }
        if (endsWithDigit(value) && isLargeMajority(valuesAbove, text -> !endsWithDigit(text))) {
            return true;
        }
        // A bare 0 is a common placeholder in any format, so it says nothing about the other values.
        List<NumberShape> numbersAbove = valuesAbove.stream()
                .flatMap(text -> NumberShape.parse(text, decimalMark).stream())
                .filter(other -> !other.zero() || other.scale() > 0)
                .toList();
        if (numbersAbove.isEmpty()) {
            return false;
        }
        boolean hasLeadingZeros = LEADING_ZERO.matcher(value).matches()
                || valuesAbove.stream()
                        .anyMatch(text -> LEADING_ZERO.matcher(text).matches());
        return lacksFractionDigits(number, numbersAbove)
                || (number.scale() == 0 && !number.zero() && lacksIntegerDigits(number, numbersAbove))
                || (hasLeadingZeros && valuesAbove.size() > 1 && isShorterThanConstantLength(value, valuesAbove));
    }

    /// A writer of the shortest form prints 2.5 for 2.50 and 3 for 3.00, so a short fraction is
    /// weak evidence unless
    /// `numbersAbove` are padded to one scale.
    private static boolean lacksFractionDigits(NumberShape number, List<NumberShape> numbersAbove) {
        int count = numbersAbove.size();
        boolean hasConstantScale = numbersAbove.stream()
                .filter(NumberShape::zeroPadded)
                .map(NumberShape::scale)
                .distinct()
                .anyMatch(scale -> scale > number.scale()
                        && (count > 1 || scale > 1)
                        && isLargeMajority(numbersAbove, other -> other.scale() == scale));
        return hasConstantScale
                || confirmsWeakEvidence(numbersAbove, other -> other.scale() > number.scale())
                || (number.scale() == 0
                        && count >= MIN_UNIFORM_VALUES
                        && numbersAbove.stream().allMatch(other -> other.scale() > 1));
    }

    /// Returns whether `integer` has fewer digits than chance would explain.
    private static boolean lacksIntegerDigits(NumberShape integer, List<NumberShape> numbersAbove) {
        int count = numbersAbove.size();
        int digitCount = integer.integerDigits();
        if (count < 2) {
            return false;
        }
        boolean hasConstantLength =
                numbersAbove.stream().map(NumberShape::integerDigits).distinct().count() == 1;
        if (isLargeMajority(numbersAbove, other -> other.integerDigits() > digitCount + 1)) {
            boolean mostHaveFraction =
                    numbersAbove.stream().filter(other -> other.scale() > 0).count() * 2 > count;
            return hasConstantLength || mostHaveFraction || count >= MIN_UNIFORM_VALUES;
        }
        Predicate<NumberShape> isOneDigitLonger = other -> other.integerDigits() == digitCount + 1;
        return numbersAbove.stream().allMatch(other -> other.scale() > 1 && other.integerDigits() > digitCount)
                || (digitCount + 1 >= MIN_IDENTIFIER_LENGTH && isLargeMajority(numbersAbove, isOneDigitLonger))
                || (digitCount > 1 && confirmsWeakEvidence(numbersAbove, isOneDigitLonger));
    }

    /// @param codesAbove text values that contain a digit, such as identifiers, diagnosis codes or addresses
    private static boolean isTruncatedCode(String value, List<String> codesAbove) {
        if (codesAbove.size() < 2) {
            return false;
        }
        if (isWord(value)) {
            // A placeholder, such as N/A or pending, is not a prefix of the codes.
            return codesAbove.stream().anyMatch(text -> text.startsWith(value));
        }
        if (confirmsWeakEvidence(codesAbove, text -> text.length() > value.length())) {
            return endsInsidePattern(value, codesAbove)
                    || isShorterThanConstantLength(value, codesAbove)
                    || isShorterThanMinimumLength(value, codesAbove);
        }
        String firstCode = codesAbove.getFirst();
        boolean isIdentifier = firstCode.length() >= MIN_IDENTIFIER_LENGTH
                && !firstCode.contains(" ")
                && isShorterThanConstantLength(value, codesAbove);
        boolean endsWithSeparator = !Character.isLetterOrDigit(value.charAt(value.length() - 1));
        // Fewer parts (I10 under E11.9) or a short suffix (E11.9 under E11.65) is weak evidence.
        boolean endsInsideSerialNumber = isLargeMajority(
                codesAbove,
                text -> countTrailingDigits(text) > 2 && toPattern(text).equals(toPattern(value)));
        return isIdentifier || ((endsWithSeparator || endsInsideSerialNumber) && endsInsidePattern(value, codesAbove));
    }

    private static boolean isTruncatedText(String value, List<String> valuesAbove) {
        if (isWord(value) && CellPattern.of(value) == CellPattern.EMPTY) {
            return false;
        }
        int count = valuesAbove.size();
        long distinctCount = valuesAbove.stream().distinct().count();
        boolean isCategorical = (distinctCount <= MAX_CATEGORIES && distinctCount * 3 <= count * 2L)
                || valuesAbove.stream().allMatch(text -> CellPattern.of(text) == CellPattern.BOOLEAN);
        return (isCategorical && hasCompletion(value, valuesAbove))
                || (count >= MIN_UNIFORM_VALUES && isShorterThanConstantLength(value, valuesAbove))
                || (count >= MIN_WEAK_EVIDENCE_ROWS
                        && (endsInsidePattern(value, valuesAbove) || isShorterThanMinimumLength(value, valuesAbove)));
    }

    /// Returns whether a large majority of `valuesAbove` have one length, which `value` does not reach.
    private static boolean isShorterThanConstantLength(String value, List<String> valuesAbove) {
        int medianLength =
                valuesAbove.stream().mapToInt(String::length).sorted().toArray()[valuesAbove.size() / 2];
        return value.length() < medianLength && isLargeMajority(valuesAbove, text -> text.length() == medianLength);
    }

    /// Returns whether `value` is at least two characters shorter than all of `valuesAbove` but one in 50.
    private static boolean isShorterThanMinimumLength(String value, List<String> valuesAbove) {
        return countOutliers(valuesAbove, text -> text.length() > value.length() + 1) <= valuesAbove.size() / 50;
    }

    /// Returns the `values` that match `predicate` if they are a large majority, otherwise an empty list.
    private static List<String> selectMajority(List<String> values, Predicate<String> predicate) {
        return isLargeMajority(values, predicate)
                ? values.stream().filter(predicate).toList()
                : List.of();
    }

    /// Returns whether `predicate` matches all of `values` but one in ten, or but one in a short list.
    private static <T> boolean isLargeMajority(List<T> values, Predicate<T> predicate) {
        int count = values.size();
        return countOutliers(values, predicate) <= (count < MIN_VALUES_WITH_OUTLIER ? 0 : Math.max(1, count / 10));
    }

    /// Returns whether there are many `values`, and `predicate` matches all of them but one in 20.
    private static <T> boolean confirmsWeakEvidence(List<T> values, Predicate<T> predicate) {
        return values.size() >= MIN_WEAK_EVIDENCE_ROWS && countOutliers(values, predicate) <= values.size() / 20;
    }

    private static <T> long countOutliers(List<T> values, Predicate<T> predicate) {
        return values.stream().filter(predicate.negate()).count();
    }

    /// Returns whether `value` is the start of one of `valuesAbove`, and stops inside a word.
    private static boolean hasCompletion(String value, List<String> valuesAbove) {
        return valuesAbove.stream()
                .anyMatch(text -> text.length() > value.length()
                        && text.startsWith(value)
                        && Character.isLetter(text.charAt(value.length())));
    }

    /// Returns whether all of `valuesAbove` continue where the pattern of `value` ends: with a further part, as
    /// `2024-01-15` does after `2024-01`, or with further digits in a last part of constant length.
    private static boolean endsInsidePattern(String value, List<String> valuesAbove) {
        String pattern = toPattern(value);
        int digitCount = countTrailingDigits(value);
        int digitCountAbove = countTrailingDigits(valuesAbove.getFirst());
        boolean hasConstantLength = valuesAbove.stream().allMatch(text -> countTrailingDigits(text) == digitCountAbove);
        return valuesAbove.stream()
                .map(TruncationDetector::toPattern)
                .allMatch(other -> other.startsWith(pattern)
                        && (other.length() > pattern.length() || (hasConstantLength && digitCount < digitCountAbove)));
    }

    /// Replaces each run of letters with `a` and each run of digits with `9`.
    private static String toPattern(String value) {
        return DIGITS.matcher(LETTERS.matcher(value).replaceAll("a")).replaceAll("9");
    }

    private static int countTrailingDigits(String text) {
        int start = text.length();
        while (start > 0 && Character.isDigit(text.charAt(start - 1))) {
            start--;
        }
        return text.length() - start;
    }

    private static boolean endsWithDigit(String text) {
        return countTrailingDigits(text) > 0;
    }

    /// Returns whether `value` has letters and no digit, such as `N/A` or `pending`.
    private static boolean isWord(String value) {
        return LETTERS.matcher(value).find() && !DIGITS.matcher(value).find();
    }
}
