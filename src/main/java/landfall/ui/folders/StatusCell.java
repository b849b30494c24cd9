package landfall.ui.folders;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import landfall.task.CollectedFile;
import landfall.task.CollectedFile.Status;
import landfall.ui.common.ControlFactory;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// Shows a file's status as an icon and a label.
final class StatusCell extends TableCell<CollectedFile, CollectedFile> {
    @Override
    protected void updateItem(@Nullable CollectedFile file, boolean empty) {
        super.updateItem(file, empty);
        setText(file == null || empty ? null : file.status().toString());
        setGraphic(file == null || empty ? null : createStatusIcon(file.status()));
    }

    private static Node createStatusIcon(Status status) {
        return switch (status) {
            case IMPORTED -> ControlFactory.addStyleClasses(new FontIcon(Feather.CHECK_CIRCLE), Styles.SUCCESS);
            case FAILED -> ControlFactory.addStyleClasses(new FontIcon(Feather.X_CIRCLE), Styles.DANGER);
            case RUNNING -> ControlFactory.addStyleClasses(new FontIcon(Feather.PLAY_CIRCLE), Styles.ACCENT);
            case PLANNED, ALREADY_IMPORTED -> new FontIcon(Feather.CHECK);
            case CHANGING, NO_FLAG, HELD, NEEDS_CONSENT, CANCELLED -> new FontIcon(Feather.PAUSE_CIRCLE);
            case WAITING, SETTLING -> new FontIcon(Feather.CLOCK);
            case IGNORED, NO_DELIVERY -> new FontIcon(Feather.MINUS);
        };
    }
}
