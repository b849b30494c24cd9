package landfall.task;

import java.util.List;
import java.util.Set;
import landfall.base.DataFolder;
import landfall.merge.MergeViolation;
import org.jspecify.annotations.Nullable;

/// Like [ProcessDataFile], but reuses the rows of an [EarlyLoad] if they are still valid for the request.
public final class ProcessPreloadedFile extends MergeTask<ProcessPreloadedFile.Request> {
    /// @param earlyLoad a load of the request's scan that has already started, or null
    public record Request(
            ImportRequest importRequest, @Nullable EarlyLoad earlyLoad) {}

    /// @param dataDirectory where invalid rows are stored
    public ProcessPreloadedFile(DataFolder dataDirectory) {
        super(dataDirectory);
    }

    @Override
    MergeInput createInput(Request request) {
        return new FileMergeInput(request.importRequest, List.of(request.importRequest.file()), request.earlyLoad);
    }

    @Override
    Set<MergeViolation.Kind> getConsent(Request request) {
        return request.importRequest.consent();
    }
}
