package landfall.spec;

import java.util.Locale;

/// What to do with a row that may or may not be data.
public enum RowAction {
    LOAD,
    SKIP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
