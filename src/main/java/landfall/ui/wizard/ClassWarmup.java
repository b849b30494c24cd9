package landfall.ui.wizard;

import java.util.function.Consumer;
import javafx.application.Platform;
import landfall.base.DataFolder;
import landfall.db.duckdb.DuckDbFile;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.storage.DataFile;
import landfall.storage.SampleFiles;
import landfall.ui.common.BackgroundService;

/// Previews and scans the sample file while the user is still choosing a file, so that the classes involved are already
/// loaded when the first real file is opened.
final class ClassWarmup {
    private static final int PREVIEW_ITERATIONS = 10;

    private ClassWarmup() {}

    /// Starts the warm-up on a background thread. A failure is ignored, because it only makes the first file
    /// slower.
    ///
    /// @param previewRenderer receives the sample's preview on the JavaFX thread, to render it in a hidden pane
    static void start(DataFolder dataDirectory, Consumer<FilePreview> previewRenderer) {
        BackgroundService.runInBackground(monitor -> {
            // Use a separate copy, because the user may open the sample concurrently.
            DataFile sampleFile = SampleFiles.extractFile(0, new DataFolder(dataDirectory.file("window")));
            FilePreview preview = FilePreview.of(sampleFile, Answers.NONE, null, monitor);
            Platform.runLater(() -> previewRenderer.accept(preview));
            for (int i = 0; i < PREVIEW_ITERATIONS; i++) {
                FilePreview.of(sampleFile, Answers.NONE, null, monitor);
            }
            FileScan scan = preview.scanFile(monitor);
            scan.fitSpec(scan.proposeSpec("Sample", Answers.NONE).spec(), Answers.NONE);
            DuckDbFile.loadLibrary();
        });
    }
}
