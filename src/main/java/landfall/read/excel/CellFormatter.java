package landfall.read.excel;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import landfall.value.StoredValues;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/// Converts a workbook cell to text: dates in ISO format, numbers without floating-point representation error, and
/// percentages and times as they are displayed but without rounding.
final class CellFormatter {
    /// Spreadsheets have 15 significant digits. The 2 additional digits that they save are floating-point
    /// representation error.
    private static final MathContext SPREADSHEET_PRECISION = new MathContext(15, RoundingMode.HALF_EVEN);

    private static final Pattern FORMAT_LITERALS =
            Pattern.compile("\"[^\"]*\"|\\\\.|[_*].|\\[(?![hms]+])[^]]*]|general|am/pm");
    private static final Pattern ESCAPE_SEQUENCE = Pattern.compile("_x([0-9A-Fa-f]{4})_");
    private static final int MAX_CACHED_FORMATS = 1000;
    private static final Map<String, NumberFormatKind> FORMAT_KIND_CACHE = new ConcurrentHashMap<>();

    private enum NumberFormatKind {
        NUMBER,
        /// Displayed with leading zeros, such as a ZIP code with the format `00000`.
        PADDED,
        DATE,
        DATE_TIME,
        TIME,
        PERCENTAGE
    }

    private CellFormatter() {}

    /// Returns the text and kind of `cell`, or null if it is empty.
    static @Nullable CharSpan formatCell(@Nullable Cell cell) {
        Object value = cell == null ? null : cell.getValue();
        if (cell == null || value == null) {
            return null;
        }
        if (!(value instanceof BigDecimal number)) {
            String text = CharSpan.of(value.toString()).trim().toString();
            return text.isEmpty() ? null : CharSpan.of(text.contains("_x") ? unescape(text) : text);
        }
        String format = requireNonNullElse(cell.getDataFormatString(), "");
        NumberFormatKind formatKind =
                isBuiltInDate(cell.getDataFormatId()) ? NumberFormatKind.DATE : getFormatKind(format);
        if (number.signum() < 0 && formatKind != NumberFormatKind.PERCENTAGE) {
            return toNumberCell(number);
        }
        return switch (formatKind) {
            case NUMBER -> toNumberCell(number);
            case PERCENTAGE -> CharSpan.of(formatNumber(number.scaleByPowerOfTen(2)) + "%", CellKind.PERCENTAGE);
            case PADDED ->
                number.stripTrailingZeros().scale() > 0
                        ? toNumberCell(number)
                        : CharSpan.of(formatZeroPadded(formatNumber(number), format));
            case DATE, DATE_TIME -> {
                LocalDateTime time = cell.asDate();
                yield CharSpan.of(
                        formatKind == NumberFormatKind.DATE
                                        && time.toLocalTime().equals(LocalTime.MIDNIGHT)
                                ? time.toLocalDate().toString()
                                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
            }
            case TIME -> CharSpan.of(formatTime(number, format.toLowerCase(Locale.ROOT)), CellKind.TIME);
        };
    }

    /// Returns `number` as a typed number if it has a decimal point. A whole number is the same under every decimal
    /// mark, so it stays plain text, which the scan and the load process faster.
    private static CharSpan toNumberCell(BigDecimal number) {
        String text = formatNumber(number);
        return CharSpan.of(text, text.contains(".") ? CellKind.NUMBER : CellKind.TEXT);
    }

    private static String unescape(String text) {
        return ESCAPE_SEQUENCE
                .matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
    }

    private static String formatNumber(BigDecimal number) {
        BigDecimal normalized = number.stripTrailingZeros();
        BigDecimal rounded = normalized.scale() <= 0
                ? normalized
                : normalized.round(SPREADSHEET_PRECISION).stripTrailingZeros();
        return StoredValues.formatNumber(rounded);
    }

    /// Replaces the zeros of `format` with `digits` from right to left and keeps its dashes, as in `000-00-0000`.
    private static String formatZeroPadded(String digits, String format) {
        StringBuilder text = new StringBuilder(format.replace("\\", ""));
        int remainingDigits = digits.length();
        for (int index = text.length() - 1; index >= 0 && remainingDigits > 0; index--) {
            if (text.charAt(index) == '0') {
                text.setCharAt(index, digits.charAt(--remainingDigits));
            }
        }
        return digits.substring(0, remainingDigits) + text;
    }

    /// Formats `days` with the hour padding, seconds and AM or PM of `lowerCaseFormat`. Hours, nonzero seconds and
    /// whole days (as hours) are included even if the format hides them.
    private static String formatTime(BigDecimal days, String lowerCaseFormat) {
        long millis = days.multiply(BigDecimal.valueOf(86_400_000))
                .setScale(0, RoundingMode.HALF_UP)
                .longValue();
        long hours = millis / 3_600_000;
        String formatCodes = FORMAT_LITERALS.matcher(lowerCaseFormat).replaceAll("");
        boolean hasMeridiem = lowerCaseFormat.contains("am/pm") && hours < 24;
        boolean padsHours = formatCodes.contains("hh") || !formatCodes.contains("h");
        StringBuilder time = new StringBuilder(String.format(
                Locale.ROOT,
                padsHours ? "%02d:%02d" : "%d:%02d",
                hasMeridiem ? (hours + 11) % 12 + 1 : hours,
                millis / 60_000 % 60));
        if (formatCodes.contains("s") || millis % 60_000 != 0) {
            time.append(String.format(Locale.ROOT, ":%02d", millis / 1000 % 60));
        }
        if (millis % 1000 != 0) {
            time.append(String.format(Locale.ROOT, ".%03d", millis % 1000));
        }
        return time.append(!hasMeridiem ? "" : hours < 12 ? " AM" : " PM").toString();
    }

    /// Returns whether `formatId` is a built-in East Asian date format, for which a workbook stores no format
    /// string.
    private static boolean isBuiltInDate(@Nullable Integer formatId) {
        return formatId != null
                && ((formatId >= 27 && formatId <= 31) || formatId == 36 || (formatId >= 50 && formatId <= 58));
    }

    private static NumberFormatKind getFormatKind(String format) {
        if (FORMAT_KIND_CACHE.size() > MAX_CACHED_FORMATS) {
            FORMAT_KIND_CACHE.clear();
        }
        return FORMAT_KIND_CACHE.computeIfAbsent(format, CellFormatter::classifyFormat);
    }

    private static NumberFormatKind classifyFormat(String format) {
        if (format.matches("00[0\\\\-]*")) {
            return NumberFormatKind.PADDED;
        }
        String formatCodes =
                FORMAT_LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean hasTime = formatCodes.contains("h") || formatCodes.contains("s");
        if (formatCodes.contains("y") || formatCodes.contains("d") || (formatCodes.contains("m") && !hasTime)) {
            return hasTime ? NumberFormatKind.DATE_TIME : NumberFormatKind.DATE;
        }
        if (hasTime) {
            return NumberFormatKind.TIME;
        }
        return formatCodes.contains("%") ? NumberFormatKind.PERCENTAGE : NumberFormatKind.NUMBER;
    }
}
