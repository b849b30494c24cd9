package landfall;

import java.io.PrintWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.cli.Cli;
import landfall.cli.Terminal;
import landfall.storage.SampleFiles;
import landfall.ui.GuiLauncher;

/// The training run for the JVM's AOT cache, executed once by the installer build. Runs the CLI commands on the sample
/// files, then opens the GUI.
public final class AotTrainingRun {
    private AotTrainingRun() {}

    public static void main(String[] args) {
        DataFolder dataDirectory = DataFolder.standard();
        for (int dayIndex = 0; dayIndex < SampleFiles.DAY_COUNT; dayIndex++) {
            String sampleLocation =
                    SampleFiles.extractFile(dayIndex, dataDirectory).location();
            runCommand(dataDirectory, "preview", sampleLocation);
            runCommand(dataDirectory, "scan", sampleLocation, "--json");
            runCommand(dataDirectory, "import", sampleLocation, "--table", "Sample");
        }
        runCommand(dataDirectory, "history");
        runCommand(dataDirectory, "undo", "--table", "Sample");
        runCommand(dataDirectory, "--help");
        exitWhenClassLoadingStops(0);
        GuiLauncher.launch(SampleFiles.extractFile(0, dataDirectory).location());
    }

    /// Polls the loaded class count every 5 seconds and exits when it equals `previousClassCount`. A stable count
    /// means that the GUI has displayed the file, regardless of machine speed.
    private static void exitWhenClassLoadingStops(long previousClassCount) {
        long classCount = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
        if (classCount == previousClassCount) {
            System.exit(0);
        }
        CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(() -> exitWhenClassLoadingStops(classCount));
    }

    private static void runCommand(DataFolder dataDirectory, String... command) {
        Terminal silentTerminal =
                new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()), false);
        if (new Cli(silentTerminal, dataDirectory, new CancelSignal()).run(command) != 0) {
            throw new IllegalStateException(
                    "The AOT training command returned a non-zero exit code: " + String.join(" ", command));
        }
    }
}
