package landfall.spec;

import java.util.Locale;

/// The field order of an all-numeric date. A date that starts with a four-digit year does not need one.
public enum DateOrder {
    MDY("month first"),
    DMY("day first"),
    YMD("year first");

    private final String label;

    DateOrder(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
