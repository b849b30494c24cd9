package landfall.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import java.util.stream.LongStream;
import landfall.spec.ColumnSpec;
import landfall.spec.DecimalMark;
import org.jspecify.annotations.Nullable;

/// An exact parser for numbers with optional signs, grouping separators, currency symbols and exponents. It uses no
/// exceptions or regular expressions. An instance stores the last value parsed and is not thread-safe.
public final class NumberParser {
    static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, n -> n * 10).limit(19).toArray();
    private static final Set<String> CURRENCY_CODES = Set.of(
            "USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "JPY", "CNY", "INR", "MXN", "BRL", "SEK", "NOK", "DKK",
            "PLN", "CZK", "ZAR");
    private static final int MAX_EXPONENT = 400;

    /// Longer text is rejected: `BigInteger` parsing takes quadratic time, and no column type holds that many
    /// digits.
    private static final int MAX_LENGTH = 400;

    private CharSpan text = CharSpan.of("");
    private int from;
    private int to;

    private long unscaled;
    private @Nullable BigDecimal wideValue;
    private int scale;
    private int integerDigits;
    private String unit = "";
    private boolean negative;
    private boolean hasPlusSign;
    private boolean accountingNegative;
    private boolean dependsOnDecimalMark;
    private boolean grouped;
    private boolean hasExponent;

    public boolean parse(String trimmedText, DecimalMark decimalMark) {
        return parse(CharSpan.of(trimmedText), decimalMark);
    }

    /// Parses `trimmedText` and returns whether it is a number. Text with a leading zero, such as `007` or
    /// `008.45`, is treated as an identifier and rejected. `decimalMark` does not apply to a typed number.
    public boolean parse(CharSpan trimmedText, DecimalMark decimalMark) {
        text = trimmedText;
        from = 0;
        to = trimmedText.length();
        unit = "";
        wideValue = null;
        unscaled = 0;
        scale = 0;
        integerDigits = 0;
        negative = hasPlusSign = accountingNegative = dependsOnDecimalMark = grouped = hasExponent = false;
        if (to == 0 || to > MAX_LENGTH) {
            return false;
        }
        if (!(CharSpan.isDigit(text.charAt(0)) && CharSpan.isDigit(text.charAt(to - 1))) && !consumeAffixes()) {
            return false;
        }
        if (from == to) {
            // The accounting format of spreadsheets writes zero as "$ -".
            return negative
                    && !accountingNegative
                    && !unit.isEmpty()
                    && !isPercent()
                    && text.toString().contains(" ");
        }
        return parseDigits(text.getKind().isTypedNumber() ? DecimalMark.POINT : decimalMark);
    }

    /// Consumes a sign, parentheses and a unit from both ends of the text, each at most once. Returns false for any
    /// other affix.
    private boolean consumeAffixes() {
        boolean parenthesisOpen = false;
        for (; from < to && !CharSpan.isDigit(text.charAt(from)); from++) {
            char c = text.charAt(from);
            if (c == '.' || c == ',') {
                break;
            }
            boolean signed = negative || hasPlusSign;
            if (c == '(' && !signed) {
                parenthesisOpen = negative = accountingNegative = true;
            } else if ((c == '-' || c == '\u2212') && !signed) {
                negative = true;
            } else if (c == '+' && !signed) {
                hasPlusSign = true;
            } else if (!CharSpan.isSpace(c) && !consumeLeadingCurrency()) {
                return false;
            }
        }
        for (; to > from && !CharSpan.isDigit(text.charAt(to - 1)); to--) {
            char c = text.charAt(to - 1);
            if (c == ')' && parenthesisOpen) {
                parenthesisOpen = false;
            } else if (c == '-' && !negative && !hasPlusSign) {
                negative = accountingNegative = true;
            } else if (!CharSpan.isSpace(c) && !consumeTrailingUnit(c)) {
                return false;
            }
        }
        return !parenthesisOpen;
    }

    private boolean consumeLeadingCurrency() {
        int length = 0;
        if (Character.getType(text.charAt(from)) == Character.CURRENCY_SYMBOL) {
            length = 1;
        } else if (to - from > 2 && Character.isUpperCase(text.charAt(from))) {
            if (text.charAt(from + 1) == '$') {
                length = 2;
            } else if (text.charAt(from + 2) == '$' && Character.isUpperCase(text.charAt(from + 1))) {
                length = 3;
            } else if (to - from > 4 && CharSpan.isSpace(text.charAt(from + 3)) && isCurrencyCode(from)) {
                length = 3;
            }
        }
        if (length == 0 || !unit.isEmpty()) {
            return false;
        }
        unit = text.charAt(from) == '$' ? "$" : text.substring(from, from + length);
        from += length - 1;
        return true;
    }

    private boolean consumeTrailingUnit(char c) {
        if (!unit.isEmpty()) {
            return false;
        }
        if (c == '%' || Character.getType(c) == Character.CURRENCY_SYMBOL) {
            unit = String.valueOf(c);
        } else if (to - from > 4 && CharSpan.isSpace(text.charAt(to - 4)) && isCurrencyCode(to - 3)) {
            unit = text.substring(to - 3, to);
            to -= 2;
        }
        return !unit.isEmpty();
    }

    private boolean isCurrencyCode(int offset) {
        return CURRENCY_CODES.contains(text.substring(offset, offset + 3));
    }

    private boolean parseDigits(DecimalMark decimalMark) {
        int offset = consumeDigits(from);
        int integerDigitCount = offset - from;
        if (integerDigitCount > 0
                && text.charAt(from) == '0'
                && (integerDigitCount > 1 || (offset < to && text.charAt(offset) != decimalMark.mark()))) {
            return false;
        }
        if (offset < to
                && integerDigitCount >= 1
                && integerDigitCount <= 3
                && isGroupingSeparator(text.charAt(offset), decimalMark)) {
            char groupingSeparator = text.charAt(offset);
            int groupLength = 0;
            boolean hasTwoDigitGroups = false;
            while (offset < to && text.charAt(offset) == groupingSeparator) {
                // Indian grouping has two-digit groups before the last three digits: 12,34,567.
                if (groupLength == 3 && hasTwoDigitGroups) {
                    return false;
                }
                int end = consumeDigits(offset + 1);
                boolean isTwoDigitGroup = end - offset == 3
                        && groupingSeparator == ','
                        && groupLength != 3
                        && (hasTwoDigitGroups || integerDigitCount < 3);
                groupLength = end - offset - 1;
                if (groupLength != 3 && !isTwoDigitGroup) {
                    return false;
                }
                hasTwoDigitGroups |= isTwoDigitGroup;
                integerDigitCount += groupLength;
                offset = end;
            }
            if (groupLength != 3) {
                return false;
            }
            grouped = true;
            dependsOnDecimalMark = groupingSeparator == decimalMark.thousands();
        }
        if (offset < to && text.charAt(offset) == decimalMark.mark()) {
            int end = consumeDigits(offset + 1);
            scale = end - offset - 1;
            if (scale == 0) {
                return false;
            }
            dependsOnDecimalMark = true;
            offset = end;
        }
        if (integerDigitCount + scale == 0) {
            return false;
        }
        integerDigits = text.charAt(from) == '0' ? 0 : integerDigitCount;
        if (offset < to) {
            return parseExponent(offset);
        }
        if (integerDigitCount + scale > ColumnSpec.NARROW_PRECISION) {
            wideValue = parseBigDecimal(to);
        }
        unscaled = negative ? -unscaled : unscaled;
        return true;
    }

    private static boolean isGroupingSeparator(char c, DecimalMark decimalMark) {
        return c == decimalMark.thousands() || c == '\'' || c == '’' || (c >= ' ' && CharSpan.isSpace(c));
    }

    private int consumeDigits(int start) {
        int offset = start;
        long value = unscaled;
        for (; offset < to; offset++) {
            int digit = text.charAt(offset) - '0';
            if (digit < 0 || digit > 9) {
                break;
            }
            value = value * 10 + digit;
        }
        unscaled = value;
        return offset;
    }

    /// Parses the exponent at `offset`. It requires a fraction or an exponent sign: `1.5E3` and `4E-6` are numbers,
    /// but `1E234` is treated as an identifier.
    private boolean parseExponent(int offset) {
        if (grouped || offset + 1 >= to || Character.toUpperCase(text.charAt(offset)) != 'E') {
            return false;
        }
        char sign = text.charAt(offset + 1);
        boolean signed = sign == '-' || sign == '+';
        int start = offset + (signed ? 2 : 1);
        unscaled = 0;
        if ((!signed && scale == 0)
                || start == to
                || to - start > 3
                || consumeDigits(start) != to
                || unscaled > MAX_EXPONENT) {
            return false;
        }
        BigDecimal value = parseBigDecimal(offset).movePointRight((int) (sign == '-' ? -unscaled : unscaled));
        wideValue = value;
        scale = value.scale();
        integerDigits = Math.max(0, value.precision() - scale);
        hasExponent = true;
        return true;
    }

    private BigDecimal parseBigDecimal(int end) {
        StringBuilder digits = new StringBuilder(negative ? "-" : "");
        text.substring(from, end)
                .chars()
                .filter(c -> CharSpan.isDigit((char) c))
                .forEach(digits::appendCodePoint);
        return new BigDecimal(new BigInteger(digits.toString()), scale);
    }

    /// Returns whether the value is an integer that fits in a `long` and was written with only digits, an optional
    /// leading minus and grouping separators.
    public boolean isInteger() {
        return scale == 0
                && !hasPlusSign
                && !accountingNegative
                && !hasExponent
                && unit.isEmpty()
                && (wideValue == null || wideValue.unscaledValue().bitLength() < Long.SIZE);
    }

    /// Returns whether an Integer column stores the value without loss: it satisfies [#isInteger], or would without
    /// a fraction of zeros, as in `12.0`.
    public boolean fitsInteger() {
        if (scale == 0) {
            return isInteger();
        }
        if (hasPlusSign || accountingNegative || hasExponent || !unit.isEmpty()) {
            return false;
        }
        return wideValue == null
                ? unscaled % POWERS_OF_TEN[scale] == 0
                : wideValue.stripTrailingZeros().scale() <= 0
                        && wideValue.toBigInteger().bitLength() < Long.SIZE;
    }

    /// Returns whether `DECIMAL(precision, columnScale)` stores the value exactly. Trailing zeros of the fraction
    /// are ignored.
    public boolean fitsDecimal(int precision, int columnScale) {
        return integerDigits <= precision - columnScale
                && (scale <= columnScale || getValue().stripTrailingZeros().scale() <= columnScale);
    }

    /// Returns the value multiplied by 10 to the power of `columnScale`. The result must be a whole number that
    /// fits in a `long`.
    public long toUnscaledLong(int columnScale) {
        if (wideValue != null) {
            return wideValue.movePointRight(columnScale).longValueExact();
        }
        return scale <= columnScale
                ? unscaled * POWERS_OF_TEN[columnScale - scale]
                : unscaled / POWERS_OF_TEN[scale - columnScale];
    }

    public BigDecimal getValue() {
        return wideValue == null ? BigDecimal.valueOf(unscaled, scale) : wideValue;
    }

    public boolean isZero() {
        return wideValue == null ? unscaled == 0 : wideValue.signum() == 0;
    }

    public int getScale() {
        return scale;
    }

    public int getIntegerDigits() {
        return integerDigits;
    }

    /// Returns the currency symbol or code, `%`, or the empty string if there is no unit.
    public String getUnit() {
        return unit;
    }

    public boolean isPercent() {
        return unit.equals("%");
    }

    public boolean hasPlusSign() {
        return hasPlusSign;
    }

    /// Returns whether the value was negated by parentheses or a trailing minus.
    public boolean isAccountingNegative() {
        return accountingNegative;
    }

    /// Returns whether the text contains a point or a comma, so that its value depends on the decimal mark.
    /// False for a typed number.
    public boolean dependsOnDecimalMark() {
        return dependsOnDecimalMark && !text.getKind().isTypedNumber();
    }

    public boolean isGrouped() {
        return grouped;
    }

    public boolean hasExponent() {
        return hasExponent;
    }
}
