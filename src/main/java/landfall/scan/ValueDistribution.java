package landfall.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// The range of a column's numbers or timestamps, and a uniform sample of them for a histogram. For display only.
final class ValueDistribution {
    private static final int SAMPLE_SIZE = 256;

    private record Point(long hash, double value) {}

    private final List<Point> sample = new ArrayList<>();
    private long samplingMask;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private String minText = "";
    private String maxText = "";

    /// Returns whether `line` can still be in the sample after `valueCount` values. Other lines need not be added.
    static boolean isSampleCandidate(long line, long valueCount) {
        return (HashFunctions.mix(line) & (Long.highestOneBit(valueCount / (2 * SAMPLE_SIZE) + 1) - 1)) == 0;
    }

    void add(double value, ValueOccurrence occurrence) {
        if (value < min || value > max) {
            extendRange(value, occurrence.text().toString());
        }
        long hash = HashFunctions.mix(occurrence.line());
        if (occurrence.line() != ValueOccurrence.UNKNOWN_LINE && (hash & samplingMask) == 0) {
            sample.add(new Point(hash, value));
            downsample();
        }
    }

    void addAll(ValueDistribution other) {
        if (!other.minText.isEmpty()) {
            extendRange(other.min, other.minText);
            extendRange(other.max, other.maxText);
        }
        samplingMask |= other.samplingMask;
        sample.addAll(other.sample);
        sample.removeIf(point -> (point.hash & samplingMask) != 0);
        downsample();
    }

    private void extendRange(double value, String text) {
        if (value < min) {
            min = value;
            minText = text;
        }
        if (value > max) {
            max = value;
            maxText = text;
        }
    }

    private void downsample() {
        while (sample.size() > 2 * SAMPLE_SIZE) {
            samplingMask = samplingMask * 2 + 1;
            sample.removeIf(point -> (point.hash & samplingMask) != 0);
        }
    }

    String getMinText() {
        return minText;
    }

    String getMaxText() {
        return maxText;
    }

    List<Integer> buildHistogram(int binCount) {
        if (!(max > min)) {
            return List.of();
        }
        int[] counts = new int[binCount];
        sample.forEach(point -> counts[Math.min(binCount - 1, (int) ((point.value - min) / (max - min) * binCount))]++);
        return IntStream.of(counts).boxed().toList();
    }
}
