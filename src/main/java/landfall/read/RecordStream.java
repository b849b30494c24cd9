package landfall.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the records of a file in order and in groups, independent of the file format.
public interface RecordStream extends AutoCloseable {
    /// Performs part of the work of a later [#readRecords] call. Thread-safe.
    default void prefetch() {}

    /// Returns the next records, or null at the end of the file. Only one thread at a time may call it.
    @Nullable List<Row> readRecords();

    /// Returns whether the last record has no line terminator. Valid after [#readRecords] has returned null.
    default boolean isLastRecordUnterminated() {
        return false;
    }

    /// Returns the fraction of the file read so far, or a negative number if it is unknown.
    double getFractionRead();

    @Override
    void close();
}
