package landfall.read.text;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.common.input.CharInputReader;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import landfall.read.InputLimits;
import landfall.read.Row;
import landfall.spec.FileFormat;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/// Splits delimited text with univocity, configured to leave values unmodified. A malformed quote invalidates only its
/// own line.
record DelimitedTokenizer(FileFormat format, int columnCount, boolean quotedEmptyIsNull) implements Tokenizer {
    static final String UNCLOSED_QUOTE = "A quote is not closed, or has text after it";

    @Override
    public Tokens tokenize(char[] text, boolean endOfInput, int maxRows) {
        return new TokenizerPass(text).split(endOfInput, maxRows);
    }

    /// The parser state for one pass over one text.
    private final class TokenizerPass {
        private final char[] text;
        private final LineTerminator lineTerminator = new LineTerminator(format.rowTerminator());
        private final ParserInput input;
        private final CsvParser parser;
        private final List<Row> rows = new ArrayList<>();
        private int lineIndex;

        /// The offset in `text` at which the current line starts.
        private int lineStart;

        TokenizerPass(char[] text) {
            this.text = text;
            input = new ParserInput(text, format);
            parser = new CsvParser(createSettings(input));
            parser.beginParsing(Reader.nullReader());
        }

        Tokens split(boolean endOfInput, int maxRows) {
            boolean quoteOpen = false;
            while (!quoteOpen && lineStart < text.length && rows.size() < maxRows) {
                quoteOpen = !parseRecord(endOfInput);
            }
            return new Tokens(rows, lineStart);
        }

        /// Parses one record into `rows`. Returns false if a quote is still open at the end of `text` and
        /// `endOfInput` is false.
        private boolean parseRecord(boolean endOfInput) {
            String[] cells;
            try {
                cells = parser.parseNext();
            } catch (TextParsingException e) {
                rejectLine(
                        e.getCause() instanceof IndexOutOfBoundsException
                                ? InputLimits.TOO_MANY_FIELDS
                                : UNCLOSED_QUOTE);
                return true;
            }
            if (input.exhausted && !endOfInput) {
                return false;
            }
            if (input.exhausted
                    || (input.recordLineCount > 1 && cells.length != columnCount && spansWellFormedRows())) {
                rejectLine(UNCLOSED_QUOTE);
                return true;
            }
            Row row = input.needsUnescaping
                    ? createUnescapedRow(cells)
                    : new Row(lineIndex, text, collectCellBounds(cells));
            if (input.mayHaveQuotedNullMarker && !quotedEmptyIsNull) {
                markQuotedNullMarkers(row, cells);
            }
            rows.add(row.setRawText(text, lineStart, input.recordEnd, input.recordLineCount));
            lineIndex += input.recordLineCount;
            lineStart = input.position;
            return true;
        }

        private void markQuotedNullMarkers(Row row, @Nullable String[] cells) {
            int[] sourceBounds = collectCellBounds(cells);
            CellKind[] kinds = new CellKind[cells.length];
            for (int i = 0; i < cells.length; i++) {
                CharSpan cell = row.getCellSpan(i);
                int from = sourceBounds[2 * i];
                boolean isQuoted = from > lineStart && text[from - 1] == format.quote();
                kinds[i] = isQuoted && cell != null && cell.isStandardNullMarker()
                        ? CellKind.QUOTED_NULL_MARKER
                        : CellKind.TEXT;
            }
            row.setCellKinds(kinds);
        }

        private int[] collectCellBounds(@Nullable String[] cells) {
            int[] bounds = new int[2 * cells.length];
            int boundsIndex = 0;
            for (int i = 0; i < cells.length; i++) {
                int from = cells[i] == null ? Row.NULL_OFFSET : input.bounds[boundsIndex++];
                int to = cells[i] == null ? Row.NULL_OFFSET : input.bounds[boundsIndex++];
                boolean isNull = quotedEmptyIsNull && from == to && !input.needsUnescaping;
                bounds[2 * i] = isNull ? Row.NULL_OFFSET : from;
                bounds[2 * i + 1] = isNull ? Row.NULL_OFFSET : to;
            }
            return bounds;
        }

        /// Creates a row for a record in which a value differs from its source text. The unescaped values are
        /// written to a copy of the record's characters.
        private Row createUnescapedRow(@Nullable String[] cells) {
            char[] recordChars = Arrays.copyOfRange(text, lineStart, input.recordEnd);
            int[] bounds = collectCellBounds(cells);
            for (int i = 0; i < cells.length; i++) {
                String cell = cells[i];
                if (cell != null) {
                    int from = bounds[2 * i] - lineStart;
                    int to = ParserInput.IN_PLACE.equals(cell)
                            ? bounds[2 * i + 1] - lineStart
                            : input.restoreValue(cell, bounds[2 * i], recordChars, from);
                    boolean isTextFormula = isFormula(recordChars, from, to);
                    from += isTextFormula ? 2 : 0;
                    to -= isTextFormula ? 1 : 0;
                    boolean isNull = from == to && (isTextFormula || quotedEmptyIsNull);
                    bounds[2 * i] = isNull ? Row.NULL_OFFSET : from;
                    bounds[2 * i + 1] = isNull ? Row.NULL_OFFSET : to;
                }
            }
            return new Row(lineIndex, recordChars, bounds);
        }

        /// Returns whether the lines after this record's first are well-formed rows themselves. If so, its
        /// quote was closed by an unrelated quote on a later line.
        private boolean spansWellFormedRows() {
            char[] remainingText =
                    Arrays.copyOfRange(text, lineTerminator.findNextLineStart(text, lineStart), input.position);
            return columnCount > 1
                    && new DelimitedTokenizer(format, 0, false)
                            .tokenize(remainingText, true, input.recordLineCount).rows().stream()
                                    .allMatch(row -> row.getFieldCount() == columnCount || row.isBlank());
        }

        private void rejectLine(String reason) {
            rows.add(Row.of(lineIndex++, new String[0])
                    .setRawText(text, lineStart, lineTerminator.findLineEnd(text, lineStart), 1)
                    .withParseError(reason));
            lineStart = input.position = lineTerminator.findNextLineStart(text, lineStart);
            parser.beginParsing(Reader.nullReader());
        }
    }

    /// Returns whether the value has the form `="0012"`, which preserves leading zeros in a spreadsheet.
    private static boolean isFormula(char[] text, int from, int to) {
        return to - from > 2
                && text[from] == '='
                && text[from + 1] == '"'
                && ArrayUtils.indexOf(text, '"', from + 2) == to - 1;
    }

    private CsvParserSettings createSettings(ParserInput input) {
        CsvParserSettings settings = new CsvParserSettings() {
            @Override
            protected CharInputReader newCharInputReader(int whitespaceRangeStart) {
                return input;
            }

            // Does nothing. By default univocity lists its settings in every exception, which is slow for
            // a file with many malformed quotes.
            @Override
            protected void addConfiguration(Map<String, Object> configuration) {}
        };
        CsvFormat csvFormat = settings.getFormat();
        csvFormat.setDelimiter(ParserInput.SEPARATOR);
        csvFormat.setNormalizedNewline(ParserInput.LINE_END);
        csvFormat.setQuote(format.textQualified() ? format.quote() : ParserInput.NO_QUOTE);
        csvFormat.setQuoteEscape(format.textQualified() ? format.escape() : ParserInput.NO_QUOTE);
        csvFormat.setCharToEscapeQuoteEscaping(csvFormat.getQuoteEscape());
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        settings.setSkipBitsAsWhitespace(false);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        settings.setEmptyValue("");
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(InputLimits.MAX_COLUMNS);
        settings.setErrorContentLength(0);
        return settings;
    }
}
