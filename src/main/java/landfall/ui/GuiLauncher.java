package landfall.ui;

import java.util.stream.Stream;

/// Launches the GUI, or prints why it cannot start. Loads no JavaFX class until the display check has passed.
public final class GuiLauncher {
    private static final int EXIT_FAILED = 3;
    /// Strong reference, so that the logger and its level are not garbage-collected. The level suppresses the
    /// warning that JavaFX is on the class path, which is intended.
    private static final java.util.logging.Logger JAVAFX_LOGGER = java.util.logging.Logger.getLogger("javafx");

    private GuiLauncher() {}

    /// Blocks until the window closes and returns 0, or returns `EXIT_FAILED` if no display is usable.
    public static int launch(String... files) {
        boolean isLinux = System.getProperty("os.name").startsWith("Linux");
        if (isLinux
                && Stream.of("DISPLAY", "WAYLAND_DISPLAY")
                        .map(System::getenv)
                        .allMatch(value -> value == null || value.isEmpty())) {
            return reportLaunchFailure("there is no display here");
        }
        JAVAFX_LOGGER.setLevel(java.util.logging.Level.SEVERE);
        try {
            LandfallApp.launchWithFiles(files);
            return 0;
        } catch (UnsupportedOperationException | UnsatisfiedLinkError e) {
            return reportLaunchFailure("the display cannot be used (" + e.getMessage() + ")"
                    + (isLinux ? ". Check DISPLAY, and that GTK 3 (libgtk-3-0) is installed" : ""));
        }
    }

    private static int reportLaunchFailure(String reason) {
        System.err.println("Landfall cannot open its window: " + reason
                + ". The command line works without one; see landfall --help.");
        return EXIT_FAILED;
    }
}
