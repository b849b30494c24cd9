package landfall.merge;

import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.base.Remedy.Action;

/// A failed precondition that blocks a merge.
public record MergeViolation(Kind kind, Notice notice) {
    /// Creates a violation with the usual remedy of `kind`.
    public MergeViolation(Kind kind, String text) {
        this(kind, Notice.error(text, kind.remedy));
    }

    /// Returns a copy that offers `alternatives` in place of its kind's usual remedy.
    public MergeViolation withRemedy(Remedy... alternatives) {
        return new MergeViolation(kind, notice.withRemedy(Remedy.anyOf(alternatives)));
    }

    /// Returns the text with the command-line options of the remedy.
    public String message() {
        return notice.formatWithOptions();
    }

    @SuppressWarnings("ImmutableEnumChecker") // A Remedy is immutable.
    public enum Kind {
        INVALID_ROWS("Too many invalid rows", Action.ALLOW_INVALID_ROWS),
        UNCONFIRMED_KEY("The key is not confirmed", Action.CHANGE_KEY),
        MASS_DELETE("More than half of the rows would be deleted", Action.ALLOW_MASS_DELETE),
        OLDER_FILE("A newer file is already imported", Action.ALLOW_OLDER_FILE),
        DUPLICATE_FILE("The same file is already imported", Action.ALLOW_DUPLICATE_FILE),
        LOST_ZEROS("Stored codes would lose zeros", Action.ALLOW_LOST_ZEROS),
        DUPLICATE_KEYS("Duplicate keys", Action.CHANGE_KEY),
        NO_KEY("There is no key", Action.ADD_KEY, Action.USE_APPEND_MODE, Action.USE_REPLACE_MODE),
        DELETE_SCOPE("Deleting needs a scope", Action.SET_PARENT_KEY, Action.DELETE_IN_WHOLE_TABLE),
        UNSAFE_REPLACE("Invalid rows prevent Replace", Action.CHANGE_MODE),
        CONTROL_TOTAL("A control total does not match");

        private final String title;
        private final Remedy remedy;

        Kind(String title, Remedy... alternatives) {
            this.title = title;
            remedy = Remedy.anyOf(alternatives);
        }

        /// Returns the title. It contains no cell value, so it can be stored in the history.
        public String getTitle() {
            return title;
        }

        public Remedy getRemedy() {
            return remedy;
        }

        /// Returns whether the merge may proceed despite this violation if the user consents.
        public boolean isWaivable() {
            return switch (this) {
                case INVALID_ROWS, MASS_DELETE, OLDER_FILE, DUPLICATE_FILE, LOST_ZEROS -> true;
                default -> false;
            };
        }
    }
}
