package landfall.read.text;

import com.univocity.parsers.common.input.EOFException;
import java.util.Arrays;
import landfall.spec.FileFormat;
import org.jspecify.annotations.Nullable;

/// Adapts a character array to univocity's input interface. Univocity determines the fields and the meaning of quotes.
/// When it requests a value that appears verbatim in the text, it receives [#IN_PLACE] and the value's offsets are
/// recorded in `bounds`.
///
/// Univocity supports only one line terminator, misparses multi-character separators, and trims control characters as
/// whitespace. Each of these is therefore replaced by a single placeholder character, which [#restoreValue] converts
/// back.
final class ParserInput extends AbstractParserInput {
    /// Sentinel for a value that is read from the text by its offsets. It is an unpaired surrogate, so no cell can
    /// equal it.
    static final String IN_PLACE = String.valueOf(Character.MIN_HIGH_SURROGATE);

    static final char LINE_END = '\n';
    static final char SEPARATOR = '\u0001';

    /// The quote character given to univocity when the format has no quoting.
    static final char NO_QUOTE = '\u0002';

    /// The placeholder for a line feed that is not the row terminator.
    private static final char LINE_FEED = '\u0003';

    private final char[] text;
    private final LineTerminator lineTerminator;
    private final String separator;
    private final char separatorFirstChar;
    private final char terminatorFirstChar;

    /// The separator if a single character identifies it, and otherwise -1.
    private final int singleCharSeparator;

    /// The start and end offset of each value of the current record. For a value that univocity assembled, only the
    /// start is valid.
    int[] bounds = new int[64];

    int position;

    /// The number of line terminators in the current record. `recordEnd` is the offset of the last one.
    int recordLineCount;

    int recordEnd;
    boolean exhausted;

    /// Whether the current record has a value that may differ from its source text.
    boolean needsUnescaping;

    /// Whether the current record has a quoted value that starts like a standard null marker.
    boolean mayHaveQuotedNullMarker;

    private int boundsLength;
    private char lastChar;

    ParserInput(char[] text, FileFormat format) {
        this.text = text;
        lineTerminator = new LineTerminator(format.rowTerminator());
        separator = format.columnSeparator();
        separatorFirstChar = separator.isEmpty() ? '\n' : separator.charAt(0);
        terminatorFirstChar =
                format.rowTerminator().isEmpty() ? '\n' : format.rowTerminator().charAt(0);
        singleCharSeparator =
                separator.length() == 1 && separatorFirstChar != terminatorFirstChar ? separatorFirstChar : -1;
    }

    @Override
    public void markRecordStart() {
        boundsLength = recordLineCount = 0;
        recordEnd = -1;
        needsUnescaping = exhausted = mayHaveQuotedNullMarker = false;
    }

    /// Returns whether `c` is neither a control character nor the first character of the separator or terminator.
    private boolean isLiteral(char c) {
        return c != separatorFirstChar && c >= ' ' && c != terminatorFirstChar;
    }

    @Override
    public char nextChar() {
        lastChar = position < text.length && isLiteral(text[position]) ? text[position++] : readSpecialChar();
        return lastChar;
    }

    private char readSpecialChar() {
        if (position == text.length) {
            return readEndOfInput();
        }
        int terminatorLength = lineTerminator.getLengthAt(text, position);
        if (terminatorLength > 0) {
            recordLineCount++;
            recordEnd = position;
            position += terminatorLength;
            return LINE_END;
        }
        if (isSeparatorAt(position)) {
            position += separator.length();
            return SEPARATOR;
        }
        char c = text[position++];
        // Control characters are mapped to unpaired low surrogates, which decoded text never contains.
        return c == '\n' ? LINE_FEED : c < ' ' && !isSpace(c) ? (char) (Character.MIN_LOW_SURROGATE + c) : c;
    }

    /// Returns a synthetic terminator if the last line has none. Otherwise sets `exhausted` and throws
    /// `EOFException`.
    private char readEndOfInput() {
        if (recordEnd == text.length
                || (recordEnd >= 0 && recordEnd + lineTerminator.getLengthAt(text, recordEnd) == text.length)) {
            exhausted = true;
            throw new EOFException();
        }
        recordLineCount++;
        recordEnd = position;
        return LINE_END;
    }

    private boolean isSeparatorAt(int index) {
        if (separator.length() == 1) {
            return text[index] == separatorFirstChar;
        }
        boolean matches = !separator.isEmpty() && LineTerminator.startsWith(text, index, separator);
        for (int i = 1; matches && i < separator.length(); i++) {
            matches = lineTerminator.getLengthAt(text, index + i) == 0;
        }
        return matches;
    }

    private boolean isFieldEnd(int index) {
        return index == text.length || isSeparatorAt(index) || lineTerminator.getLengthAt(text, index) > 0;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t';
    }

    @Override
    public char getChar() {
        return lastChar;
    }

    @Override
    public char skipWhitespace(char currentChar, char stopChar, char secondStopChar) {
        char c = currentChar;
        while (c <= ' ' && c != stopChar && c != secondStopChar && c != LINE_END) {
            c = nextChar();
        }
        return c;
    }

    @Override
    public String getString(char firstChar, char stopChar, boolean trim, @Nullable String nullValue, int maxLength) {
        int start = position - 1;
        int to = position;
        while (to < text.length && isLiteral(text[to])) {
            to++;
        }
        if (to < text.length && text[to] == singleCharSeparator) {
            position = to + 1;
            lastChar = SEPARATOR;
        } else {
            while (!isFieldEnd(to)) {
                to++;
            }
            position = to;
            lastChar = readSpecialChar();
        }
        while (text[to - 1] <= ' ' && isSpace(text[to - 1])) {
            to--;
        }
        needsUnescaping |= firstChar == '=';
        return recordBounds(start, to);
    }

    /// Returns `IN_PLACE` for a simple quoted value. Returns null, so that univocity assembles the value, if it has
    /// an escape, a line terminator, or text after its closing quote.
    @Override
    public @Nullable String getQuotedString(
            char quote,
            char escape,
            char escapeEscape,
            int maxLength,
            char stopChar,
            char secondStopChar,
            boolean keepQuotes,
            boolean keepEscape,
            boolean trimLeading,
            boolean trimTrailing) {
        int start = position;
        int to = start;
        while (to < text.length
                && text[to] != quote
                && text[to] != escape
                && text[to] >= ' '
                && text[to] != terminatorFirstChar) {
            to++;
        }
        recordBounds(start, to);
        mayHaveQuotedNullMarker |=
                start + 1 < text.length && (text[start] == '\\' || (text[start] == 'N' && text[start + 1] == 'U'));
        if (to < text.length && text[to] == quote && isFieldEnd(to + 1)) {
            position = to + 1;
            needsUnescaping |= text[start] == '=';
            return IN_PLACE;
        }
        needsUnescaping = true;
        return null;
    }

    private String recordBounds(int start, int to) {
        if (boundsLength == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * boundsLength);
        }
        bounds[boundsLength++] = start;
        bounds[boundsLength++] = to;
        return IN_PLACE;
    }

    /// Writes a `value` that univocity assembled to `destination`, replacing each placeholder with the original
    /// characters.
    ///
    /// @param sourceOffset the offset in `text` at which the value starts
    /// @return the offset in `destination` after the last character written
    int restoreValue(String value, int sourceOffset, char[] destination, int destinationOffset) {
        int writeOffset = destinationOffset;
        int lineStart = sourceOffset;
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c == LINE_END) {
                int lineEnd = lineTerminator.findLineEnd(text, lineStart);
                lineStart = lineTerminator.findNextLineStart(text, lineEnd);
                System.arraycopy(text, lineEnd, destination, writeOffset, lineStart - lineEnd);
                writeOffset += lineStart - lineEnd;
            } else if (c == SEPARATOR) {
                separator.getChars(0, separator.length(), destination, writeOffset);
                writeOffset += separator.length();
            } else {
                boolean isControlPlaceholder =
                        Character.isLowSurrogate(c) && (i == 0 || !Character.isHighSurrogate(value.charAt(i - 1)));
                destination[writeOffset++] =
                        c == LINE_FEED ? '\n' : isControlPlaceholder ? (char) (c - Character.MIN_LOW_SURROGATE) : c;
            }
        }
        return writeOffset;
    }
}
