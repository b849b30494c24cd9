package landfall.base;

/// Called at the start of each stage and after every 10,000 rows. Calls come from worker threads, but never
/// concurrently.
@FunctionalInterface
public interface ProgressListener {
    ProgressListener NONE = _ -> {};

    void onProgress(Progress progress);
}
