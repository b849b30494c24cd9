package landfall.ui;

import java.util.List;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import landfall.ui.common.AppContext;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Screen;

/// The menu bar. Every item has a keyboard shortcut.
final class MainMenu extends MenuBar {
    MainMenu(AppContext context, List<Screen.Entry> entries, Runnable onQuit) {
        Menu fileMenu = new Menu(
                "_File",
                null,
                createMenuItem(
                        "Open…",
                        "Shortcut+O",
                        () -> context.chooseDataFile().ifPresent(path -> context.navigate("Import", path))),
                new SeparatorMenuItem(),
                createMenuItem("Quit", "Shortcut+Q", onQuit));
        Menu viewMenu = new Menu("_View");
        for (int i = 0; i < entries.size(); i++) {
            String title = entries.get(i).title();
            viewMenu.getItems().add(createMenuItem(title, "Shortcut+" + (i + 1), () -> context.navigate(title, null)));
        }
        CheckMenuItem darkThemeItem = new CheckMenuItem("Dark theme");
        darkThemeItem.setAccelerator(KeyCombination.keyCombination("Shortcut+D"));
        darkThemeItem.selectedProperty().bindBidirectional(context.getPreferences().darkTheme);
        viewMenu.getItems().addAll(new SeparatorMenuItem(), darkThemeItem);
        Menu helpMenu = new Menu(
                "_Help",
                null,
                createMenuItem(
                        "Keyboard shortcuts",
                        "Shortcut+K",
                        () -> context.getDialogs().showContent("Keyboard shortcuts", ShortcutList.createView())),
                createMenuItem(
                        "About Landfall",
                        "F1",
                        () -> context.getDialogs().showContent("About Landfall", AboutDialog.createView(context))));
        getMenus().addAll(fileMenu, viewMenu, helpMenu);
        setUseSystemMenuBar(true);
    }

    private static MenuItem createMenuItem(String text, String shortcut, Runnable action) {
        MenuItem item = ControlFactory.createMenuItem(text, action);
        item.setAccelerator(KeyCombination.keyCombination(shortcut));
        return item;
    }
}
