package landfall.value;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.DecimalMark;
import landfall.spec.ValueFormat;
import org.jspecify.annotations.Nullable;

/// Validates the values of one column against its [ColumnRules].
public final class RuleValidator {
    private final ColumnSpec column;
    private final Set<Object> allowedValues = new HashSet<>();
    private final @Nullable BigDecimal min;
    private final @Nullable BigDecimal max;
    private final @Nullable Pattern pattern;

    /// Throws a usage [LandfallException] if a rule of `column` is malformed or does not apply to the column's
    /// type.
    public static void validate(ColumnSpec column) {
        new RuleValidator(column);
    }

    RuleValidator(ColumnSpec column) {
        this.column = column;
        ColumnRules rules = column.rules();
        if (column.type().isText() && (rules.min() != null || rules.max() != null)) {
            throw LandfallException.usage(
                    "Column " + column.name() + " has a text type, so it cannot have a minimum or maximum.");
        }
        min = rules.min() == null ? null : parseRuleValue(rules.min());
        max = rules.max() == null ? null : parseRuleValue(rules.max());
        if (min != null && max != null && min.compareTo(max) > 0) {
            throw LandfallException.usage("The minimum of column " + column.name() + " (" + rules.min()
                    + ") is greater than its maximum (" + rules.max() + ").");
        }
        rules.allowed().forEach(value -> allowedValues.add(column.type().isText() ? value : parseRuleValue(value)));
        try {
            pattern = rules.pattern() == null ? null : Pattern.compile(rules.pattern());
        } catch (PatternSyntaxException e) {
            throw LandfallException.usage("The pattern " + MessageFormatter.quote(e.getPattern()) + " of column "
                    + column.name() + " is not a valid regular expression: " + e.getDescription() + ".");
        }
    }

    /// Parses a bound or an allowed value. Rules use the canonical format, regardless of the value format of the
    /// file.
    private BigDecimal parseRuleValue(String value) {
        ValueParser canonicalParser = new ValueParser(column.with(c -> {
            c.rules = ColumnRules.NONE;
            c.format = ValueFormat.PLAIN.withNumbers(DecimalMark.POINT, "").withZoned(c.format.zoned());
            c.nullable = false;
        }));
        String errorMessage = canonicalParser.parse(CharSpan.of(value));
        if (errorMessage != null) {
            throw LandfallException.usage("A rule of " + column.name() + " has the value "
                    + MessageFormatter.quote(value) + ". " + errorMessage + ".");
        }
        return canonicalParser.toBigDecimal();
    }

    @Nullable String findViolation(String text, ValueParser parser) {
        if (!allowedValues.isEmpty()
                && !allowedValues.contains(column.type().isText() ? text : parser.toBigDecimal())) {
            return "Not an allowed value";
        }
        if (min != null && parser.toBigDecimal().compareTo(min) < 0) {
            return "Less than " + column.rules().min();
        }
        if (max != null && parser.toBigDecimal().compareTo(max) > 0) {
            return "More than " + column.rules().max();
        }
        return pattern == null || pattern.matcher(text).matches() ? null : "Does not match " + pattern;
    }
}
