package landfall.ui.common;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TitledPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// Creates and configures controls in the application's style. Mnemonic parsing is off, because labels can contain user
/// data.
public final class ControlFactory {
    public static final String STYLESHEET = requireNonNull(
                    ControlFactory.class.getResource("/landfall/ui/landfall.css"))
            .toExternalForm();

    public static final boolean IS_MAC = System.getProperty("os.name").startsWith("Mac");

    private ControlFactory() {}

    /// Runs `action` when `keys` is pressed anywhere in the window, regardless of the focus, while `owner` is
    /// visible.
    public static void registerShortcut(Node owner, String keys, Runnable action) {
        KeyCombination combination = KeyCombination.keyCombination(keys);
        EventHandler<KeyEvent> filter = event -> {
            // On macOS, Alt with an arrow key moves the caret by one word in a text input.
            boolean isTextNavigation = IS_MAC && event.isAltDown() && event.getTarget() instanceof TextInputControl;
            if (combination.match(event) && !isTextNavigation && PageStack.isShown(owner)) {
                event.consume();
                action.run();
            }
        };
        owner.sceneProperty().addListener((_, oldScene, newScene) -> {
            if (oldScene != null) {
                oldScene.removeEventFilter(KeyEvent.KEY_PRESSED, filter);
            }
            if (newScene != null) {
                newScene.addEventFilter(KeyEvent.KEY_PRESSED, filter);
            }
        });
    }

    public static Label createHeading(String text) {
        return addStyleClasses(new Label(text), "heading");
    }

    public static Label createTitle(String text) {
        return addStyleClasses(new Label(text), "screen-title");
    }

    /// Creates a label that wraps and is never truncated.
    public static Label createLabel(String text) {
        Label label = new Label(text);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Label createMutedLabel(String text) {
        return addStyleClasses(createLabel(text), Styles.TEXT_MUTED);
    }

    public static Button createButton(String text, @Nullable Ikon icon, Runnable action) {
        Button button = new Button(text, icon == null ? null : new FontIcon(icon));
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Button createButton(String text, Runnable action) {
        return createButton(text, null, action);
    }

    /// Styles `button` as the primary action and returns it.
    public static Button applyAccentStyle(Button button) {
        return addStyleClasses(button, Styles.ACCENT);
    }

    public static Button createIconButton(String name, Ikon icon, Runnable action) {
        Button button = addStyleClasses(createButton("", icon, action), Styles.BUTTON_ICON, Styles.FLAT);
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        return button;
    }

    public static MenuItem createMenuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /// Creates a check box that adds `item` to `selectedItems` or removes it. It starts selected if `selectedItems`
    /// contains `item`.
    public static <T> CheckBox createCheckBox(String text, T item, Collection<T> selectedItems) {
        CheckBox checkBox = new CheckBox(text);
        checkBox.setMnemonicParsing(false);
        checkBox.setSelected(selectedItems.contains(item));
        checkBox.selectedProperty().addListener((_, _, selected) -> {
            if (selected) {
                selectedItems.add(item);
            } else {
                selectedItems.remove(item);
            }
        });
        return checkBox;
    }

    public static TextField createSearchField(String prompt) {
        TextField field = new TextField();
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        return field;
    }

    /// Passes the text of `field` to `commitHandler` on Enter and when the field loses the focus.
    public static void setOnCommit(TextField field, Consumer<String> commitHandler) {
        field.setOnAction(event -> {
            commitHandler.accept(field.getText());
            event.consume();
        });
        field.focusedProperty().addListener((_, _, focused) -> {
            if (!focused) {
                commitHandler.accept(field.getText());
            }
        });
    }

    public static <T> ComboBox<T> createComboBox(Collection<T> items, Function<T, String> formatter) {
        ComboBox<T> comboBox = new ComboBox<>(FXCollections.observableArrayList(items));
        comboBox.setConverter(createConverter(formatter));
        return comboBox;
    }

    public static <T> StringConverter<T> createConverter(Function<T, String> formatter) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : formatter.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("fromString is not supported: the control is not editable.");
            }
        };
    }

    /// Places `control` below a label with the text `name`, which also becomes its accessible name.
    public static VBox createLabeledField(String name, Node control) {
        Label label = addStyleClasses(new Label(name), "field-label");
        label.setLabelFor(control);
        control.setAccessibleText(name);
        if (control instanceof Region region) {
            region.setMaxWidth(Double.MAX_VALUE);
        }
        return new VBox(4, label, control);
    }

    /// Creates a read-only text area for code or raw text, with `name` as its accessible name.
    public static TextArea createReadOnlyTextArea(String name, String text) {
        TextArea area = addStyleClasses(new TextArea(text), "code");
        area.setEditable(false);
        area.setAccessibleText(name);
        return area;
    }

    /// Creates an initially collapsed pane, for rarely used settings.
    public static TitledPane createCollapsedPane(String title, Node content) {
        TitledPane pane = addStyleClasses(new TitledPane(title, content), Styles.DENSE);
        pane.setAnimated(false);
        pane.setExpanded(false);
        return pane;
    }

    /// Styles `left` and `right` as form cards and places them side by side.
    public static HBox createCardPair(Region left, Region right) {
        for (Region card : List.of(left, right)) {
            enableGrow(addStyleClasses(card, "card", "form")).setPrefWidth(400);
            card.setMaxWidth(640);
        }
        return new HBox(16, left, right);
    }

    /// Creates a read-only text field with a button that copies `text` to the clipboard.
    public static HBox createCopyableField(String name, String text) {
        TextField field = addStyleClasses(new TextField(text), "code");
        field.setEditable(false);
        field.setAccessibleText(name);
        Button copyButton = createIconButton(
                "Copy",
                Feather.COPY,
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
        FontIcon icon = (FontIcon) copyButton.getGraphic();
        copyButton.addEventHandler(ActionEvent.ACTION, _ -> icon.setIconCode(Feather.CHECK));
        copyButton.focusedProperty().subscribe(() -> icon.setIconCode(Feather.COPY));
        return createRow(enableGrow(field), copyButton);
    }

    /// Creates the placeholder of a view that has no content. `instructions` tells the user what to do next.
    public static VBox createEmptyState(Ikon icon, String title, String instructions, Node... actions) {
        Label instructionsLabel = createMutedLabel(instructions);
        instructionsLabel.setTextAlignment(TextAlignment.CENTER);
        instructionsLabel.setMaxWidth(460);
        HBox buttons = createRow(actions);
        buttons.setAlignment(Pos.CENTER);
        return addStyleClasses(
                new VBox(
                        addStyleClasses(new FontIcon(icon), "empty-icon"),
                        createHeading(title),
                        instructionsLabel,
                        buttons),
                "empty-state");
    }

    public static HBox createRow(Node... children) {
        HBox row = new HBox(8, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /// Creates the root container of a screen.
    public static VBox createPage(Node... children) {
        return addStyleClasses(new VBox(children), "page");
    }

    public static ScrollPane createScrollPane(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    public static Tab createTab(String title, Node content) {
        Tab tab = new Tab(title, content);
        tab.setClosable(false);
        return tab;
    }

    public static Region createSpacer() {
        return enableGrow(new Region());
    }

    /// Makes `node` fill the remaining space of its `HBox` or `VBox`, and returns it.
    public static <N extends Node> N enableGrow(N node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static <N extends Node> N addStyleClasses(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <N extends Node> N assignId(N node, String id) {
        node.setId(id);
        return node;
    }

    /// Hides `node` and excludes it from layout while `visible` is false. Returns `node`.
    public static <N extends Node> N bindVisibility(N node, ObservableValue<Boolean> visible) {
        node.visibleProperty().bind(visible);
        node.managedProperty().bind(node.visibleProperty());
        return node;
    }

    public static void setDisplayed(Node node, boolean visible) {
        node.setVisible(visible);
        node.setManaged(visible);
    }
}
