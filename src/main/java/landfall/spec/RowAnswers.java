package landfall.spec;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/// The user's answers about rows that may or may not be data. They apply to one run and are never saved in a spec.
/// An answer affects only the rows that would otherwise raise its question.
public record RowAnswers(Map<Subject, RowAction> actions) {
    public static final RowAnswers NONE = new RowAnswers(Map.of());

    /// The kind of row that a question is about.
    public enum Subject {
        /// Rows above the header that resemble the data rows.
        ROWS_ABOVE_HEADER("--rows-above-header"),
        /// A row that resembles a header, in a file that is read without one.
        HEADER_ROW("--header-row"),
        /// Rows that resemble totals, but cannot be verified against the other rows.
        TOTALS_ROWS("--totals-rows"),
        /// A last row that appears to be truncated.
        LAST_ROW("--last-row");

        private final String option;

        Subject(String option) {
            this.option = option;
        }

        /// Returns the choice that answers this subject's question with `action`.
        public Question.Choice createChoice(String label, RowAction action) {
            return new Question.Choice(label, option + " " + action, answers -> answers.withRowAction(this, action));
        }
    }

    public RowAnswers {
        actions = Map.copyOf(actions);
    }

    public Optional<RowAction> findAction(Subject subject) {
        return Optional.ofNullable(actions.get(subject));
    }

    public boolean hasAction(Subject subject, RowAction action) {
        return actions.get(subject) == action;
    }

    public RowAnswers withAction(Subject subject, RowAction action) {
        Map<Subject, RowAction> newActions = new EnumMap<>(Subject.class);
        newActions.putAll(actions);
        newActions.put(subject, action);
        return new RowAnswers(newActions);
    }
}
