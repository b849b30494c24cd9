package landfall.task.landing;

import java.time.LocalDateTime;

/// The period that a file's timestamp covers: a whole day for `20240131`, one minute for `20240131_0930`.
///
/// @param end exclusive
record TimeRange(LocalDateTime start, LocalDateTime end) {
    /// Returns whether this range ends before `other` starts. Overlapping ranges have no order.
    boolean isBefore(TimeRange other) {
        return !end.isAfter(other.start);
    }
}
