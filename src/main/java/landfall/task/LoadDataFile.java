package landfall.task;

import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;

/// Loads a file into `Import<Base>` according to a spec, without merging. The Source table and the file are not
/// modified.
public final class LoadDataFile {
    private final DataFolder dataDirectory;

    /// @param dataDirectory where invalid rows are stored
    public LoadDataFile(DataFolder dataDirectory) {
        this.dataDirectory = dataDirectory;
    }

    public ImportResult run(ImportRequest request, ProgressListener listener, CancelSignal cancel) {
        try (RunSession session = new RunSession(
                new FileMergeInput(request), Run.newId(), dataDirectory, new ProgressMonitor(listener, cancel))) {
            return session.callRecordingFailure(
                    () -> session.finishLoad(session.createLoadReview(session.stageRows(false))));
        }
    }
}
