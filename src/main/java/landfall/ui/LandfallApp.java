package landfall.ui;

import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import landfall.base.DataFolder;
import landfall.base.Log;
import landfall.ui.common.AppContext;
import landfall.ui.common.Dialogs;
import landfall.ui.common.WindowDialogs;

/// The JavaFX application. Shows one [MainWindow] and opens the first file argument, if any.
public final class LandfallApp extends Application {
    static void launchWithFiles(String... files) {
        launch(LandfallApp.class, files);
    }

    @Override
    public void start(Stage stage) {
        DataFolder dataDirectory = DataFolder.standard();
        Dialogs dialogs = new WindowDialogs(stage);
        Thread.currentThread().setUncaughtExceptionHandler((_, error) -> {
            Log.writeUnexpectedError(dataDirectory, error);
            Platform.runLater(() -> dialogs.showUnexpectedError(error));
        });
        MainWindow mainWindow = new MainWindow(new AppContext(dataDirectory, dialogs));
        mainWindow.show(stage);
        getParameters().getRaw().stream().findFirst().ifPresent(mainWindow::openFile);
    }
}
