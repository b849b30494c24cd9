package landfall.merge;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import landfall.db.Dialect;
import landfall.db.TableColumn;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;

/// Builds the SQL predicate that a value of the query column `source` can be stored unchanged in `target`. False
/// negatives are allowed, because those values are then parsed on the client; false positives are not.
record LosslessCastPredicate(Dialect dialect, String columnRef, TableColumn source, ColumnSpec target) {
    String buildPredicate() {
        Optional<String> nonNullPredicate = buildNonNullPredicate();
        return target.nullable()
                ? "(" + columnRef + " IS NULL"
                        + nonNullPredicate
                                .map(predicate -> " OR (" + predicate + ")")
                                .orElse("") + ")"
                : nonNullPredicate
                        .map(predicate -> columnRef + " IS NOT NULL AND " + predicate)
                        .orElse("1 = 0");
    }

    String buildValueExpression() {
        if (buildNonNullPredicate().isEmpty()) {
            return "CAST(NULL AS " + dialect.getTypeName(target) + ")";
        }
        return target.type().isText() ? dialect.castToText(columnRef, source) : columnRef;
    }

    private Optional<String> buildNonNullPredicate() {
        ColumnSpec sourceSpec = source.spec();
        if (target.type().isText()) {

            return Optional.of(dialect.buildLengthUpperBound(dialect.castToText(columnRef, source)) + " BETWEEN "
                            + (target.key() ? 1 : 0) + " AND " + target.width())
                    .filter(_ -> dialect.hasLosslessTextCast(source));
        }
        if (target.type().isNumber()) {
            boolean unbounded = source.sqlType().equals("numeric");
            return Optional.of(buildNumberPredicate())
                    .filter(_ -> sourceSpec.type().isNumber() && (source.hasKnownType() || unbounded));
        }
        boolean sameKind = source.isSameKind(target)
                || (sourceSpec.type() == ColumnType.DATE
                        && target.type() == ColumnType.DATE_TIME
                        && !target.format().zoned());
        if (!sameKind) {
            return Optional.empty();
        }
        String scalePredicate = sourceSpec.scale() <= target.scale()
                ? "1 = 1"
                : "CAST(" + columnRef + " AS "
                        + dialect.getTimestampTypeName(
                                target.scale(), target.format().zoned()) + ") = " + columnRef;
        return Optional.of(scalePredicate
                + (target.rules().min() == null
                        ? ""
                        : " AND " + columnRef + " >= CAST('" + target.rules().min() + "' AS DATE)")
                + (target.rules().max() == null
                        ? ""
                        : " AND " + columnRef + " < CAST('"
                                + target.rules().max().substring(0, 10) + "' AS DATE)"));
    }

    private String buildNumberPredicate() {
        String range;
        if (target.type() == ColumnType.INTEGER) {
            range = requireNonNullElse(target.rules().min(), String.valueOf(-Long.MAX_VALUE)) + " AND "
                    + requireNonNullElse(target.rules().max(), String.valueOf(Long.MAX_VALUE));
        } else {
            String maxValue = target.wholeDigits() == 0
                    ? "0." + "9".repeat(target.scale())
                    : "9".repeat(Math.min(ColumnSpec.NARROW_PRECISION, target.wholeDigits()));
            range = "-" + maxValue + " AND " + maxValue;
        }
        boolean mayExceedScale = !source.hasKnownType() || source.spec().scale() > target.scale();
        return columnRef + " BETWEEN " + range
                + (mayExceedScale ? " AND ROUND(" + columnRef + ", " + target.scale() + ") = " + columnRef : "");
    }
}
