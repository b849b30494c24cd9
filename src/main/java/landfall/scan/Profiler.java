package landfall.scan;

import java.util.ArrayList;
import java.util.List;
import landfall.read.Row;

/// Builds a [ColumnProfile] for each column from the rows that one thread reads.
final class Profiler {
    private static final int FIRST_ROUND_ROWS = OccurrenceCounter.FAILURE_THRESHOLD * 5 / 4;

    /// Rows per loop tile: few enough to stay in the CPU cache while all columns are processed.
    private static final int TILE_ROWS = 128;

    private final ProfileAccumulator[] accumulators;
    /// For each field index, the rows whose cell must still be parsed.
    private final List<List<Row>> pendingRowsByField = new ArrayList<>();

    private long completedRowCount;
    private long roundRowCount;

    /// @param maxDistinctValues the maximum number of distinct values per column to count exactly for
    ///     [ColumnSummary], or 0 to collect no summary data
    Profiler(List<HeaderHeuristics> heuristics, int maxDistinctValues) {
        accumulators = new ProfileAccumulator[heuristics.size()];

        for (int fieldIndex = 0; fieldIndex < accumulators.length; fieldIndex++) {
            accumulators[fieldIndex] =
                    new ProfileAccumulator(new ColumnProfile(heuristics.get(fieldIndex), maxDistinctValues));
            pendingRowsByField.add(new ArrayList<>());
        }
    }

    void addRows(List<Row> rows) {
        for (int from = 0; from < rows.size(); ) {
            // Each round has as many rows as all previous rounds together, so there are few rounds, and a format that
            // exceeds the failure threshold is discarded early.
            long remainingInRound = Math.max(completedRowCount, FIRST_ROUND_ROWS) - roundRowCount;
            int rowCount = (int) Math.min(rows.size() - from, remainingInRound);
            countCells(rows.subList(from, from + rowCount).toArray(new Row[0]));
            for (int fieldIndex = 0; fieldIndex < accumulators.length; fieldIndex++) {
                if (!pendingRowsByField.get(fieldIndex).isEmpty()) {
                    parsePendingCells(fieldIndex);
                }
            }
            from += rowCount;
            roundRowCount += rowCount;
            if (rowCount == remainingInRound) {
                startNextRound();
            }
        }
    }

    /// Counts the cells that need no parsing, and queues the others in `pendingRowsByField`. Keeping parsing out of
    /// these loops lets the JIT compile them early and cheaply.
    private void countCells(Row[] rows) {
        for (int from = 0; from < rows.length; from += TILE_ROWS) {
            for (int fieldIndex = 0; fieldIndex < accumulators.length; fieldIndex++) {
                countCells(rows, from, Math.min(rows.length, from + TILE_ROWS), fieldIndex);
            }
        }
    }

    private void countCells(Row[] rows, int from, int to, int fieldIndex) {
        ProfileAccumulator accumulator = accumulators[fieldIndex];
        for (int rowIndex = from; rowIndex < to; rowIndex++) {
            if (!accumulator.tryCount(rows[rowIndex], fieldIndex)) {
                pendingRowsByField.get(fieldIndex).add(rows[rowIndex]);
            }
        }
    }

    private void parsePendingCells(int fieldIndex) {
        for (Row row : pendingRowsByField.get(fieldIndex)) {
            accumulators[fieldIndex].parseCell(row, fieldIndex);
        }
        pendingRowsByField.get(fieldIndex).clear();
    }

    private void startNextRound() {
        List<ColumnProfile> profiles = finish();
        for (int fieldIndex = 0; fieldIndex < accumulators.length; fieldIndex++) {
            accumulators[fieldIndex] = new ProfileAccumulator(profiles.get(fieldIndex));
        }
        completedRowCount += roundRowCount;
        roundRowCount = 0;
    }

    List<ColumnProfile> finish() {
        List<ColumnProfile> profiles = new ArrayList<>();
        for (ProfileAccumulator accumulator : accumulators) {
            profiles.add(accumulator.finish(roundRowCount));
        }
        return profiles;
    }
}
