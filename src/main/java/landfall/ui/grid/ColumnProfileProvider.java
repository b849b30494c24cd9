package landfall.ui.grid;

import java.util.List;
import java.util.Optional;
import landfall.scan.ColumnSummary;
import landfall.scan.NearMiss;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.ValueFormat;

/// Provides statistics and validation results for the values of the grid's columns. The default methods, which `NONE`
/// uses, cover the case without a file.
public interface ColumnProfileProvider {
    ColumnProfileProvider NONE = new ColumnProfileProvider() {};

    /// Returns `column` with the user-selected `type` pinned, sized for its values.
    default ColumnSpec changeType(int columnIndex, ColumnSpec column, ColumnType type) {
        return column.with(draft -> {
            int width = draft.width;
            if (!(type.isDecimal() && draft.type.isDecimal())) {
                draft.takeTypeOf(ColumnSpec.of("", type));
                draft.width = width;
                draft.format = ValueFormat.PLAIN
                        .withFirstYear(draft.format.firstYear())
                        .withCellsAsDisplayed(!draft.format.readsStoredValues());
                draft.rules = new ColumnRules(List.of(), null, null, draft.rules.pattern());
            }
            draft.type = type;
            draft.nullMarkers = type == ColumnType.STRING ? ColumnSpec.STANDARD_NULL_MARKERS : draft.nullMarkers;
            draft.pinned.add(ColumnSpec.Pin.TYPE);
            draft.reason = "The type was chosen, not inferred.";
        });
    }

    /// Returns the reasons why values would be invalid in `column`, or an empty list if all are valid.
    default List<String> getValidationErrors(int columnIndex, ColumnSpec column) {
        return List.of();
    }

    default Optional<NearMiss> findNearMiss(int columnIndex, ColumnSpec column) {
        return Optional.empty();
    }

    default Optional<ColumnSummary> getSummary(int columnIndex, ColumnSpec column) {
        return Optional.empty();
    }

    /// Returns sample values for display, or substitute text if there are none: by default the column's
    /// description.
    default String formatSamples(int columnIndex, ColumnSpec column) {
        return column.description();
    }
}
