package landfall.read;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import landfall.base.ParallelTasks;
import landfall.base.ProgressMonitor;
import org.jspecify.annotations.Nullable;

/// Reads a [RowSource] once. [#next] is thread-safe: each block goes to one caller, in file order and with absolute
/// line numbers.
public interface RowReader extends AutoCloseable {
    /// Returns the next block, or null after the last.
    @Nullable RowBlock next();

    /// Makes every later call of [#next] return null.
    void stop();

    /// Returns the counts of the file's rows that have been read so far.
    ReadStatistics getStatistics();

    /// Passes every remaining block to `blockConsumer`, using one thread per core. Each thread creates its own
    /// state with `stateFactory`. Returns the states.
    default <S> List<S> readAll(
            ProgressMonitor.RowCounter progress, Supplier<S> stateFactory, BiConsumer<S, RowBlock> blockConsumer) {
        return ParallelTasks.invokeOnEachCore(() -> {
            S state = stateFactory.get();
            try {
                for (RowBlock block = next(); block != null; block = next()) {
                    blockConsumer.accept(state, block);
                    progress.add(block.size(), block.fractionRead());
                }
                return state;
            } catch (RuntimeException | Error e) {
                stop();
                throw e;
            }
        });
    }

    @Override
    void close();
}
