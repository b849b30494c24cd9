package landfall.ui;

import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import landfall.ui.common.ControlFactory;

/// Lists the keyboard shortcuts that do not appear in a menu.
final class ShortcutList {
    private ShortcutList() {}

    static Node createView() {
        GridPane grid = new GridPane(24, 6);
        addSection(
                grid,
                "Import and Query",
                "Next: Shortcut+Enter",
                "Back: Alt+Left",
                "Preview the query: F5",
                "Map the selected column, correct the selected row: Enter");
        addSection(
                grid,
                "The column grid",
                "Load, key, nullable: Space K N",
                "Type, format, width, name: T F W F2",
                "Undo, redo: Shortcut+Z Shortcut+Y",
                "Search: Shortcut+F");
        addSection(
                grid,
                "Specs, History and Folders",
                "Search: Shortcut+F",
                "Refresh: F5",
                "Open the selected spec: Enter",
                "Save a version of it: Shortcut+S");
        return grid;
    }

    /// Appends a heading and one row per shortcut to `grid`.
    ///
    /// @param shortcuts entries of the form `description: keys`, with the keys separated by spaces
    private static void addSection(GridPane grid, String title, String... shortcuts) {
        Label heading = ControlFactory.createHeading(title);
        GridPane.setMargin(heading, new Insets(grid.getRowCount() == 0 ? 0 : 12, 0, 0, 0));
        grid.add(heading, 0, grid.getRowCount(), 2, 1);
        for (String shortcut : shortcuts) {
            String[] parts = shortcut.split(": ", 2);
            HBox keys = ControlFactory.createRow(Stream.of(parts[1].split(" "))
                    .map(key -> ControlFactory.addStyleClasses(
                            new Label(key.replace("Shortcut", getModifierKeyName())), "key-cap"))
                    .toArray(Node[]::new));
            grid.addRow(grid.getRowCount(), new Label(parts[0]), keys);
        }
    }

    private static String getModifierKeyName() {
        return ControlFactory.IS_MAC ? "Cmd" : "Ctrl";
    }
}
