package landfall.read.text;

import java.util.ArrayList;
import java.util.List;

/// The start and end offsets of the lines of a text.
final class LineIndex {
    private final char[] text;
    private final List<Integer> lineStarts = new ArrayList<>(List.of(0));
    private final LineTerminator lineTerminator;

    LineIndex(String text, String terminator) {
        this(text.toCharArray(), terminator);
    }

    LineIndex(char[] text, String terminator) {
        this.text = text;
        lineTerminator = new LineTerminator(terminator);
        while (getLineStart(getLineCount()) < text.length) {
            lineStarts.add(lineTerminator.findNextLineStart(text, getLineStart(getLineCount())));
        }
    }

    int getLineCount() {
        return lineStarts.size() - 1;
    }

    /// Returns the offset at which a line starts. `getLineStart(getLineCount())` is the length of the text.
    int getLineStart(int lineIndex) {
        return lineStarts.get(lineIndex);
    }

    /// Returns the offset at which a line ends, excluding its terminator.
    int getLineEnd(int lineIndex) {
        return lineTerminator.findLineEnd(text, getLineStart(lineIndex));
    }

    String getLine(int lineIndex) {
        return new String(text, getLineStart(lineIndex), getLineEnd(lineIndex) - getLineStart(lineIndex));
    }
}
