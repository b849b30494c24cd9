package landfall.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.List;
import landfall.spec.ColumnSpec;

/// A columnar buffer of typed rows to be written to a database. Values that fit in 64 bits are stored as primitives.
public final class Batch {
    private final long[] lineNumbers;
    private final boolean[][] nulls;
    private final long[][] longValues;
    private final byte[][][] utf8Values;
    private final BigDecimal[][] wideDecimals;
    private int size;

    public Batch(List<ColumnSpec> columns, int capacity) {
        lineNumbers = new long[capacity];
        nulls = new boolean[columns.size()][capacity];
        longValues = new long[columns.size()][];
        utf8Values = new byte[columns.size()][][];
        wideDecimals = new BigDecimal[columns.size()][];
        for (int i = 0; i < columns.size(); i++) {
            switch (ValueParser.Storage.of(columns.get(i))) {
                case LONG -> longValues[i] = new long[capacity];
                case STRING -> utf8Values[i] = new byte[capacity][];
                case BIG_DECIMAL -> wideDecimals[i] = new BigDecimal[capacity];
            }
        }
    }

    /// Stores the last value parsed by `parser` in the current row. The row is not counted until [#endRow] is
    /// called.
    public void setValue(int columnIndex, ValueParser parser) {
        if (parser.isNull()) {
            nulls[columnIndex][size] = true;
        } else if (parser.getStorage() == ValueParser.Storage.LONG) {
            setLong(columnIndex, parser.getLong());
        } else if (parser.getStorage() == ValueParser.Storage.STRING) {
            setUtf8(columnIndex, parser.getUtf8());
        } else {
            nulls[columnIndex][size] = false;
            wideDecimals[columnIndex][size] = parser.getWideDecimal();
        }
    }

    void setLong(int columnIndex, long value) {
        nulls[columnIndex][size] = false;
        longValues[columnIndex][size] = value;
    }

    void setUtf8(int columnIndex, byte[] utf8) {
        nulls[columnIndex][size] = false;
        utf8Values[columnIndex][size] = utf8;
    }

    public void endRow(long lineNumber) {
        lineNumbers[size++] = lineNumber;
    }

    public int size() {
        return size;
    }

    public long getLineNumber(int rowIndex) {
        return lineNumbers[rowIndex];
    }

    /// Returns the backing array of source line numbers. Only the first `size()` elements are valid.
    public long[] getLineNumbers() {
        return lineNumbers;
    }

    public boolean isNull(int columnIndex, int rowIndex) {
        return nulls[columnIndex][rowIndex];
    }

    /// Returns the value in the encoding described at [ValueParser.Storage#LONG].
    public long getLong(int columnIndex, int rowIndex) {
        return longValues[columnIndex][rowIndex];
    }

    public String getString(int columnIndex, int rowIndex) {
        return new String(getUtf8(columnIndex, rowIndex), UTF_8);
    }

    public byte[] getUtf8(int columnIndex, int rowIndex) {
        return utf8Values[columnIndex][rowIndex];
    }

    public BigDecimal getWideDecimal(int columnIndex, int rowIndex) {
        return wideDecimals[columnIndex][rowIndex];
    }
}
