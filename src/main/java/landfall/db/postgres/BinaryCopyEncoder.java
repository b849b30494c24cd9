package landfall.db.postgres;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import landfall.spec.ColumnSpec;
import landfall.value.Batch;
import landfall.value.ValueParser;

/// Encodes batches in the binary `COPY` format directly from their primitive values. Not thread-safe.
final class BinaryCopyEncoder {
    /// PostgreSQL's epoch, 2000-01-01, in days since 1970-01-01.
    private static final long EPOCH_DAYS = 10_957;

    private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400 * 1_000_000;
    /// A `numeric` is encoded as a sequence of base-10,000 digits.
    private static final int NUMERIC_BASE = 10_000;

    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000, NUMERIC_BASE};
    private static final short NEGATIVE_SIGN = 0x4000;
    /// An upper bound on the encoded size of any value except text.
    private static final int MAX_FIXED_VALUE_BYTES = 64;

    private final ColumnSpec[] columns;
    private final short[] digits = new short[ColumnSpec.MAX_PRECISION];
    private ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

    BinaryCopyEncoder(List<ColumnSpec> columns) {
        this.columns = columns.toArray(ColumnSpec[]::new);
    }

    static ByteBuffer createHeader() {
        return ByteBuffer.allocate(19)
                .put("PGCOPY\n\377\r\n\0".getBytes(java.nio.charset.StandardCharsets.ISO_8859_1))
                .putInt(0)
                .putInt(0);
    }

    /// Encodes `batch`. Returns a buffer with the data before its position, which the next call overwrites.
    ByteBuffer encode(Batch batch) {
        buffer.clear();
        for (int row = 0; row < batch.size(); row++) {
            ensureCapacity(MAX_FIXED_VALUE_BYTES);
            buffer.putShort((short) (columns.length + 1)).putInt(Long.BYTES).putLong(batch.getLineNumber(row));
            for (int i = 0; i < columns.length; i++) {
                ensureCapacity(MAX_FIXED_VALUE_BYTES);
                if (batch.isNull(i, row)) {
                    buffer.putInt(-1);
                } else {
                    writeValue(batch, i, row);
                }
            }
        }
        return buffer;
    }

    private void writeValue(Batch batch, int columnIndex, int row) {
        ColumnSpec column = columns[columnIndex];
        switch (column.type()) {
            case BOOLEAN -> buffer.putInt(1).put((byte) batch.getLong(columnIndex, row));
            case INTEGER -> buffer.putInt(Long.BYTES).putLong(batch.getLong(columnIndex, row));
            case DATE -> buffer.putInt(Integer.BYTES).putInt((int) (batch.getLong(columnIndex, row) - EPOCH_DAYS));
            case DATE_TIME -> buffer.putInt(Long.BYTES).putLong(batch.getLong(columnIndex, row) - EPOCH_MICROS);
            case NUMERIC_STRING, STRING -> writeText(batch.getUtf8(columnIndex, row));
            case MONEY, MEASURE -> {
                if (ValueParser.Storage.of(column) == ValueParser.Storage.LONG) {
                    writeNumeric(batch.getLong(columnIndex, row), column.scale());
                } else {
                    writeNumeric(batch.getWideDecimal(columnIndex, row), column.scale());
                }
            }
        }
    }

    private void writeText(byte[] bytes) {

        ensureCapacity(Integer.BYTES + bytes.length);
        buffer.putInt(bytes.length).put(bytes);
    }

    private void writeNumeric(long unscaled, int scale) {
        long remaining = Math.abs(unscaled);
        int digitCount = 0;
        // The decimal point must fall between two base-10,000 digits, so the last digit may need zero padding.
        int partialDigitWidth = scale % 4;
        if (partialDigitWidth > 0) {
            digits[digitCount++] =
                    (short) (remaining % POWERS_OF_TEN[partialDigitWidth] * POWERS_OF_TEN[4 - partialDigitWidth]);
            remaining /= POWERS_OF_TEN[partialDigitWidth];
        }
        for (; remaining > 0; remaining /= NUMERIC_BASE) {
            digits[digitCount++] = (short) (remaining % NUMERIC_BASE);
        }
        writeDigits(digitCount, unscaled < 0, scale);
    }

    private void writeNumeric(BigDecimal value, int scale) {
        if (value.precision() <= ColumnSpec.NARROW_PRECISION) {
            writeNumeric(value.scaleByPowerOfTen(scale).longValue(), scale);
            return;
        }
        BigInteger base = BigInteger.valueOf(NUMERIC_BASE);
        int digitCount = 0;
        for (BigInteger remaining = value.abs()
                        .movePointRight(countFractionDigits(scale) * 4)
                        .toBigInteger();
                remaining.signum() > 0;
                remaining = remaining.divide(base)) {
            digits[digitCount++] = remaining.mod(base).shortValue();
        }
        writeDigits(digitCount, value.signum() < 0, scale);
    }

    private static int countFractionDigits(int scale) {
        return (scale + 3) / 4;
    }

    /// Writes the `numeric` header and the first `digitCount` elements of `digits`, which holds the least
    /// significant digit first.
    private void writeDigits(int digitCount, boolean negative, int scale) {
        buffer.putInt(Short.BYTES * (4 + digitCount))
                .putShort((short) digitCount)
                .putShort((short) (digitCount - countFractionDigits(scale) - 1))
                .putShort(negative ? NEGATIVE_SIGN : 0)
                .putShort((short) scale);
        for (int i = digitCount - 1; i >= 0; i--) {
            buffer.putShort(digits[i]);
        }
    }

    private void ensureCapacity(int byteCount) {
        if (buffer.remaining() < byteCount) {
            buffer = ByteBuffer.allocate(Math.max(buffer.capacity() * 2, buffer.position() + byteCount))
                    .put(buffer.flip());
        }
    }
}
