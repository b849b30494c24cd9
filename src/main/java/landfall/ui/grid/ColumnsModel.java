package landfall.ui.grid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.value.RuleValidator;

/// View model of a spec's editable columns, with undo and redo. Columns are identified by index.
public final class ColumnsModel {
    private record Snapshot(List<ColumnSpec> columns, boolean keyConfirmed) {}

    private final ObjectProperty<Snapshot> currentSnapshot = new SimpleObjectProperty<>(new Snapshot(List.of(), false));
    private final Deque<Snapshot> redoStack = new ArrayDeque<>();
    private final Deque<Snapshot> undoStack = new ArrayDeque<>();
    /// Why the last edit was rejected, or an empty string if it was applied.
    public final StringProperty validationError = new SimpleStringProperty("");

    private ColumnProfileProvider profileProvider = ColumnProfileProvider.NONE;

    /// Replaces the columns and clears the undo and redo stacks.
    public void reset(List<ColumnSpec> columns, boolean keyConfirmed, ColumnProfileProvider profileProvider) {
        undoStack.clear();
        replaceColumns(columns, keyConfirmed, profileProvider);
    }

    /// Replaces the columns without recording an edit. The undo stack is preserved if the column count is
    /// unchanged.
    public void replaceColumns(List<ColumnSpec> columns, boolean keyConfirmed, ColumnProfileProvider profileProvider) {
        if (columns.size() != getColumns().size()) {
            undoStack.clear();
        }
        redoStack.clear();
        this.profileProvider = profileProvider;
        validationError.set("");
        currentSnapshot.set(new Snapshot(List.copyOf(columns), keyConfirmed));
    }

    /// Returns an observable that is invalidated whenever the columns change.
    public javafx.beans.Observable getChangeObservable() {
        return currentSnapshot;
    }

    public void addChangeListener(Runnable listener) {
        currentSnapshot.addListener((InvalidationListener) _ -> {
            currentSnapshot.get();
            listener.run();
        });
    }

    public List<ColumnSpec> getColumns() {
        return currentSnapshot.get().columns;
    }

    public ColumnSpec getColumn(int index) {
        return getColumns().get(index);
    }

    public boolean isKeyConfirmed() {
        return currentSnapshot.get().keyConfirmed;
    }

    public ColumnProfileProvider getProfileProvider() {
        return profileProvider;
    }

    public boolean canUndo() {
        return !undoStack.isEmpty();
    }

    public boolean canRedo() {
        return !redoStack.isEmpty();
    }

    public void undo() {
        restoreSnapshot(undoStack, redoStack);
    }

    public void redo() {
        restoreSnapshot(redoStack, undoStack);
    }

    private void restoreSnapshot(Deque<Snapshot> sourceStack, Deque<Snapshot> targetStack) {
        if (!sourceStack.isEmpty()) {
            targetStack.push(currentSnapshot.get());
            validationError.set("");
            currentSnapshot.set(sourceStack.pop());
        }
    }

    public void setLoad(Collection<Integer> indexes, boolean load) {
        editColumns(indexes, draft -> {
            draft.load = load;
            draft.key &= load;
        });
    }

    /// Adds the columns at `indexes` to the key, or removes them from it. Either change confirms the key.
    public void setKey(Collection<Integer> indexes, boolean key) {
        applyChange(
                indexes,
                true,
                (_, column) -> column.with(draft -> {
                    draft.key = key;
                    draft.load |= key;
                }));
    }

    public void confirmKey() {
        applyChange(List.of(), true, (_, column) -> column);
    }

    public void setNullable(Collection<Integer> indexes, boolean nullable) {
        editColumns(indexes, draft -> {
            draft.nullable = nullable;
            draft.pinned.add(ColumnSpec.Pin.NULLABLE);
        });
    }

    public void setType(Collection<Integer> indexes, ColumnType type) {
        applyChange(
                indexes,
                isKeyConfirmed(),
                (index, column) -> column.type() == type ? column : profileProvider.changeType(index, column, type));
    }

    public void setName(int index, String name) {
        editColumns(List.of(index), draft -> {
            draft.name = name.strip();
            Optional<String> nameError = ColumnNames.findNameError(draft.name)
                    .or(() -> IntStream.range(0, getColumns().size())
                            .filter(otherIndex -> otherIndex != index
                                    && getColumn(otherIndex).name().equalsIgnoreCase(draft.name))
                            .mapToObj(_ -> "Another column is named " + draft.name + ".")
                            .findFirst());
            nameError.ifPresent(ColumnsModel::rejectEdit);
        });
    }

    /// Sets and pins the size of the columns at `indexes`.
    ///
    /// @param size a text column's width, or a decimal column's precision and scale, such as "18,2"
    public void setSize(Collection<Integer> indexes, String size) {
        Matcher widthMatcher = Pattern.compile("\\s*(\\d{1,8})\\s*").matcher(size);
        Matcher decimalMatcher =
                Pattern.compile("\\s*(\\d{1,2})\\s*[,.]\\s*(\\d{1,2})\\s*").matcher(size);
        editColumns(indexes, draft -> {
            if (draft.type.isText() && widthMatcher.matches()) {
                draft.width = Integer.parseInt(widthMatcher.group(1));
            } else if (draft.type.isDecimal() && decimalMatcher.matches()) {
                draft.precision = Integer.parseInt(decimalMatcher.group(1));
                draft.scale = Integer.parseInt(decimalMatcher.group(2));
            } else if (indexes.size() == 1) {
                rejectEdit("Invalid size " + MessageFormatter.quote(size) + ". "
                        + (draft.type.isText()
                                ? "The width must be a whole number, such as 100."
                                : "Enter the precision (total digits) and scale (decimal places), such as 18,2."));
            } else {
                return;
            }
            draft.pinned.add(ColumnSpec.Pin.WIDTH);
        });
    }

    /// Applies `change` to the columns at `indexes` as one undoable edit.
    public void editColumns(Collection<Integer> indexes, Consumer<ColumnSpec.Draft> change) {
        applyChange(indexes, isKeyConfirmed(), (_, column) -> column.with(change));
    }

    private static void rejectEdit(String message) {
        throw LandfallException.usage(message);
    }

    private void applyChange(
            Collection<Integer> indexes, boolean keyConfirmed, BiFunction<Integer, ColumnSpec, ColumnSpec> change) {
        List<ColumnSpec> updatedColumns = new ArrayList<>(getColumns());
        try {
            for (int index : indexes) {
                updatedColumns.set(index, change.apply(index, updatedColumns.get(index)));
                RuleValidator.validate(updatedColumns.get(index));
            }
        } catch (LandfallException e) {
            validationError.set(e.getText());
            return;
        }
        validationError.set("");
        Snapshot nextSnapshot = new Snapshot(List.copyOf(updatedColumns), keyConfirmed);
        if (!nextSnapshot.equals(currentSnapshot.get())) {
            undoStack.push(currentSnapshot.get());
            redoStack.clear();
            currentSnapshot.set(nextSnapshot);
        }
    }
}
