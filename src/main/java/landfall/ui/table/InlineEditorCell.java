package landfall.ui.table;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Control;
import javafx.scene.control.TableCell;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import landfall.ui.common.ControlFactory;
import org.jspecify.annotations.Nullable;

/// A table cell that always shows its editor control, so that editing takes one click and clicking elsewhere discards
/// no input.
public abstract class InlineEditorCell<R, C extends Control> extends TableCell<R, R> {
    protected final C control;
    private boolean populating;

    protected InlineEditorCell(C control) {
        this.control = control;
        getStyleClass().add("live-cell");
        control.setFocusTraversable(false);
        control.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> {
            if (!control.isFocused()) {
                // Moving the focus first commits any pending edit in another cell.
                getTableView().requestFocus();
            }
            // Keeps the selection if it includes this row, so that an edit can apply to all selected rows.
            if (!getTableView().getSelectionModel().isSelected(getIndex())) {
                getTableView().getSelectionModel().clearAndSelect(getIndex());
            }
        });
    }

    /// Copies the value of `row` into `control`. Returns false if the control does not apply to `row`, which hides
    /// it.
    protected abstract boolean populateControl(R row);

    /// Calls `editAction` with this cell's row. Does nothing if the cell has no row or the change came from
    /// `populateControl`.
    protected void applyEdit(Consumer<R> editAction) {
        R row = getItem();
        if (!populating && row != null) {
            editAction.accept(row);
        }
    }

    /// Updates `control` from the current row. Call it after the row has changed.
    public void refreshControl() {
        R row = getItem();
        populating = true;
        try {
            setGraphic(row != null && !isEmpty() && populateControl(row) ? control : null);
        } finally {
            populating = false;
        }
    }

    @Override
    protected void updateItem(@Nullable R row, boolean empty) {
        super.updateItem(row, empty);
        refreshControl();
    }

    /// A text cell that commits on Enter, on focus loss and when it is reused for another row. Escape restores the
    /// previous text.
    public static class TextFieldCell<R> extends InlineEditorCell<R, TextField> {
        private final Function<R, @Nullable String> valueExtractor;
        private final BiConsumer<R, String> commitHandler;
        private String committedText = "";

        /// @param valueExtractor returns the text to edit, or null if the row has no editable value
        public TextFieldCell(
                String accessibleName,
                Function<R, @Nullable String> valueExtractor,
                BiConsumer<R, String> commitHandler) {
            super(new TextField());
            this.valueExtractor = valueExtractor;
            this.commitHandler = commitHandler;
            control.setAccessibleText(accessibleName);
            ControlFactory.setOnCommit(control, _ -> commitText());
            control.addEventHandler(MouseEvent.MOUSE_PRESSED, _ -> control.requestFocus());
            control.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (event.getCode() == KeyCode.ESCAPE) {
                    control.setText(committedText);
                }
                if (event.getCode() == KeyCode.ESCAPE || event.getCode() == KeyCode.ENTER) {
                    event.consume();
                    getTableView().requestFocus();
                }
            });
        }

        private void commitText() {
            if (!control.getText().equals(committedText)) {
                committedText = control.getText();
                applyEdit(row -> commitHandler.accept(row, committedText));
                refreshControl();
            }
        }

        @Override
        protected void updateItem(@Nullable R row, boolean empty) {
            if (!Objects.equals(row, getItem())) {
                commitText();
            } else if (!control.getText().equals(committedText)) {
                return;
            }
            super.updateItem(row, empty);
        }

        @Override
        protected boolean populateControl(R row) {
            String text = valueExtractor.apply(row);
            if (!control.getText().equals(requireNonNullElse(text, ""))) {
                control.setText(requireNonNullElse(text, ""));
            }
            // TextField strips line breaks, so edits are detected by comparing with the field's text, not the row's.
            committedText = control.getText();
            return text != null;
        }
    }
}
