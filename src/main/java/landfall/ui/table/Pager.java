package landfall.ui.table;

import atlantafx.base.theme.Styles;
import java.util.function.IntConsumer;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import landfall.base.MessageFormatter;
import landfall.ui.common.ControlFactory;
import org.kordamp.ikonli.feather.Feather;

/// Pagination control: Previous and Next buttons, and a label with the current item range.
public final class Pager extends HBox {
    private final int pageSize;
    private final IntConsumer onPageChanged;
    private final Label rangeLabel = ControlFactory.addStyleClasses(new Label(), Styles.TEXT_MUTED);
    private final Button previousButton;
    private final Button nextButton;
    private long totalCount;
    private int pageIndex;

    /// @param itemNoun the plural name of the paged items, used in the button names and the Next button's id
    public Pager(String itemNoun, int pageSize, IntConsumer onPageChanged) {
        this.pageSize = pageSize;
        this.onPageChanged = onPageChanged;
        previousButton = ControlFactory.createIconButton(
                "Previous " + itemNoun, Feather.CHEVRON_LEFT, () -> goToPage(pageIndex - 1));
        nextButton = ControlFactory.assignId(
                ControlFactory.createIconButton(
                        "Next " + itemNoun, Feather.CHEVRON_RIGHT, () -> goToPage(pageIndex + 1)),
                "next-" + itemNoun);
        getChildren().addAll(previousButton, rangeLabel, nextButton);
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(USE_PREF_SIZE);
        ControlFactory.setDisplayed(this, false);
    }

    /// Sets the total to `itemCount` and shows the first page. The pager is visible only if there is more than one
    /// page.
    public void reset(long itemCount) {
        totalCount = itemCount;
        ControlFactory.setDisplayed(this, itemCount > pageSize);
        goToPage(0);
    }

    private void goToPage(int targetPageIndex) {
        pageIndex = targetPageIndex;
        long fromIndex = (long) pageIndex * pageSize;
        long toIndex = Math.min(totalCount, fromIndex + pageSize);
        rangeLabel.setText(MessageFormatter.formatNumber(fromIndex + 1) + "–" + MessageFormatter.formatNumber(toIndex)
                + " of " + MessageFormatter.formatNumber(totalCount));
        previousButton.setDisable(pageIndex == 0);
        nextButton.setDisable(toIndex == totalCount);
        onPageChanged.accept(pageIndex);
    }
}
