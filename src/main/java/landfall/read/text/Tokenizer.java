package landfall.read.text;

import java.util.List;
import landfall.read.Row;
import landfall.spec.FileFormat;

/// Splits text that starts at a record boundary into rows. Implementations are stateless and thread-safe.
interface Tokenizer {
    /// The rows of a text, with 0-based line numbers.
    ///
    /// @param endOffset the offset after the last row; less than the length of the text if a quote is still open at
    ///     its end or `maxRows` was reached
    record Tokens(List<Row> rows, int endOffset) {
        long getLineCount() {
            return rows.isEmpty() ? 0 : rows.getLast().getNextLineNumber();
        }
    }

    /// Splits `text` into at most `maxRows` rows.
    ///
    /// @param endOfInput whether no more text follows, so that an open quote is an error
    Tokens tokenize(char[] text, boolean endOfInput, int maxRows);

    /// Returns the tokenizer for `format`.
    ///
    /// @param columnCount the number of fields per row, or 0 if it is not known yet
    static Tokenizer of(FileFormat format, int columnCount, boolean quotedEmptyIsNull) {
        return format.isFixedWidth()
                ? new FixedWidthTokenizer(format)
                : new DelimitedTokenizer(format, columnCount, quotedEmptyIsNull);
    }
}
