package landfall.scan;

import landfall.base.MessageFormatter;

/// The number of rows that duplicate the key of an earlier row, and the line numbers of the first duplicate pair.
///
/// @param keyValue the key of that pair; empty until it has been looked up in the file
public record DuplicateKeySummary(long count, long firstLine, long duplicateLine, String keyValue) {
    static final DuplicateKeySummary NONE = new DuplicateKeySummary(0, 0, Long.MAX_VALUE, "");

    DuplicateKeySummary plus(DuplicateKeySummary other) {
        DuplicateKeySummary earliest = other.duplicateLine < duplicateLine ? other : this;
        return new DuplicateKeySummary(
                count + other.count, earliest.firstLine, earliest.duplicateLine, earliest.keyValue);
    }

    /// Returns a description such as `2 duplicates, such as "17" on lines 5 and 9`.
    public String describe() {
        return MessageFormatter.formatCount(count, "duplicate") + (count == 1 ? ": " : ", such as ")
                + MessageFormatter.quote(keyValue) + " on lines " + MessageFormatter.formatNumber(firstLine) + " and "
                + MessageFormatter.formatNumber(duplicateLine);
    }
}
