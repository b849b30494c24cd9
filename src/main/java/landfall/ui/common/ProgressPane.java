package landfall.ui.common;

import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.base.Progress;
import org.jspecify.annotations.Nullable;

/// Shows a service's stage, progress bar, row count, rate and remaining time, with a Cancel button. Visible only while
/// the service runs.
public final class ProgressPane extends VBox {
    private final Label stageLabel = ControlFactory.createHeading("Starting");
    private final Label detailLabel = ControlFactory.assignId(ControlFactory.createMutedLabel(""), "progress-detail");
    private final ProgressBar progressBar = new ProgressBar();
    private long stageStartNanos;
    /// The first report of the current stage, and the baseline of the rate. A load that was started early already
    /// has a nonzero row count in it.
    private @Nullable Progress firstReport;

    public ProgressPane(BackgroundService<?> service) {
        getStyleClass().add("progress-pane");
        progressBar.setPrefWidth(420);
        progressBar.setAccessibleText("Progress");
        Button cancelButton = ControlFactory.assignId(new Button("Cancel"), "cancel");
        cancelButton.setOnAction(_ -> {
            cancelButton.setDisable(true);
            service.requestCancel();
        });
        service.runningProperty().addListener((_, _, running) -> {
            cancelButton.setDisable(false);
            // An indeterminate bar keeps animating even while it is hidden.
            progressBar.setProgress(running ? ProgressBar.INDETERMINATE_PROGRESS : 0);
        });
        service.latestProgressProperty().addListener((_, previous, current) -> showProgress(previous, current));
        progressBar.setProgress(0);
        getChildren().addAll(stageLabel, progressBar, detailLabel, cancelButton);
        ControlFactory.bindVisibility(ControlFactory.enableGrow(this), service.runningProperty());
    }

    private void showProgress(@Nullable Progress previous, @Nullable Progress current) {
        if (previous == null
                || current == null
                || previous.stage() != current.stage()
                || current.rows() < previous.rows()) {
            stageStartNanos = System.nanoTime();
            firstReport = current;
        }
        stageLabel.setText(current == null ? "Starting" : current.stage().label());
        progressBar.setProgress(
                current == null || current.fraction() < 0 ? ProgressBar.INDETERMINATE_PROGRESS : current.fraction());
        detailLabel.setText(
                current == null || firstReport == null
                        ? ""
                        : formatProgress(firstReport, current, (System.nanoTime() - stageStartNanos) / 1e9));
    }

    static String formatProgress(Progress firstReport, Progress progress, double elapsedSeconds) {
        if (progress.rows() == 0) {
            return "";
        }
        String text = MessageFormatter.formatCount(progress.rows(), "row");
        if (elapsedSeconds < 0.3) {
            return text;
        }
        text += " · "
                + MessageFormatter.formatNumber(
                        Math.round((progress.rows() - firstReport.rows()) / elapsedSeconds / 100) * 100)
                + " a second";
        double completedFraction = progress.fraction() - Math.max(0, firstReport.fraction());
        if (completedFraction > 0) {
            long remainingSeconds = (long) Math.ceil(elapsedSeconds / completedFraction * (1 - progress.fraction()));
            text += " · about "
                    + (remainingSeconds < 90
                            ? MessageFormatter.formatCount(Math.max(1, remainingSeconds), "second")
                            : MessageFormatter.formatCount((remainingSeconds + 30) / 60, "minute"))
                    + " left";
        }
        return text;
    }
}
