package landfall.spec;

/// Defines how a merge treats the existing rows of the table.
public enum MergeMode {
    INSERT_UPDATE("insert-update", "Add new rows and update changed ones"),
    INSERT_UPDATE_SOFT_DELETE("soft-delete", "Add and update, and mark missing rows as deleted"),
    INSERT_UPDATE_HARD_DELETE("hard-delete", "Add and update, and delete missing rows"),
    APPEND("append", "Add every row, without comparing"),
    REPLACE("replace", "Replace all the table's rows");

    private final String option;
    private final String label;

    MergeMode(String option, String label) {
        this.option = option;
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean matchesByKey() {
        return this != APPEND && this != REPLACE;
    }

    /// Returns whether this mode deletes or soft-deletes the rows whose key is absent from the incoming data.
    public boolean deletesMissing() {
        return this == INSERT_UPDATE_SOFT_DELETE || this == INSERT_UPDATE_HARD_DELETE;
    }

    public boolean deletes() {
        return deletesMissing() || this == REPLACE;
    }

    @Override
    public String toString() {
        return option;
    }
}
