package landfall.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.PageStack;
import landfall.ui.common.Screen;
import landfall.ui.common.UiPreferences;
import landfall.ui.connections.ConnectionsScreen;
import landfall.ui.folders.LandingDirectoriesScreen;
import landfall.ui.history.HistoryScreen;
import landfall.ui.query.QueryScreen;
import landfall.ui.specs.SpecsScreen;
import landfall.ui.wizard.ImportWizard;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// The main window: the menu bar, the side bar and the current screen. Each screen is created when it is first shown.
public final class MainWindow {
    private static final double MIN_WIDTH = 1024;
    private static final double MIN_HEIGHT = 700;

    private final AppContext context;
    private final BorderPane root = new BorderPane();
    private final List<Screen.Entry> screenEntries;
    private final Map<String, Screen> screens = new HashMap<>();
    private final SideBar sideBar;
    private final PageStack pageStack = new PageStack();
    private String currentTitle = "";

    public MainWindow(AppContext context) {
        this.context = context;
        applyTheme();

        screenEntries = List.of(
                new Screen.Entry("Import", Feather.UPLOAD, ImportWizard::new),
                new Screen.Entry("Query", Feather.TERMINAL, QueryScreen::new),
                new Screen.Entry("Folders", Feather.INBOX, LandingDirectoriesScreen::new),
                new Screen.Entry("Specs", Feather.FILE_TEXT, SpecsScreen::new),
                new Screen.Entry("History", Feather.CLOCK, HistoryScreen::new),
                new Screen.Entry("Connections", Feather.SERVER, ConnectionsScreen::new));
        context.setOnNavigate(this::navigate);
        context.getPreferences().darkTheme.addListener(_ -> applyTheme());
        root.getStyleClass().add("shell");
        root.setTop(new MainMenu(
                context, screenEntries, () -> close((Stage) root.getScene().getWindow())));
        sideBar = new SideBar(context, screenEntries);
        root.setLeft(sideBar);
        root.setCenter(pageStack);
        navigate("Import", null);
    }

    public void show(Stage stage) {
        UiPreferences preferences = context.getPreferences();
        Scene scene = new Scene(
                root,
                Math.max(MIN_WIDTH, preferences.getInt("width", 1180)),
                Math.max(MIN_HEIGHT, preferences.getInt("height", 760)));
        scene.getStylesheets().add(ControlFactory.STYLESHEET);
        stage.setScene(scene);
        stage.setTitle("Landfall");
        stage.getIcons()
                .add(new Image(
                        requireNonNull(MainWindow.class.getResource("icon.png")).toExternalForm()));
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setOnCloseRequest(event -> {
            event.consume();
            close(stage);
        });
        stage.show();
        pageStack.requestFocus();
        // On Linux a window can open at its minimum size, regardless of the size of its scene.
        Platform.runLater(stage::sizeToScene);
    }

    public void openFile(String location) {
        navigate("Import", location);
    }

    private void navigate(String title, @Nullable Object argument) {
        Screen.Entry entry = screenEntries.stream()
                .filter(candidate -> candidate.title().equals(title))
                .findFirst()
                .orElseThrow();
        Screen screen = screens.computeIfAbsent(title, _ -> entry.factory().apply(context));
        sideBar.selectButton(title);
        pageStack.showPage(screen.getView());
        // Moves the focus so that Tab traversal continues inside the screen.
        pageStack.requestFocus();
        if (argument != null) {
            screen.open(argument);
        } else if (!title.equals(currentTitle)) {
            screen.onShown();
        }
        currentTitle = title;
    }

    /// Closes the window, after confirmation if a screen is busy or has unsaved edits. Running tasks are cancelled,
    /// and `stage` stays open until they have rolled back.
    private void close(Stage stage) {
        boolean hasUnsavedEdits = screens.values().stream().anyMatch(Screen::hasUnsavedEdits);
        if (screens.values().stream().anyMatch(Screen::isBusy)
                ? !context.getDialogs()
                        .confirm(
                                "Stop and quit?",
                                "A run is in progress. Stopping it leaves the table as it was.",
                                "Stop and quit")
                : hasUnsavedEdits
                        && !context.getDialogs()
                                .confirm("Quit without saving?", "A spec has edits that are not saved.", "Quit")) {
            return;
        }
        context.getPreferences()
                .put("width", String.valueOf((int) stage.getScene().getWidth()));
        context.getPreferences()
                .put("height", String.valueOf((int) stage.getScene().getHeight()));
        root.setDisable(true);
        screens.values().forEach(Screen::close);
        BackgroundService.cancelAll(stage::hide);
    }

    private void applyTheme() {
        Application.setUserAgentStylesheet(
                (context.getPreferences().darkTheme.get() ? new PrimerDark() : new PrimerLight())
                        .getUserAgentStylesheet());
    }
}
