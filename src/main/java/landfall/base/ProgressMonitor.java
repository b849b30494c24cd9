package landfall.base;

/// Pairs a task's [ProgressListener] with its [CancelSignal].
public record ProgressMonitor(ProgressListener listener, CancelSignal cancelSignal) {
    private static final long ROWS_PER_REPORT = 10_000;

    public static ProgressMonitor createSilent() {
        return new ProgressMonitor(ProgressListener.NONE, new CancelSignal());
    }

    /// Returns a monitor with the same `cancelSignal` that discards progress, for work too short to report.
    public ProgressMonitor withoutListener() {
        return new ProgressMonitor(ProgressListener.NONE, cancelSignal);
    }

    public void beginStage(Progress.Stage stage) {
        cancelSignal.check();
        listener.onProgress(new Progress(stage, 0, -1));
    }

    /// Begins `stage` and returns the counter for its processed rows.
    public RowCounter beginCountedStage(Progress.Stage stage) {
        beginStage(stage);
        return new RowCounter(this, stage);
    }

    /// Sums the row counts of several threads and reports progress every `ROWS_PER_REPORT` rows.
    public static final class RowCounter {
        private final ProgressMonitor monitor;
        private final Progress.Stage stage;
        private long rowCount;
        private double maxFraction = -1;

        private RowCounter(ProgressMonitor monitor, Progress.Stage stage) {
            this.monitor = monitor;
            this.stage = stage;
        }

        public synchronized void add(long addedRowCount, double fraction) {
            monitor.cancelSignal.check();
            maxFraction = Math.max(maxFraction, fraction);
            long nextReportRowCount = (rowCount / ROWS_PER_REPORT + 1) * ROWS_PER_REPORT;
            rowCount += addedRowCount;
            for (; nextReportRowCount <= rowCount; nextReportRowCount += ROWS_PER_REPORT) {
                monitor.listener.onProgress(new Progress(stage, nextReportRowCount, maxFraction));
            }
        }
    }
}
