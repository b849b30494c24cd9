package landfall.scan;

import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.ValueFormat;

/// Widens a saved column to fit the values of a new file. Never changes the type or a pinned attribute.
final class ColumnWidener {
    private ColumnWidener() {}

    static ColumnSpec widen(ColumnSpec savedColumn, ColumnProfile profile, TypeInference inference, Answers answers) {
        ColumnType type = savedColumn.type();
        ColumnSpec inferredColumn = inference.applyType(savedColumn, type);
        ColumnSpec widenedColumn = savedColumn.with(draft -> {
            draft.format = mergeFormats(savedColumn, inferredColumn.format(), answers);
            draft.nullMarkers = inference.inferNullMarkers(type, draft.nullMarkers);
            if (draft.pinned.contains(ColumnSpec.Pin.WIDTH)) {
                return;
            }
            if (type.isText() && profile.maxLength > draft.width) {
                draft.width = inferredColumn.width();
            } else if (type == ColumnType.DATE_TIME && !draft.format.zoned()) {
                draft.scale = Math.max(draft.scale, inferredColumn.scale());
            } else if (type.isDecimal()) {
                widenPrecision(draft, profile.getNumberStatistics(draft.format.decimalMark()));
            }
        });
        return profile.countNulls(widenedColumn).hasOccurrences()
                        && !widenedColumn.pinned().contains(ColumnSpec.Pin.NULLABLE)
                ? widenedColumn.with(draft -> draft.nullable = true)
                : widenedColumn;
    }

    private static ValueFormat mergeFormats(ColumnSpec column, ValueFormat inferredFormat, Answers answers) {
        ValueFormat savedFormat = column.format();
        boolean adoptCurrency =
                column.type() == ColumnType.MONEY && savedFormat.unit().isEmpty() && !inferredFormat.isPercent();
        DecimalMark mark = inferredFormat.decimalMark() != null
                        && (savedFormat.decimalMark() == null || answers.decimalMark() != null)
                ? inferredFormat.decimalMark()
                : savedFormat.decimalMark();
        DateOrder order =
                inferredFormat.dateOrder() != null && (savedFormat.dateOrder() == null || answers.dateOrder() != null)
                        ? inferredFormat.dateOrder()
                        : savedFormat.dateOrder();
        return savedFormat
                .withNumbers(mark, adoptCurrency ? inferredFormat.unit() : savedFormat.unit())
                .withDateOrder(order);
    }

    /// Increases precision and scale to fit `statistics`. Never reduces the number of integer digits, because
    /// existing rows may need them.
    private static void widenPrecision(ColumnSpec.Draft column, NumberStatistics statistics) {
        int integerDigits = column.precision - column.scale;
        int scale = Math.max(column.scale, statistics.requiredScale);
        int requiredPrecision = Math.max(integerDigits, statistics.maxIntegerDigits) + scale;
        if (requiredPrecision > column.precision && requiredPrecision <= ColumnSpec.MAX_PRECISION) {
            column.precision =
                    Math.max(requiredPrecision, TypeInference.computePrecision(statistics.maxIntegerDigits, scale));
            column.scale = scale;
        }
    }
}
