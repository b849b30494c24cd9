package landfall.value;

import org.jspecify.annotations.Nullable;

/// A thread-safe stream of batches.
@FunctionalInterface
public interface BatchSource {
    /// Returns the next batch, which may be empty, or null at the end of the stream.
    @Nullable Batch next();
}
