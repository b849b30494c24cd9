package landfall.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import landfall.base.LandfallException;

/// A three-way merge that applies one user's edits to a spec version that another user saved concurrently.
public final class SpecRebase {
    private SpecRebase() {}

    /// Applies the changes from `base` to `ours` onto `theirs`. Throws, naming the column or setting, if both sides
    /// changed it differently.
    public static DataFileSpec rebase(DataFileSpec theirs, DataFileSpec base, DataFileSpec ours) {
        // An edit cannot add, remove or reorder columns, so the columns of `ours` have the same indexes as those of
        // `base`.
        ColumnMatch match = new ColumnMatch(
                base.columns(),
                theirs.columns().stream().map(ColumnSpec::header).toList(),
                base.format().hasHeader(),
                Map.of());
        List<ColumnSpec> columns = new ArrayList<>(theirs.columns());
        for (int i = 0; i < base.columns().size(); i++) {
            ColumnSpec baseColumn = base.columns().get(i);
            ColumnSpec editedColumn = ours.columns().get(i);
            int columnIndex = match.getFieldIndex(i);
            if (columnIndex != ColumnMatch.ABSENT) {
                columns.set(
                        columnIndex,
                        mergeValue(
                                "the column " + baseColumn.name(), columns.get(columnIndex), baseColumn, editedColumn));
            } else if (!editedColumn.equals(baseColumn)) {
                throw createConflictError("the column " + baseColumn.name());
            }
        }
        return theirs.withColumns(columns)
                .withSettings(mergeValue("the load settings", theirs.settings(), base.settings(), ours.settings()))
                .withKeyConfirmed(
                        mergeValue("the key", theirs.keyConfirmed(), base.keyConfirmed(), ours.keyConfirmed()));
    }

    private static <T> T mergeValue(String subject, T theirs, T base, T ours) {
        if (!ours.equals(base) && !theirs.equals(base) && !ours.equals(theirs)) {
            throw createConflictError(subject);
        }
        return ours.equals(base) ? theirs : ours;
    }

    private static LandfallException createConflictError(String subject) {
        return LandfallException.refused("You have both changed " + subject
                + ". Undo your change to it, or open their version and make yours there.");
    }
}
