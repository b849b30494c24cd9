package landfall.value;

import java.math.BigDecimal;
import java.util.Locale;

/// Converts the displayed text of a workbook cell to its stored value, for a column whose format has
/// [ValueFormat#readsStoredValues].
public final class StoredValues {
    private StoredValues() {}

    /// Returns `0.125` for the percentage `12.5%`, `20:30:00` for the time `8:30 PM`, and any other cell unchanged.
    public static CharSpan toStoredValue(CharSpan cell) {
        return switch (cell.getKind()) {
            case PERCENTAGE -> CharSpan.of(formatFraction(cell.substring(0, cell.length() - 1)), CellKind.NUMBER);
            case TIME -> CharSpan.of(formatFullTime(cell.toString()));
            default -> cell;
        };
    }

    /// Formats `number` without an exponent, unless that would take more than 100 zeros.
    public static String formatNumber(BigDecimal number) {
        return Math.abs(number.scale()) > 100 ? number.toString() : number.toPlainString();
    }

    private static String formatFraction(String percentage) {
        return formatNumber(new BigDecimal(percentage).scaleByPowerOfTen(-2).stripTrailingZeros());
    }

    private static String formatFullTime(String time) {
        String[] fields = time.split("[: ]", -1);
        boolean hasMeridiem = time.endsWith("M");
        long hours = Long.parseLong(fields[0]);
        boolean hasSeconds = fields.length > (hasMeridiem ? 3 : 2);
        return String.format(
                Locale.ROOT,
                "%02d:%s:%s",
                hasMeridiem ? hours % 12 + (time.endsWith("PM") ? 12 : 0) : hours,
                fields[1],
                hasSeconds ? fields[2] : "00");
    }
}
