package landfall.read.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.read.RecordFile;
import landfall.read.RecordStream;
import landfall.read.Row;
import landfall.read.TableFile;
import landfall.read.TableLayout;
import landfall.read.UnsupportedFileDetector;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.storage.DecompressedFile;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/// A delimited or fixed-width file whose encoding, separator and quoting were detected from its first bytes.
///
/// @param columnCount the number of fields per row, or 0 if it is not known yet
/// @param quotedEmptyIsNull whether `""` is read as null
record TextFile(
        DecompressedFile decompressedFile, FileFormat format, int chunkSize, int columnCount, boolean quotedEmptyIsNull)
        implements RecordFile {
    private static final String WINDOWS_1252 = "windows-1252";
    private static final int SAMPLE_CHUNK_SIZE = 48 << 10;
    private static final int MIN_SAMPLE_LINES = 20;
    private static final int MAX_SAMPLE_LENGTH = 1 << 20;

    /// Detects the settings that `requestedFormat` leaves unset.
    ///
    /// @param savedFormat the format of earlier files with the same spec, or null if there were none
    static TextFile detect(
            DecompressedFile decompressedFile,
            byte[] headBytes,
            FileFormat requestedFormat,
            @Nullable FileFormat savedFormat,
            int chunkSize) {
        FileFormat format = requestedFormat.isChosen(FileFormat.Setting.ENCODING)
                ? requestedFormat
                : requestedFormat.detect(f -> f.encoding(detectEncoding(headBytes)));
        TextFile sampleSource = new TextFile(decompressedFile, format, chunkSize, 0, false);
        String sample = sampleSource.readSample();
        UnsupportedFileDetector.checkText(decompressedFile.getName(), sample, requestedFormat);
        FileFormat detectedFormat = SeparatorDetector.detect(sample, format, savedFormat);
        String separator = detectedFormat.columnSeparator();
        if (detectedFormat.rowTerminator().isEmpty()
                ? separator.matches("(?s).*[\r\n].*")
                : separator.contains(detectedFormat.rowTerminator())) {
            throw LandfallException.usage("The column separator " + MessageFormatter.quote(FileFormat.escape(separator))
                    + " must not contain the row terminator.");
        }
        if (detectedFormat.textQualified() && separator.indexOf(detectedFormat.quote()) >= 0) {
            throw LandfallException.usage("The column separator " + MessageFormatter.quote(FileFormat.escape(separator))
                    + " must not contain the quote character (" + detectedFormat.quote() + ").");
        }
        return new TextFile(decompressedFile, detectedFormat, chunkSize, 0, false);
    }

    private static String detectEncoding(byte[] headBytes) {
        try {
            String charsetName = UniversalDetector.detectCharset(new ByteArrayInputStream(headBytes));
            return charsetName == null || charsetName.equals("US-ASCII")
                    ? "UTF-8"
                    : Charset.isSupported(charsetName)
                            ? Charset.forName(charsetName).name()
                            : charsetName;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Charset resolveCharset() {
        try {
            return Charset.forName(format.encoding());
        } catch (IllegalArgumentException _) {
            throw format.isChosen(FileFormat.Setting.ENCODING)
                    ? LandfallException.usage("Unknown encoding " + MessageFormatter.quote(format.encoding()) + ".")
                    : LandfallException.refused(
                                    "The encoding is not supported",
                                    decompressedFile.getName() + " seems to be in " + format.encoding()
                                            + ", which Landfall cannot read. Save the file as UTF-8, or set the encoding.")
                            .withRemedy(Remedy.Action.SET_ENCODING);
        }
    }

    private String readSample() {
        StringBuilder sample = new StringBuilder();
        int lineCount = 0;
        Charset charset = resolveCharset();
        try (TextChunkReader chunkReader = new TextChunkReader(
                decompressedFile.open().input(), charset, format.rowTerminator(), SAMPLE_CHUNK_SIZE)) {
            while (sample.length() < SAMPLE_CHUNK_SIZE / 2
                    || (lineCount < MIN_SAMPLE_LINES && sample.length() < MAX_SAMPLE_LENGTH)) {
                char[] chunk = chunkReader.readChunk();
                if (chunk == null) {
                    break;
                }
                sample.append(chunk);
                lineCount += new LineIndex(chunk, format.rowTerminator()).getLineCount();
            }
        } catch (IOException e) {
            throw createReadError(e, lineCount + 1L);
        }
        return MessageFormatter.truncate(sample.toString(), MAX_SAMPLE_LENGTH);
    }

    @Override
    public RecordFile withLayout(TableLayout layout, List<Row> headRows) {
        return new TextFile(
                decompressedFile, format, chunkSize, layout.columnCount(), quotesEveryField(layout, headRows));
    }

    /// Returns whether every field of the data rows in `headRows` is quoted. Such a writer has no representation
    /// for null other than `""`.
    private boolean quotesEveryField(TableLayout layout, List<Row> headRows) {
        String quote = String.valueOf(format.quote());
        Pattern quotedFieldBoundary = Pattern.compile(Pattern.quote(quote) + " *"
                + Pattern.quote(format.columnSeparator()) + " *(?=" + Pattern.quote(quote) + ")");
        return format.textQualified()
                && headRows.stream()
                        .filter(row -> row.getLineNumber() >= layout.firstLine() + (layout.hasHeader() ? 1 : 0)
                                && row.getFieldCount() == layout.columnCount())
                        .map(row -> row.getRawText().strip())
                        .allMatch(rawText -> rawText.startsWith(quote)
                                && rawText.endsWith(quote)
                                && quotedFieldBoundary
                                                .matcher(rawText)
                                                .results()
                                                .count()
                                        >= layout.columnCount() - 1);
    }

    @Override
    public List<Row> parseRawText(String rawText, int fieldCount) {
        return Tokenizer.of(format, fieldCount, quotedEmptyIsNull)
                .tokenize(rawText.toCharArray(), true, 2)
                .rows();
    }

    @Override
    public boolean hasTypedNumbers() {
        return false;
    }

    @Override
    public String describe() {
        String separator = format.isFixedWidth()
                ? "fixed width, "
                : "separator " + FileFormat.escape(format.columnSeparator()) + ", ";
        return (columnCount == 1 ? "" : separator) + format.encoding();
    }

    @Override
    public RecordStream openStream() {
        try {
            DecompressedFile.TrackedStream stream = decompressedFile.open();
            return new TextRecordStream(
                    this,
                    Tokenizer.of(format, columnCount, quotedEmptyIsNull),
                    stream,
                    new TextChunkReader(stream.input(), resolveCharset(), format.rowTerminator(), chunkSize));
        } catch (IOException e) {
            throw createReadError(e, 1);
        }
    }

    @Override
    public List<Notice> listNotices() {
        List<Notice> notices = new ArrayList<>();
        if (!format.isChosen(FileFormat.Setting.ENCODING) && format.encoding().equals(WINDOWS_1252)) {
            notices.add(Notice.of("The file is not UTF-8, and is read as Windows-1252."));
        }
        if (!format.textQualified() && !format.isFixedWidth() && !format.isChosen(FileFormat.Setting.TEXT_QUALIFIED)) {
            notices.add(Notice.of("Quotes do not enclose values in this file, so they are loaded as ordinary text."));
        }
        if (format.isFixedWidth() && !format.isChosen(FileFormat.Setting.COLUMN_BREAKS)) {
            notices.add(Notice.of("The file is read as fixed-width text, with columns ending after characters "
                    + MessageFormatter.formatList(
                            format.columnBreaks().stream().map(String::valueOf).toList()) + "."));
        }
        return notices;
    }

    /// Asks the user to confirm a detected encoding other than UTF or Windows-1252, because short Windows-1252
    /// files are sometimes misdetected.
    @Override
    public List<Question> listQuestions() {
        String detectedEncoding = format.encoding();
        if (format.isChosen(FileFormat.Setting.ENCODING)
                || detectedEncoding.startsWith("UTF-")
                || detectedEncoding.equals(WINDOWS_1252)) {
            return List.of();
        }
        return List.of(new Question(
                decompressedFile.getName() + " is not UTF-8, and its encoding is not certain. Which reading is right?",
                List.of(createEncodingChoice(detectedEncoding), createEncodingChoice(WINDOWS_1252))));
    }

    private Question.Choice createEncodingChoice(String encoding) {
        String text = new String(decompressedFile.readPrefix(TableFile.HEAD_BYTES), Charset.forName(encoding));
        int firstNonAsciiIndex = IntStream.range(0, text.length())
                .filter(i -> text.charAt(i) > 127)
                .findFirst()
                .orElse(0);
        int exampleStart = Math.max(
                firstNonAsciiIndex - 12,
                Math.max(text.lastIndexOf('\n', firstNonAsciiIndex), text.lastIndexOf('\r', firstNonAsciiIndex)) + 1);
        String example = MessageFormatter.truncate(text.substring(exampleStart), 32)
                .lines()
                .findFirst()
                .orElse("");
        return new Question.Choice(
                encoding + ": " + MessageFormatter.quote(example),
                "--encoding " + encoding,
                answers -> answers.choose(f -> f.encoding(encoding)));
    }

    LandfallException createDecodingError(long lineNumber) {
        return LandfallException.refused(
                        "Bytes are not valid in the encoding",
                        "Line " + MessageFormatter.formatNumber(lineNumber) + " of " + decompressedFile.getName()
                                + " has bytes that are not valid "
                                + format.encoding() + ". Which encoding was it saved in? " + WINDOWS_1252
                                + " is usual in Western Europe and the Americas, and windows-1250 in Central Europe. Set the encoding.")
                .withRemedy(Remedy.Action.SET_ENCODING);
    }

    LandfallException createReadError(IOException cause, long lineNumber) {
        return cause instanceof TextChunkReader.LineTooLongException
                ? LandfallException.refused(
                                "A record is too long",
                                "The record at line " + MessageFormatter.formatNumber(lineNumber) + " of "
                                        + decompressedFile.getName()
                                        + " is longer than 16 MB, which is Landfall's limit. If rows end in an unusual way, set the row"
                                        + " terminator.")
                        .withRemedy(Remedy.Action.SET_ROW_TERMINATOR)
                : decompressedFile.getFile().unreadable(cause);
    }
}
