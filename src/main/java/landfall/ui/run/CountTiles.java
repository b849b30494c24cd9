package landfall.ui.run;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.catalog.RunCounts;
import landfall.ui.common.ControlFactory;

/// Shows a run's row counts as a row of large tiles.
public final class CountTiles extends HBox {
    public CountTiles() {
        super(8);
        setMinHeight(USE_PREF_SIZE);
    }

    /// Replaces the tiles with those for `counts`.
    ///
    /// @param hasPlan false if no merge plan exists, in which case only the invalid and skipped counts are shown
    public void showCounts(RunCounts counts, boolean hasPlan) {
        getChildren()
                .setAll(
                        createTile("New", counts.inserted(), hasPlan, "good"),
                        createTile("Changed", counts.updated(), hasPlan, "changed"),
                        createTile("Unchanged", counts.unchanged(), hasPlan, "plain"),
                        createTile("Deleted", counts.deleted(), hasPlan, "bad"),
                        createTile("Invalid", counts.invalid(), true, "bad"),
                        createTile("Skipped lines", counts.skipped(), true, "plain"));
    }

    private static Node createTile(String name, long count, boolean isCountAvailable, String styleClass) {
        Label countLabel = ControlFactory.addStyleClasses(
                new Label(isCountAvailable ? MessageFormatter.formatNumber(count) : "–"),
                "tile-number",
                isCountAvailable && count > 0 ? styleClass : "zero");
        countLabel.setId("count-" + name.toLowerCase(Locale.ROOT).replace(' ', '-'));
        countLabel.setAccessibleText(name + ": " + countLabel.getText());
        VBox tile = ControlFactory.addStyleClasses(
                new VBox(countLabel, ControlFactory.addStyleClasses(new Label(name), Styles.TEXT_MUTED)),
                "card",
                "tile");
        tile.setPrefWidth(100);
        return ControlFactory.enableGrow(tile);
    }
}
