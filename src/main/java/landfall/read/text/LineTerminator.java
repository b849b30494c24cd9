package landfall.read.text;

import landfall.value.CharSpan;

/// Matches line terminators: exactly `terminator`, or any of CRLF, LF and CR if it is empty.
record LineTerminator(String terminator) {
    /// Returns the length of the terminator that starts at `offset`, or 0 if there is none.
    int getLengthAt(char[] text, int offset) {
        if (!terminator.isEmpty()) {
            return startsWith(text, offset, terminator) ? terminator.length() : 0;
        }
        return text[offset] == '\n'
                ? 1
                : text[offset] != '\r' ? 0 : offset + 1 < text.length && text[offset + 1] == '\n' ? 2 : 1;
    }

    static boolean startsWith(char[] text, int offset, String prefix) {
        return offset + prefix.length() <= text.length
                && new CharSpan(text, offset, offset + prefix.length()).contentEquals(prefix);
    }

    /// Returns the offset of the first terminator at or after `from`, or the length of `text` if there is none.
    int findLineEnd(char[] text, int from) {
        int offset = from;
        while (offset < text.length && getLengthAt(text, offset) == 0) {
            offset++;
        }
        return offset;
    }

    /// Returns the offset of the line after the one that contains `from`, or the length of `text` if there is none.
    int findNextLineStart(char[] text, int from) {
        int end = findLineEnd(text, from);
        return end == text.length ? end : end + getLengthAt(text, end);
    }
}
