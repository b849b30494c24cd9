package landfall.db.duckdb;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.db.SqlExecutor;
import landfall.spec.ColumnSpec;

/// Lowers DuckDB's `memory_limit` during statements that can spill to disk. By default DuckDB fills most of the
/// machine's memory with cached blocks. The limit cannot apply to the whole session, because an index of any size must
/// fit in memory.
final class MemoryLimiter implements AutoCloseable {
    /// Unless a table has more rows than this, a limit saves little memory and costs time.
    private static final long LARGE_TABLE_ROWS = 4_000_000;

    private static final long BYTES_PER_THREAD = 224L << 20;
    private static final long BYTES_PER_COLUMN = 2L << 20;

    /// Each thread holds 2,048 rows at a time and cannot spill them.
    private static final long BYTES_PER_CHARACTER = 2048 * 4;

    /// The sessions that may write. The limit applies to all sessions, so none may set it while another could be
    /// building an index.
    private static final Set<MemoryLimiter> WRITERS = new HashSet<>();

    private final SqlExecutor sql;
    private boolean limitActive;
    private boolean limitExceeded;

    MemoryLimiter(SqlExecutor sql) {
        this.sql = sql;
    }

    /// Adds this session to `WRITERS`; call it before the session modifies a table. Also resets a limit left by
    /// another session's failure.
    void registerWriter() {
        synchronized (WRITERS) {
            if (WRITERS.add(this)) {
                resetLimit();
            }
        }
    }

    /// Runs `load` with a limit that allows for the maximum text width of `columns`, because a load cannot be
    /// retried.
    long runLoadWithLimit(List<ColumnSpec> columns, LongSupplier load) {
        setLimit(columns.stream()
                .mapToLong(column ->
                        BYTES_PER_COLUMN + (column.type().isText() ? column.width() * BYTES_PER_CHARACTER : 0))
                .sum());
        long rowCount = load.getAsLong();
        resetLimit();
        return rowCount;
    }

    <T> T runWithLimitIfLarge(Supplier<T> statement) {
        return runWithUnlimitedRetry(() -> {
            long maxColumnCount = sql.queryLong(
                    "SELECT MAX(column_count) FROM duckdb_tables() WHERE estimated_size > " + LARGE_TABLE_ROWS);
            if (maxColumnCount > 0) {
                setLimit(maxColumnCount * BYTES_PER_COLUMN);
            }
            T result = statement.get();
            if (limitActive) {
                resetLimit();
            }
            return result;
        });
    }

    /// Runs `work`, and retries it once without a limit if it exceeds the limit. Does not retry inside an enclosing
    /// transaction.
    <T> T runWithUnlimitedRetry(Supplier<T> work) {
        try {
            return work.get();
        } catch (LandfallException e) {
            if (!limitActive
                    || sql.isInTransaction()
                    || Stream.of("Out of Memory", DuckDb.STREAM_FAILURE_MESSAGE)
                            .noneMatch(String.valueOf(e.getMessage())::contains)) {
                throw e;
            }
            limitExceeded = true;
            resetLimit();
            return work.get();
        }
    }

    /// Sets `memory_limit`, unless another session is writing or `limitExceeded` is true. If the statement then
    /// fails and is not retried, the limit lasts until the session closes.
    private void setLimit(long columnBytesPerThread) {
        long limitBytes = sql.queryLong("""
                SELECT LEAST(parse_formatted_bytes(current_setting('memory_limit')), CAST(current_setting('threads') AS HUGEINT) * ?
                  + SUM(memory_usage_bytes) FILTER (tag NOT IN ('BASE_TABLE', 'IN_MEMORY_TABLE')))
                FROM duckdb_memory()""", BYTES_PER_THREAD + columnBytesPerThread);
        synchronized (WRITERS) {
            if (WRITERS.stream().allMatch(this::equals) && !limitExceeded) {
                sql.execute("SET memory_limit = '" + limitBytes + "B'");
                limitActive = true;
            }
        }
    }

    private void resetLimit() {
        sql.execute("RESET memory_limit");
        limitActive = false;
    }

    @Override
    public void close() {
        synchronized (WRITERS) {
            WRITERS.remove(this);
        }
    }
}
