package landfall.scan;

import java.util.List;

/// Summary statistics of a column, for the profile panel.
///
/// @param distinctCountExact true if `distinctCount` is exact; false if it is an estimate, accurate to a few percent
/// @param minValue the minimum number or date, as written in the file; empty for a text column
/// @param histogram relative bin heights from `minValue` to `maxValue`, computed from a sample
public record ColumnSummary(
        long rowCount,
        long nullCount,
        long distinctCount,
        boolean distinctCountExact,
        int maxLength,
        String minValue,
        String maxValue,
        List<Integer> histogram,
        List<FrequentValue> frequentValues) {
    public record FrequentValue(String value, long count) {}
}
