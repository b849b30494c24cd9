package landfall.read.text;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import landfall.read.InputLimits;
import landfall.read.Row;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/// Decodes a stream and splits it at line terminators into chunks that threads can tokenize independently.
final class TextChunkReader implements Closeable {
    static final int DEFAULT_CHUNK_SIZE = 256 << 10;

    /// The replacement for bytes that are invalid in the encoding. It lets [TextRecordStream] report them with
    /// their line number.
    static final char UNDECODABLE = '\uFFFF';

    /// Thrown when a line exceeds `InputLimits.MAX_RECORD_LENGTH`. The caller supplies the line number.
    static final class LineTooLongException extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final Reader reader;
    private final String terminator;
    private final int chunkSize;
    private char[] buffer;

    /// The number of characters in `buffer` that have been read but not yet returned.
    private int bufferedLength;

    private boolean started;
    private boolean lastLineUnterminated;

    TextChunkReader(InputStream input, Charset charset, String terminator, int chunkSize) {
        InputStream buffered = new BufferedInputStream(input, chunkSize) {
            // Always returns 1. `InputStreamReader` calls this every 8 KB, which would be a system call,
            // and returns a partial read if the result is 0.
            @Override
            public synchronized int available() {
                return 1;
            }
        };
        reader = new InputStreamReader(
                buffered,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
        this.terminator = terminator;
        this.chunkSize = chunkSize;
        buffer = new char[chunkSize + chunkSize / 8];
    }

    /// Returns the next chunk of complete lines, or null at the end of the stream.
    char @Nullable [] readChunk() throws IOException {
        while (true) {
            int searchStart = Math.max(0, bufferedLength - Math.max(1, terminator.length()));
            if (bufferedLength + chunkSize > buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * (bufferedLength + chunkSize));
            }
            int charsRead = reader.read(buffer, bufferedLength, chunkSize);
            if (charsRead < 0) {
                return bufferedLength == 0 ? null : removeLastLine();
            }
            bufferedLength += charsRead;
            if (!started && buffer[0] == '\uFEFF') {
                removePrefix(1);
            }
            started = true;
            int chunkEnd = findLastLineEnd(searchStart);
            if (chunkEnd > 0) {
                return removePrefix(chunkEnd);
            }
            if (bufferedLength > InputLimits.MAX_RECORD_LENGTH) {
                throw new LineTooLongException();
            }
        }
    }

    private char[] removeLastLine() {
        char[] line = removePrefix(bufferedLength);
        String text = new String(line);
        lastLineUnterminated = !(terminator.isEmpty() && text.indexOf('\r') >= 0)
                && text.chars().anyMatch(c -> !Row.isPadding(c) && !Character.isWhitespace(c));
        return separateTrailingPadding(line);
    }

    /// Returns whether text other than whitespace and padding follows the last line terminator. Valid at the end of
    /// the stream.
    boolean isLastLineUnterminated() {
        return lastLineUnterminated;
    }

    private char[] removePrefix(int charCount) {
        char[] prefix = Arrays.copyOf(buffer, charCount);
        bufferedLength -= charCount;
        System.arraycopy(buffer, charCount, buffer, 0, bufferedLength);
        return prefix;
    }

    private int findLastLineEnd(int from) {
        if (terminator.isEmpty()) {
            for (int offset = bufferedLength - 1; offset >= from; offset--) {
                // A CR at the end of the buffer may be the first character of a CRLF.
                if (buffer[offset] == '\n' || (buffer[offset] == '\r' && offset < bufferedLength - 1)) {
                    return offset + 1;
                }
            }
            return 0;
        }
        // Search forward, because a terminator such as || can overlap itself.
        int chunkEnd = 0;
        for (int offset = from;
                offset + terminator.length() <= bufferedLength;
                offset = Math.max(offset + 1, chunkEnd)) {
            if (buffer[offset] == terminator.charAt(0) && LineTerminator.startsWith(buffer, offset, terminator)) {
                chunkEnd = offset + terminator.length();
            }
        }
        return chunkEnd;
    }

    /// Inserts a line terminator before trailing padding, so that the padding is skipped as a separate line and not
    /// appended to the last value.
    private char[] separateTrailingPadding(char[] text) {
        int end = text.length;
        while (end > 0 && Row.isPadding(text[end - 1])) {
            end--;
        }
        return end > 0 && end < text.length
                ? ArrayUtils.insert(end, text, (terminator.isEmpty() ? "\n" : terminator).toCharArray())
                : text;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
