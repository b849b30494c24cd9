package landfall.ui;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import landfall.ui.common.AppContext;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Screen;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// The navigation bar: one button per screen, and the theme toggle.
final class SideBar extends VBox {
    private final Map<String, ToggleButton> buttons = new HashMap<>();

    SideBar(AppContext context, List<Screen.Entry> entries) {
        getStyleClass().add("side-bar");
        for (Screen.Entry entry : entries) {
            ToggleButton button = addButton(new ToggleButton(entry.title(), new FontIcon(entry.icon())));
            button.setId("nav-" + entry.title().toLowerCase(Locale.ROOT));
            button.setOnAction(_ -> context.navigate(entry.title(), null));
            buttons.put(entry.title(), button);
        }
        getChildren().add(ControlFactory.createSpacer());
        BooleanProperty darkTheme = context.getPreferences().darkTheme;
        Button themeButton = addButton(ControlFactory.createButton("", () -> darkTheme.set(!darkTheme.get())));
        darkTheme.subscribe(isDark -> {
            themeButton.setText(isDark ? "Light" : "Dark");
            themeButton.setGraphic(new FontIcon(isDark ? Feather.SUN : Feather.MOON));
            themeButton.setAccessibleText(themeButton.getText() + " theme");
        });
    }

    void selectButton(String title) {
        buttons.forEach((buttonTitle, button) -> button.setSelected(buttonTitle.equals(title)));
    }

    private <B extends ButtonBase> B addButton(B button) {
        button.getStyleClass().add("side-button");
        button.setContentDisplay(ContentDisplay.TOP);
        button.setMaxWidth(Double.MAX_VALUE);
        getChildren().add(button);
        return button;
    }
}
