package landfall.value;

import java.util.List;

/// A cursor over the text of a date or time, which consumes numbers, names and separators.
final class TextCursor {
    private CharSpan text = CharSpan.of("");
    private int position;
    private int digitCount;

    void reset(CharSpan newText) {
        text = newText;
        position = 0;
    }

    int getPosition() {
        return position;
    }

    /// Returns the number of digits consumed by the last call of [#consumeNumber].
    int getDigitCount() {
        return digitCount;
    }

    /// Returns whether the character after the one at the cursor is a digit.
    boolean isBeforeDigit() {
        return position + 1 < text.length() && CharSpan.isDigit(text.charAt(position + 1));
    }

    void skipAll(char c) {
        while (peek() == c) {
            position++;
        }
    }

    /// Consumes the next word if it equals an element of `names` or is its first three or four letters. Returns the
    /// 1-based index of that element, or 0 if there is none.
    int consumeName(List<String> names) {
        int end = position;
        while (end < text.length() && Character.isLetter(text.charAt(end))) {
            end++;
        }
        int length = end - position;
        for (int i = 0; length >= 3 && i < names.size(); i++) {
            String name = names.get(i);
            if ((length <= 4 || length == name.length()) && text.regionMatchesIgnoreCase(position, name, length)) {
                position = end;
                return i + 1;
            }
        }
        return 0;
    }

    int consumeNumber(int maxDigits) {
        int value = 0;
        int start = position;
        for (int end = Math.min(text.length(), position + maxDigits);
                position < end && CharSpan.isDigit(text.charAt(position));
                position++) {
            value = value * 10 + (text.charAt(position) - '0');
        }
        digitCount = position - start;
        return value;
    }

    boolean skipOrdinalSuffix() {
        return consume("ST") || consume("ND") || consume("RD") || consume("TH");
    }

    boolean skipSeparators() {
        int start = position;
        for (char c = peek(); c == '-' || c == '/' || c == '.' || c == ',' || CharSpan.isSpace(c); c = peek()) {
            position++;
        }
        return position > start;
    }

    void skipSpaces() {
        while (CharSpan.isSpace(peek())) {
            position++;
        }
    }

    boolean consume(char expected) {
        boolean matches = peek() == expected;
        position += matches ? 1 : 0;
        return matches;
    }

    boolean consume(String word) {
        boolean matches = text.regionMatchesIgnoreCase(position, word, word.length());
        position += matches ? word.length() : 0;
        return matches;
    }

    char peek() {
        return position < text.length() ? text.charAt(position) : '\0';
    }

    boolean isAtEnd() {
        return position == text.length();
    }
}
