package landfall.db.postgres;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.server.ParallelBatchWriter;
import landfall.spec.ColumnSpec;
import landfall.value.Batch;
import landfall.value.BatchSource;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.core.BaseConnection;

/// Runs one bulk load with binary `COPY`. Each thread except the first switches to its own connection after sending
/// `PARALLEL_THRESHOLD_BYTES`.
final class CopyLoader {
    /// The number of bytes that a thread sends before opening another connection is worth its cost.
    private static final long PARALLEL_THRESHOLD_BYTES = 2 << 20;

    private final SqlExecutor sql;
    private final ParallelConnections parallelConnections;
    private final Table table;
    private final List<ColumnSpec> columns;
    private final List<CopyIn> copyOperations = new CopyOnWriteArrayList<>();

    CopyLoader(SqlExecutor sql, ParallelConnections parallelConnections, Table table, List<ColumnSpec> columns) {
        this.sql = sql;
        this.parallelConnections = parallelConnections;
        this.table = table;
        this.columns = columns;
    }

    /// Loads `batches` and returns the number of rows that the server inserted.
    long load(BatchSource batches) {
        try {
            CopyIn sharedCopy = beginCopy(sql);
            AtomicBoolean hasFirstSink = new AtomicBoolean();
            ParallelBatchWriter.writeBatches(
                    batches, sql, () -> new CopySink(sharedCopy, hasFirstSink.getAndSet(true)));
            long rowCount = 0;
            for (CopyIn copy : copyOperations) {
                rowCount += copy.endCopy();
            }
            return rowCount;
        } catch (SQLException e) {
            cancelCopies(e);
            throw sql.translateException(e);
        } catch (RuntimeException | Error e) {
            cancelCopies(e);
            throw e;
        }
    }

    private CopyIn beginCopy(SqlExecutor executor) throws SQLException {
        CopyIn copy = new CopyManager(executor.getConnection().unwrap(BaseConnection.class))
                .copyIn("COPY " + table.ref() + " FROM STDIN (FORMAT binary)");
        copyOperations.add(copy);
        sendBytes(copy, BinaryCopyEncoder.createHeader());
        return copy;
    }

    /// Starts a `COPY` on an additional connection. Returns empty if no connection is available or it cannot lock
    /// the table.
    private Optional<CopyIn> beginCopyOnNewConnection() {
        Optional<SqlExecutor> executor = parallelConnections.tryOpenConnection();
        try {
            return executor.isPresent() ? Optional.of(beginCopy(executor.get())) : Optional.empty();
        } catch (SQLException _) {
            return Optional.empty();
        }
    }

    private static void sendBytes(CopyIn copy, ByteBuffer bytes) throws SQLException {
        synchronized (copy) {
            copy.writeToCopy(bytes.array(), bytes.arrayOffset(), bytes.position());
        }
    }

    private void cancelCopies(Throwable cause) {
        for (CopyIn copy : copyOperations) {
            try {
                if (copy.isActive()) {
                    copy.cancelCopy();
                }
            } catch (SQLException e) {
                cause.addSuppressed(e);
            }
        }
    }

    private final class CopySink implements ParallelBatchWriter.Sink {
        private final BinaryCopyEncoder encoder = new BinaryCopyEncoder(columns);
        private CopyIn copy;
        private boolean needsOwnConnection;
        private long bytesSent;

        CopySink(CopyIn sharedCopy, boolean needsOwnConnection) {
            copy = sharedCopy;
            this.needsOwnConnection = needsOwnConnection;
        }

        @Override
        public void add(Batch batch) throws SQLException {
            if (needsOwnConnection && bytesSent > PARALLEL_THRESHOLD_BYTES) {
                needsOwnConnection = false;
                copy = beginCopyOnNewConnection().orElse(copy);
            }
            ByteBuffer bytes = encoder.encode(batch);
            bytesSent += bytes.position();
            sendBytes(copy, bytes);
        }
    }
}
