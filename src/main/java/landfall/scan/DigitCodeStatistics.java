package landfall.scan;

import landfall.spec.ColumnType;
import landfall.spec.ZeroPadding;

/// Statistics of the values of a column that consist of digits only.
final class DigitCodeStatistics {
    private static final int ZIP_LENGTH = 5;

    /// The values of the minimum length.
    private OccurrenceCounter shortestCodes = new OccurrenceCounter();

    private long count;
    private int minLength = Integer.MAX_VALUE;
    private boolean hasLeadingZero;

    void add(ValueOccurrence occurrence) {
        int length = occurrence.text().length();
        count += occurrence.count();
        hasLeadingZero |= length > 1 && occurrence.text().charAt(0) == '0';
        if (updateMinLength(length)) {
            shortestCodes.add(occurrence);
        }
    }

    void addAll(DigitCodeStatistics other) {
        count += other.count;
        hasLeadingZero |= other.hasLeadingZero;
        if (updateMinLength(other.minLength)) {
            shortestCodes.addAll(other.shortestCodes);
        }
    }

    /// Lowers `minLength` to `length` if necessary, and returns whether the two are equal.
    private boolean updateMinLength(int length) {
        if (length < minLength) {
            minLength = length;
            shortestCodes = new OccurrenceCounter();
        }
        return length == minLength;
    }

    /// Returns the minimum length of the codes if they have leading zeros or are ZIP codes, and otherwise `NONE`.
    /// A String column holds codes only if its header names a code or most of its values are digits.
    ZeroPadding inferZeroPadding(ColumnType type, ColumnProfile profile) {
        boolean holdsCodes = type.isText() && (profile.heuristics.isCode() || count * 2 > profile.valueCount);
        return holdsCodes && (hasLeadingZero || (profile.heuristics.isZipCode() && minLength == ZIP_LENGTH))
                ? new ZeroPadding(minLength, false)
                : ZeroPadding.NONE;
    }

    /// Returns the length of the shortest code, or `Integer.MAX_VALUE` if there is none.
    int getMinLength() {
        return minLength;
    }

    boolean hasLeadingZero() {
        return hasLeadingZero;
    }

    OccurrenceCounter getShortestCodes() {
        return shortestCodes;
    }
}
