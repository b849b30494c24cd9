package landfall.spec;

/// The eight column types, in the order in which type inference tries them.
public enum ColumnType {
    BOOLEAN("Boolean"),
    INTEGER("Integer"),
    NUMERIC_STRING("NumericString"),
    MONEY("Money"),
    MEASURE("Measure"),
    DATE("Date"),
    DATE_TIME("DateTime"),
    STRING("String");

    private final String label;

    ColumnType(String label) {
        this.label = label;
    }

    public boolean isText() {
        return this == STRING || this == NUMERIC_STRING;
    }

    public boolean isDecimal() {
        return this == MONEY || this == MEASURE;
    }

    public boolean isNumber() {
        return this == INTEGER || isDecimal();
    }

    public boolean isTemporal() {
        return this == DATE || this == DATE_TIME;
    }

    /// Returns whether every value of this type converts to `other` without loss of meaning.
    public boolean fitsIn(ColumnType other) {
        return other == this
                || other == STRING
                || switch (this) {
                    case BOOLEAN -> other.isNumber();
                    case INTEGER -> other.isDecimal() || other == NUMERIC_STRING;
                    case MONEY, MEASURE -> other.isDecimal();
                    case DATE -> other == DATE_TIME;
                    case NUMERIC_STRING, DATE_TIME, STRING -> false;
                };
    }

    @Override
    public String toString() {
        return label;
    }
}
