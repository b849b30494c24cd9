package landfall.db.server;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.value.Batch;
import landfall.value.ValueParser;

/// Converts a batch's primitive values to the `BigDecimal` values and ISO 8601 strings that some drivers require. The
/// JVM's time zone is never used.
public final class BatchValueConverter {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long MICROS_PER_SECOND = 1_000_000;

    private BatchValueConverter() {}

    public static BigDecimal toBigDecimal(Batch batch, int columnIndex, int row, ColumnSpec column) {
        return ValueParser.Storage.of(column) == ValueParser.Storage.LONG
                ? BigDecimal.valueOf(batch.getLong(columnIndex, row), column.scale())
                : batch.getWideDecimal(columnIndex, row);
    }

    /// Formats `epochValue` as `2024-03-10` or `2024-03-10T02:30:00.5`, with the suffix `+00:00` if `column` is
    /// zoned.
    public static String formatTemporal(long epochValue, ColumnSpec column) {
        if (column.type() == ColumnType.DATE) {
            return LocalDate.ofEpochDay(epochValue).toString();
        }
        long unitsPerSecond = column.scale() > ColumnSpec.MICROSECONDS ? NANOS_PER_SECOND : MICROS_PER_SECOND;
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                Math.floorDiv(epochValue, unitsPerSecond),
                (int) (Math.floorMod(epochValue, unitsPerSecond) * (NANOS_PER_SECOND / unitsPerSecond)),
                ZoneOffset.UTC);
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                + (column.format().zoned() ? "+00:00" : "");
    }
}
