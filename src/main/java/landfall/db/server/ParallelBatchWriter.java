package landfall.db.server;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import landfall.base.ParallelTasks;
import landfall.db.SqlExecutor;
import landfall.value.Batch;
import landfall.value.BatchSource;

/// Consumes batches on one thread per core, each of which writes to its own sink. The first failure stops all threads.
public final class ParallelBatchWriter {
    /// Writes one thread's batches to the database.
    @FunctionalInterface
    public interface Sink {
        void add(Batch batch) throws SQLException;

        default void finish() throws SQLException {}
    }

    private ParallelBatchWriter() {}

    /// Writes all of `batches` to sinks from `sinkFactory`. Returns the number of rows written.
    public static long writeBatches(BatchSource batches, SqlExecutor sql, Supplier<Sink> sinkFactory) {
        AtomicReference<Throwable> firstFailure = new AtomicReference<>();
        AtomicLong rowCount = new AtomicLong();
        ParallelTasks.invokeOnEachCore(() -> {
            try {
                Sink sink = sinkFactory.get();
                for (Batch batch = batches.next();
                        batch != null && firstFailure.get() == null;
                        batch = batches.next()) {
                    sql.checkCancelled();
                    if (batch.size() > 0) {
                        sink.add(batch);
                        rowCount.addAndGet(batch.size());
                    }
                }
                if (firstFailure.get() == null) {
                    sink.finish();
                }
            } catch (SQLException e) {
                firstFailure.compareAndSet(null, sql.translateException(e));
            } catch (RuntimeException e) {
                firstFailure.compareAndSet(null, e);
            } catch (Error e) {
                firstFailure.compareAndSet(null, e);
                throw e;
            }
            return true;
        });
        if (firstFailure.get() instanceof RuntimeException failure) {
            throw failure;
        }
        return rowCount.get();
    }
}
