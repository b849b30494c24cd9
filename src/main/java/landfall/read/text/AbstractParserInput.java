package landfall.read.text;

import com.univocity.parsers.common.input.CharInputReader;
import java.io.Reader;

/// No-op implementations of the univocity input methods for comments, skipped columns and error context, none of which
/// Landfall uses.
abstract class AbstractParserInput implements CharInputReader {
    @Override
    public void start(Reader reader) {}

    @Override
    public void stop() {}

    @Override
    public long charCount() {
        return 0;
    }

    @Override
    public long lineCount() {
        return 0;
    }

    @Override
    public void skipLines(long lineCount) {}

    @Override
    public String readComment() {
        return "";
    }

    @Override
    public void enableNormalizeLineEndings(boolean enabled) {}

    @Override
    public char[] getLineSeparator() {
        return new char[] {'\n'};
    }

    @Override
    public int currentParsedContentLength() {
        return 0;
    }

    @Override
    public String currentParsedContent() {
        return "";
    }

    @Override
    public int lastIndexOf(char c) {
        return -1;
    }

    @Override
    public boolean skipString(char firstChar, char stopChar) {
        return false;
    }

    @Override
    public boolean skipQuotedString(char quote, char escape, char stopChar, char secondStopChar) {
        return false;
    }
}
