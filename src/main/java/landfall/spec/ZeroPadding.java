package landfall.spec;

/// The minimum length of the digit codes in a text column. A shorter code may have lost its leading zeros.
///
/// @param length the minimum number of digits, or 0 if the column is not known to hold zero-padded codes
/// @param restored whether a shorter code is padded with zeros; if false, it raises a question
public record ZeroPadding(int length, boolean restored) {
    public static final ZeroPadding NONE = new ZeroPadding(0, false);
}
