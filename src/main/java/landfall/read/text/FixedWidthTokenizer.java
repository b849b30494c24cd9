package landfall.read.text;

import static java.util.Objects.requireNonNullElse;

import com.univocity.parsers.fixed.FixedWidthFields;
import com.univocity.parsers.fixed.FixedWidthParser;
import com.univocity.parsers.fixed.FixedWidthParserSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import landfall.read.InputLimits;
import landfall.read.Row;
import landfall.spec.FileFormat;
import org.jspecify.annotations.Nullable;

/// Splits each line at the column breaks with univocity. The last column extends to the end of the line.
record FixedWidthTokenizer(FileFormat format) implements Tokenizer {
    @Override
    public Tokens tokenize(char[] text, boolean endOfInput, int maxRows) {
        LineIndex lines = new LineIndex(text, format.rowTerminator());
        int lineCount = Math.min(lines.getLineCount(), maxRows);
        int maxLineLength = IntStream.range(0, lineCount)
                .map(i -> lines.getLineEnd(i) - lines.getLineStart(i))
                .max()
                .orElse(0);
        FixedWidthParser parser = new FixedWidthParser(createSettings(maxLineLength));
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < lineCount; i++) {
            String line = lines.getLine(i);
            String[] cells = line.isBlank() ? null : parser.parseLine(line + " ");
            rows.add(Row.of(
                            i,
                            Arrays.copyOf(
                                    requireNonNullElse(cells, new String[0]),
                                    format.columnBreaks().size() + 1))
                    .setRawText(text, lines.getLineStart(i), lines.getLineStart(i) + line.length(), 1)
                    .withParseError(findBreakViolation(line)));
        }
        return new Tokens(rows, lines.getLineStart(lineCount));
    }

    /// Returns an error message if a value in `line` crosses a detected column break, which would split it in two,
    /// and otherwise null. Breaks set by the user are not checked, because they need not lie in a gap.
    private @Nullable String findBreakViolation(String line) {
        if (!format.isChosen(FileFormat.Setting.COLUMN_BREAKS)) {
            for (int breakOffset : format.columnBreaks()) {
                if (breakOffset < line.length()
                        && line.charAt(breakOffset) != ' '
                        && line.charAt(breakOffset - 1) != ' ') {
                    return "A value runs across the column break after character " + breakOffset;
                }
            }
        }
        return null;
    }

    private FixedWidthParserSettings createSettings(int maxLineLength) {
        FixedWidthFields fields = new FixedWidthFields();
        int previousBreak = 0;
        for (int breakOffset : format.columnBreaks()) {
            fields.addField(breakOffset - previousBreak);
            previousBreak = breakOffset;
        }
        fields.addField(Math.max(1, maxLineLength + 1 - previousBreak));
        FixedWidthParserSettings settings = new FixedWidthParserSettings(fields);
        // The text is already split into lines, so the line separator is set to a character that valid text never
        // contains.
        settings.getFormat().setLineSeparator(new char[] {TextChunkReader.UNDECODABLE});
        settings.getFormat().setNormalizedNewline(TextChunkReader.UNDECODABLE);
        settings.setRecordEndsOnNewline(true);
        settings.setCommentProcessingEnabled(false);
        settings.setSkipBitsAsWhitespace(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(InputLimits.MAX_COLUMNS);
        settings.setInputBufferSize(16 << 10);
        return settings;
    }
}
