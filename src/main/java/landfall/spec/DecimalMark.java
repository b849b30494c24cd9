package landfall.spec;

import java.util.Locale;

/// The decimal separator. The other of the two characters is the thousands separator.
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final char thousands;

    DecimalMark(char mark, char thousands) {
        this.mark = mark;
        this.thousands = thousands;
    }

    public char mark() {
        return mark;
    }

    public char thousands() {
        return thousands;
    }

    public String label() {
        return "decimal " + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
