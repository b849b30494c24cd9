package landfall.load;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import landfall.value.CharSpan;
import org.jspecify.annotations.Nullable;

/// Per-column statistics of a load: the maximum text length, the null markers, and whether nulls or two-digit years
/// occurred.
public final class ColumnLoadStatistics {
    private final int[] maxLengths;
    private final boolean[] hasNulls;
    private final boolean[] hasTwoDigitYears;
    private final Map<Integer, Set<String>> nullMarkersByColumn = new HashMap<>();

    ColumnLoadStatistics(int columnCount) {
        maxLengths = new int[columnCount];
        hasNulls = new boolean[columnCount];
        hasTwoDigitYears = new boolean[columnCount];
    }

    void addValue(int columnIndex, int length, boolean hasTwoDigitYear) {
        maxLengths[columnIndex] = Math.max(maxLengths[columnIndex], length);
        hasTwoDigitYears[columnIndex] |= hasTwoDigitYear;
    }

    void addNull(int columnIndex, @Nullable CharSpan marker) {
        hasNulls[columnIndex] = true;
        if (marker != null && !marker.isEmpty()) {
            getOrCreateMarkers(columnIndex).add(marker.toString());
        }
    }

    private Set<String> getOrCreateMarkers(int columnIndex) {
        return nullMarkersByColumn.computeIfAbsent(columnIndex, _ -> new HashSet<>());
    }

    void addAll(ColumnLoadStatistics other) {
        for (int i = 0; i < maxLengths.length; i++) {
            maxLengths[i] = Math.max(maxLengths[i], other.maxLengths[i]);
            hasNulls[i] |= other.hasNulls[i];
            hasTwoDigitYears[i] |= other.hasTwoDigitYears[i];
        }
        other.nullMarkersByColumn.forEach((columnIndex, observedMarkers) ->
                getOrCreateMarkers(columnIndex).addAll(observedMarkers));
    }

    public int getMaxLength(int columnIndex) {
        return maxLengths[columnIndex];
    }

    public boolean hasTwoDigitYears(int columnIndex) {
        return hasTwoDigitYears[columnIndex];
    }

    public Set<String> getNullMarkers(int columnIndex) {
        return Set.copyOf(getOrCreateMarkers(columnIndex));
    }

    public boolean hasNulls(int columnIndex) {
        return hasNulls[columnIndex];
    }
}
