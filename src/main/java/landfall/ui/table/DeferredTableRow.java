package landfall.ui.table;

import javafx.scene.control.Skin;
import javafx.scene.control.SkinBase;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableRow;
import landfall.ui.common.FrameTaskQueue;
import org.jspecify.annotations.Nullable;

/// A table row that defers creating its cells to the [FrameTaskQueue]. Creating all cells of a table in one frame would
/// freeze the window.
class DeferredTableRow<R> extends TableRow<R> {
    private boolean cellCreationPending;

    @Override
    protected Skin<?> createDefaultSkin() {
        return new SkinBase<TableRow<R>>(this) {
            @Override
            protected double computePrefWidth(double height, double top, double right, double bottom, double left) {
                return getTableView().getColumns().stream()
                        .mapToDouble(TableColumnBase::getWidth)
                        .sum();
            }
        };
    }

    @Override
    protected void updateItem(@Nullable R row, boolean empty) {
        super.updateItem(row, empty);
        if (!empty && !cellCreationPending && !(getSkin() instanceof javafx.scene.control.skin.TableRowSkin)) {
            cellCreationPending = true;
            FrameTaskQueue.add(this::createCells);
        }
    }

    private void createCells() {
        cellCreationPending = false;
        if (getScene() != null) {
            setSkin(super.createDefaultSkin());
            applyCss();
            layout();
        }
    }
}
