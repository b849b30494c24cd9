package landfall;

import java.io.File;
import landfall.cli.Cli;
import landfall.cli.CliProcess;
import landfall.ui.GuiLauncher;

/// The entry point: launches the GUI or runs a CLI command. It does not extend `Application`, so that JavaFX can be
/// loaded from the class path.
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        restoreJarTimestamp();
        // The operating system's "Open with" action passes a file and no command.
        if (args.length == 0 || (args.length == 1 && !Cli.isCommand(args[0]) && new File(args[0]).isFile())) {
            System.exit(GuiLauncher.launch(args));
        }
        CliProcess.runAndExit(args);
    }

    /// Sets the jar's modification time to `landfall.jarTime`. The JVM uses the AOT cache only if that time is the
    /// same as in the training run, and installers change it. A failure only slows startup.
    private static void restoreJarTimestamp() {
        Long trainingTimestamp = Long.getLong("landfall.jarTime");
        File jar = new File(System.getProperty("java.class.path"));
        if (trainingTimestamp != null && jar.lastModified() != trainingTimestamp) {
            jar.setLastModified(trainingTimestamp);
        }
    }
}
