package landfall.scan;

import java.util.List;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.Question;

/// A proposed spec for a file, with the questions that the user must answer and the notices to display.
///
/// @param typeSuggestions for a saved spec, one entry per column whose values no longer parse as its type
public record Proposal(
        DataFileSpec spec, List<Question> questions, List<Notice> notices, List<TypeSuggestion> typeSuggestions) {
    /// A type that can hold both the column's existing values and the values in this file.
    public record TypeSuggestion(String columnName, ColumnType type) {
        public Notice toNotice() {
            return Notice.of(columnName + " would fit as " + type + ".")
                    .withRemedy(new Remedy.ChangeType(columnName, type.toString()));
        }
    }
}
