package landfall.read;

import landfall.base.LandfallException;
import landfall.base.MessageFormatter;

/// The size limits above which a file is rejected. They bound memory use and run time.
public final class InputLimits {
    public static final int MAX_RECORD_LENGTH = 16 << 20;
    public static final int MAX_COLUMNS = 4096;
    public static final String TOO_MANY_FIELDS =
            "Has more than " + MessageFormatter.formatNumber(MAX_COLUMNS) + " fields";

    /// A file is refused if its blank rows exceed `MAX_BLANK_ROWS` or `MAX_BLANK_TEXT_LENGTH`, and
    /// outnumber the other
    /// rows by more than `MAX_BLANK_ROW_RATIO`. A full worksheet exported as CSV has at most 1,048,576 blank rows.
    static final int MAX_BLANK_ROWS = 5_000_000;

    static final int MAX_BLANK_TEXT_LENGTH = 256 << 20;
    static final int MAX_BLANK_ROW_RATIO = 4;

    private InputLimits() {}

    /// Creates the refusal for `subject`, such as `Row 7 of a.xlsx`, which exceeds `MAX_RECORD_LENGTH`.
    public static LandfallException createRecordTooLongError(String subject) {
        return LandfallException.refused(
                "A record is too long",
                subject + " is longer than " + (MAX_RECORD_LENGTH >> 20) + " MB, which is Landfall's limit.");
    }

    static LandfallException createTooManyColumnsError(String fileName) {
        return LandfallException.refused(
                "Too many columns",
                fileName + " has more than " + MessageFormatter.formatNumber(MAX_COLUMNS)
                        + " columns, which is Landfall's limit.");
    }
}
