package landfall.read.excel;

import java.io.IOException;
import java.io.InputStream;

/// Measures the elements at one depth of an XML document, its records, in constant memory. An XML parser cannot do
/// that, because it buffers each attribute and text node. The input must be UTF-8, and is not validated.
final class XmlRecordScanner {
    private static final int END_OF_INPUT = -1;

    private final InputStream in;
    private final int recordDepth;
    private final long maxRecordLength;
    private final byte[] buffer = new byte[1 << 16];
    private int offset;
    private int length;
    /// The number of bytes that precede `buffer`.
    private long bufferStart;

    private long recordStart;
    private long textLength;
    private int depth;
    private boolean limitExceeded;

    /// Creates a scanner that does not close `in`.
    ///
    /// @param recordDepth the depth of a record, where the root element has depth 1
    /// @param maxRecordLength the maximum size in bytes of a record, and of any text or tag between records
    XmlRecordScanner(InputStream in, int recordDepth, long maxRecordLength) {
        this.in = in;
        this.recordDepth = recordDepth;
        this.maxRecordLength = maxRecordLength;
    }

    /// Advances past the next record. Returns false at the end of the input, or if `maxRecordLength` is exceeded.
    boolean skipRecord() throws IOException {
        while (skipText()) {
            int firstByte = readByte();
            boolean endsRecord = false;
            if (firstByte == '!' || firstByte == '?') {
                skipSection(firstByte);
            } else {
                depth += firstByte == '/' ? 0 : 1;
                if (skipTag() == '/' || firstByte == '/') {
                    endsRecord = depth-- == recordDepth;
                }
            }
            if (depth < recordDepth && checkRecordLength()) {
                recordStart = getPosition();
                if (endsRecord) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean isLimitExceeded() {
        return limitExceeded;
    }

    /// Returns the number of bytes of character data that were scanned.
    long getTextLength() {
        return textLength;
    }

    /// Advances past the next `<`. Returns false if there is none.
    private boolean skipText() throws IOException {
        long textStart = getPosition();
        int nextByte = readByte();
        while (nextByte != '<' && nextByte != END_OF_INPUT) {
            nextByte = readByte();
        }
        textLength += getPosition() - textStart - 1;
        return nextByte != END_OF_INPUT;
    }

    /// Advances past the `>` that ends the current tag, and returns the byte before it.
    private int skipTag() throws IOException {
        int previousByte = 0;
        for (int nextByte = readByte(); nextByte != '>' && nextByte != END_OF_INPUT; nextByte = readByte()) {
            if (nextByte == '"' || nextByte == '\'') {
                int valueByte = readByte();
                while (valueByte != nextByte && valueByte != END_OF_INPUT) {
                    valueByte = readByte();
                }
            }
            previousByte = nextByte;
        }
        return previousByte;
    }

    /// Advances past a processing instruction, a CDATA section, a comment or a declaration, all of
    /// which can contain
    /// a literal `<`.
    private void skipSection(int firstByte) throws IOException {
        long sectionStart = getPosition();
        int kind = firstByte == '?' ? firstByte : readByte();
        int closingByte = kind == '[' ? ']' : kind;
        int requiredCount = kind == '?' ? 1 : kind == '[' || kind == '-' ? 2 : 0;
        int closingCount = 0;
        int nextByte = readByte();
        while (nextByte != END_OF_INPUT && (nextByte != '>' || closingCount < requiredCount)) {
            closingCount = nextByte == closingByte ? closingCount + 1 : 0;
            nextByte = readByte();
        }
        textLength += getPosition() - sectionStart;
    }

    private int readByte() throws IOException {
        return offset < length || fillBuffer() ? buffer[offset++] & 0xFF : END_OF_INPUT;
    }

    private boolean fillBuffer() throws IOException {
        bufferStart += length;
        offset = 0;
        length = checkRecordLength() ? in.readNBytes(buffer, 0, buffer.length) : 0;
        return length > 0;
    }

    private boolean checkRecordLength() {
        limitExceeded |= getPosition() - recordStart > maxRecordLength;
        return !limitExceeded;
    }

    private long getPosition() {
        return bufferStart + offset;
    }
}
