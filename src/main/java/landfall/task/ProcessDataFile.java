package landfall.task;

import java.util.Set;
import landfall.base.DataFolder;
import landfall.merge.MergeViolation;

/// Imports a file: resolves or infers a spec, loads `Import<Base>`, merges it into `Source<Base>`, and archives the
/// file if an archive directory is set.
public final class ProcessDataFile extends MergeTask<ImportRequest> {
    /// @param dataDirectory where invalid rows are stored
    public ProcessDataFile(DataFolder dataDirectory) {
        super(dataDirectory);
    }

    @Override
    MergeInput createInput(ImportRequest request) {
        return new FileMergeInput(request);
    }

    @Override
    Set<MergeViolation.Kind> getConsent(ImportRequest request) {
        return request.consent();
    }
}
