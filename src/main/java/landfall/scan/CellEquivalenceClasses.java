package landfall.scan;

import java.util.Arrays;
import java.util.function.Consumer;
import landfall.value.CanonicalFormats;
import landfall.value.CharSpan;
import landfall.value.DateParser;

/// Groups a column's cells into equivalence classes whose members give the same result in every parser, such as 408.96
/// and 245.37. The profile parses the first cell of each class and only counts the others.
final class CellEquivalenceClasses {
    private static final long NO_CLASS = 0;
    private static final int SLOT_BITS = 7;
    private static final int SLOT_COUNT = 1 << SLOT_BITS;
    private static final int MAX_PATTERN_LENGTH = 18;
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /// Selects the properties that distinguish classes, according to which parsers are still active.
    enum GroupingKey {
        /// No parser is active, so cells are grouped by length only.
        LENGTH,
        /// No date parser is active, so digits are interchangeable, except for leading and trailing zeros.
        PATTERN,
        /// A date parser is active. The validity of a date depends on all its digits, so a possible date is
        /// grouped only if it is a valid date in a canonical format.
        DATES
    }

    private final GroupingKey groupingKey;
    private final boolean trackRanges;
    private final long[] classKeys = new long[SLOT_COUNT];
    private final long[] repeatCounts = new long[SLOT_COUNT];
    private final char[][] minTexts = new char[SLOT_COUNT][];
    private final char[][] maxTexts = new char[SLOT_COUNT][];
    private int classCount;

    /// @param trackRanges whether a cell that is a new minimum or maximum of its class must also be parsed
    CellEquivalenceClasses(GroupingKey groupingKey, boolean trackRanges) {
        this.groupingKey = groupingKey;
        this.trackRanges = trackRanges && groupingKey != GroupingKey.LENGTH;
    }

    /// Counts the cell in its class and returns true, or returns false if the caller must parse it.
    boolean tryCount(char[] text, int from, int to) {
        long classKey = from == to ? NO_CLASS : computeClassKey(text, from, to);
        int slot = (int) ((classKey * HASH_MULTIPLIER) >>> (Long.SIZE - SLOT_BITS));
        while (classKeys[slot] != classKey && classKeys[slot] != NO_CLASS) {
            slot = (slot + 1) % SLOT_COUNT;
        }
        if (classKeys[slot] == NO_CLASS) {
            return classKey != NO_CLASS && registerClass(slot, classKey, text, from, to);
        }
        if (trackRanges && extendRange(slot, text, from, to)) {
            return false;
        }
        repeatCounts[slot]++;
        return true;
    }

    private boolean registerClass(int slot, long classKey, char[] text, int from, int to) {
        if (classCount < SLOT_COUNT * 3 / 4) {
            classCount++;
            classKeys[slot] = classKey;
            minTexts[slot] = maxTexts[slot] = Arrays.copyOfRange(text, from, to);
        }
        return false;
    }

    /// Updates the minimum or maximum text of the class in `slot`, and returns whether either changed. Digit
    /// positions are identical within a class, so lexicographic order equals value order or its reverse.
    private boolean extendRange(int slot, char[] text, int from, int to) {
        boolean belowMin = Arrays.compare(text, from, to, minTexts[slot], 0, to - from) < 0;
        boolean outOfRange = belowMin || Arrays.compare(text, from, to, maxTexts[slot], 0, to - from) > 0;
        if (outOfRange) {
            (belowMin ? minTexts : maxTexts)[slot] = Arrays.copyOfRange(text, from, to);
        }
        return outOfRange;
    }

    private long computeClassKey(char[] text, int from, int to) {

        if (groupingKey == GroupingKey.LENGTH) {
            return new CharSpan(text, from, to).isTrimmedValue() ? to - from : NO_CLASS;
        }
        long epochSecond = groupingKey == GroupingKey.DATES
                ? CanonicalFormats.parseEpochSecond(text, from, to)
                : CanonicalFormats.NO_MATCH;
        if (epochSecond == CanonicalFormats.NO_MATCH) {
            return hashPattern(text, from, to);
        }
        return to - from == CanonicalFormats.DATE_LENGTH
                ? 1
                : text[from + CanonicalFormats.DATE_LENGTH] * 2L
                        + (epochSecond % CanonicalFormats.SECONDS_PER_DAY == 0 ? 1 : 0);
    }

    /// Returns a hash of the non-digit characters, their positions, and the properties of the digits that affect
    /// parsing. Returns `NO_CLASS` if the text is longer than `MAX_PATTERN_LENGTH`, may have an exponent, or may be
    /// a date while a date parser is active.
    private long hashPattern(char[] text, int from, int to) {
        if (to - from > MAX_PATTERN_LENGTH) {
            return NO_CLASS;
        }
        long hash = 1;
        int zeroDigitMask = 0;
        int digitCount = 0;
        int lastDigit = 0;
        for (int offset = from; offset < to; offset++) {
            int c = text[offset];
            if (c >= '0' && c <= '9') {
                // Appends one bit per digit; the bit is 1 if the digit is zero.
                zeroDigitMask = zeroDigitMask << 1 | (c - '1') >>> 31;
                digitCount++;
                lastDigit = c;
            } else if (digitCount > 0 && (c == 'E' || c == 'e')) {
                return NO_CLASS;
            } else {
                hash = HashFunctions.update(hash, c << 8 | digitCount);
            }
        }
        if (groupingKey == GroupingKey.DATES && DateParser.couldBeDate(digitCount, to - from - digitCount)) {
            return NO_CLASS;
        }
        int leadingZero = zeroDigitMask >>> (digitCount - 1) & 1;
        int trailingZeroCount = Integer.numberOfTrailingZeros(~zeroDigitMask);
        int isTrue = digitCount == 1 && lastDigit == '1' ? 1 : 0;
        return HashFunctions.update(
                hash, 1 << 30 | digitCount << 8 | trailingZeroCount << 2 | leadingZero << 1 | isTrue);
    }

    /// Passes the cells that were counted but not parsed to `consumer`, as one [ValueOccurrence] per class.
    void drain(Consumer<ValueOccurrence> consumer) {
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            if (repeatCounts[slot] > 0) {
                consumer.accept(new ValueOccurrence(
                        new CharSpan(minTexts[slot], 0, minTexts[slot].length),
                        ValueOccurrence.UNKNOWN_LINE,
                        repeatCounts[slot]));
            }
        }
    }
}
