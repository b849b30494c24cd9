package landfall.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.storage.DataFile;
import landfall.storage.DecompressedFile;
import org.jspecify.annotations.Nullable;

/// A file whose format and layout were detected from its first rows. It can be read any number of times.
public final class TableFile implements RowSource {
    public static final int HEAD_BYTES = 256 << 10;
    private static final long LARGE_FILE_BYTES = 8 << 20;
    static final int HEAD_ROWS = 400;
    private static final int ALL_ROWS = -1;

    private final DecompressedFile decompressedFile;
    private final RecordFile recordFile;
    private final TableLayout layout;
    private final List<Question> layoutQuestions;
    private final TableReaderFactory readerFactory;
    private final int maxRows;

    private TableFile(
            DecompressedFile decompressedFile,
            RecordFile recordFile,
            TableLayout layout,
            List<Question> layoutQuestions,
            TableReaderFactory readerFactory,
            int maxRows) {
        this.decompressedFile = decompressedFile;
        this.recordFile = recordFile;
        this.layout = layout;
        this.layoutQuestions = layoutQuestions;
        this.readerFactory = readerFactory;
        this.maxRows = maxRows;
    }

    /// Opens `file` and detects its format and layout.
    ///
    /// @param requestedFormat the settings that the user chose for this file
    /// @param spec the spec that the file is expected to follow, or null if there is none
    public static TableFile open(DataFile file, FileFormat requestedFormat, @Nullable DataFileSpec spec) {
        return open(file, requestedFormat, spec, InputFormats.ALL);
    }

    /// Opens `file` with the format settings and the row answers in `answers`.
    ///
    /// @param spec the spec that the file is expected to follow, or null if there is none
    public static TableFile open(DataFile file, Answers answers, @Nullable DataFileSpec spec) {
        return open(file, answers, spec, InputFormats.ALL);
    }

    static TableFile open(
            DataFile file, FileFormat requestedFormat, @Nullable DataFileSpec spec, List<InputFormat> inputFormats) {
        return open(file, Answers.NONE.withFormat(requestedFormat), spec, inputFormats);
    }

    private static TableFile open(
            DataFile file, Answers answers, @Nullable DataFileSpec spec, List<InputFormat> inputFormats) {
        FileFormat requestedFormat = answers.format();
        // A ZIP entry's name typically changes with each file, so the saved entry name is ignored.
        DecompressedFile decompressedFile = DecompressedFile.of(
                file, requestedFormat.isChosen(FileFormat.Setting.ENTRY) ? requestedFormat.entry() : "");
        byte[] headBytes = decompressedFile.readPrefix(HEAD_BYTES);
        InputFormat inputFormat = findFirst(inputFormats, candidate -> candidate.matchesContent(headBytes));

        FileFormat savedFormat = spec == null ? null : spec.format();
        FileFormat format = savedFormat == null
                ? requestedFormat
                : selectSavedChoices(savedFormat, inputFormat).overriddenBy(requestedFormat);
        // What was detected in a file of another kind says nothing about this one.
        boolean sameKind = savedFormat != null
                && findFirst(inputFormats, candidate -> candidate.matchesSavedFormat(savedFormat))
                        .equals(inputFormat);
        RecordFile recordFile = inputFormat.open(
                decompressedFile,
                headBytes,
                format.detect(f -> f.entry(decompressedFile.getEntryName())),
                sameKind ? savedFormat : null);

        String fileName = decompressedFile.getName();
        List<Row> skippedRows = new ArrayList<>();
        List<Row> headRows =
                recordFile.findColumnNames().isPresent() ? List.of() : readHeadRows(recordFile, fileName, skippedRows);
        LayoutResolver.Result resolved = recordFile
                .findColumnNames()
                .map(names -> new LayoutResolver.Result(TableLayout.ofNamedColumns(names.size()), List.of()))
                .orElseGet(() -> new LayoutResolver(fileName, format, requestedFormat, answers.rows(), spec)
                        .resolveLayout(skippedRows, headRows));
        TableLayout layout = resolved.layout();
        if (layout.columnCount() > InputLimits.MAX_COLUMNS
                || headRows.stream()
                        .anyMatch(row -> row.getLineNumber() == layout.firstLine()
                                && InputLimits.TOO_MANY_FIELDS.equals(row.getParseError()))) {
            throw InputLimits.createTooManyColumnsError(decompressedFile.getName());
        }
        RecordFile adaptedFile = recordFile.withLayout(layout, headRows);
        TableReaderFactory readerFactory = new TableReaderFactory(
                fileName,
                adaptedFile,
                layout,
                answers.rows(),
                Map.of(),
                requestedFormat.isChosen(FileFormat.Setting.HAS_HEADER));
        return new TableFile(decompressedFile, adaptedFile, layout, resolved.questions(), readerFactory, ALL_ROWS);
    }

    private static InputFormat findFirst(List<InputFormat> inputFormats, Predicate<InputFormat> condition) {
        return inputFormats.stream().filter(condition).findFirst().orElseThrow();
    }

    /// Returns the settings that the user chose in `savedFormat`, except those that do not apply to `inputFormat`.
    private static FileFormat selectSavedChoices(FileFormat savedFormat, InputFormat inputFormat) {
        FileFormat format = savedFormat;
        for (FileFormat.Setting setting : savedFormat.chosen()) {
            if (setting != FileFormat.Setting.HAS_HEADER
                    && setting != FileFormat.Setting.SKIP_LINES
                    && !inputFormat.getOptions().contains(setting)) {
                format = format.release(setting);
            }
        }
        return FileFormat.DETECT.overriddenBy(format);
    }

    /// Returns about the first `HEAD_ROWS` rows, excluding blank lines, padding, lines to skip and a `sep=`
    /// directive. Throws if there are none. Adds the first non-blank lines to skip to `skippedRows`.
    private static List<Row> readHeadRows(RecordFile file, String fileName, List<Row> skippedRows) {
        FileFormat format = file.format();
        int skippedLineCount = format.isChosen(FileFormat.Setting.SKIP_LINES) ? format.skipLines() : 0;
        List<Row> headRows = new ArrayList<>();
        try (RecordStream stream = new BlankRowLimiter(file.openStream(), fileName)) {
            for (int readCount = 0;
                    headRows.size() < HEAD_ROWS && (readCount < 8 || headRows.size() < 2);
                    readCount++) {
                List<Row> rows = stream.readRecords();
                if (rows == null) {
                    break;
                }
                rows.stream()
                        .filter(row -> row.getLineNumber() <= skippedLineCount && !row.isBlank())
                        .limit(HEAD_ROWS - (long) skippedRows.size())
                        .forEach(skippedRows::add);
                rows.stream()
                        .filter(row -> row.getLineNumber() > skippedLineCount && !row.isBlank() && !row.isPadding())
                        .filter(row -> row.getLineNumber() > 1
                                || !Row.SEPARATOR_HINT.matcher(row.getRawText()).matches())
                        .limit(HEAD_ROWS - (long) headRows.size())
                        .forEach(headRows::add);
            }
        }
        if (headRows.isEmpty()) {
            throw skippedLineCount == 0
                    ? UnsupportedFileDetector.createEmptyFileError(fileName)
                    : LandfallException.refused(
                            "The file has no rows",
                            fileName + " has no rows after skipping "
                                    + MessageFormatter.formatCount(skippedLineCount, "line") + ".");
        }
        return headRows;
    }

    /// Returns a view in which the rows at the line numbers in `cellsByLine` are replaced by those cells. The file
    /// is not modified.
    public TableFile withCorrections(Map<Long, List<@Nullable String>> cellsByLine) {
        Map<Long, Row> rows = new HashMap<>();
        cellsByLine.forEach((line, cells) -> rows.put(line, Row.of(line, cells.toArray(String[]::new))));
        return rows.isEmpty()
                ? this
                : new TableFile(
                        decompressedFile,
                        recordFile,
                        layout,
                        layoutQuestions,
                        readerFactory.withCorrections(rows),
                        maxRows);
    }

    /// Returns a view that ends after approximately `rowLimit` rows, and no fewer than `HEAD_ROWS`.
    @Override
    public TableFile withRowLimit(int rowLimit) {
        return new TableFile(
                decompressedFile, recordFile, layout, layoutQuestions, readerFactory, Math.max(rowLimit, HEAD_ROWS));
    }

    /// Splits `rawText`, a row as edited by the user, into cells. Throws unless it is exactly one well-formed row
    /// with the table's column count.
    public List<@Nullable String> splitRow(String rawText) {
        List<Row> rows = recordFile.parseRawText(rawText, getColumnCount());
        if (rows.isEmpty() || rows.getFirst().getParseError() != null) {
            throw LandfallException.refused(
                    (rows.isEmpty() ? "The row is empty" : rows.getFirst().getParseError()) + ".");
        }
        if (rows.size() > 1 || rows.getFirst().getFieldCount() != getColumnCount()) {
            throw LandfallException.refused("The text must be one row of "
                    + MessageFormatter.formatCount(getColumnCount(), "field") + ", and has "
                    + MessageFormatter.formatNumber(rows.getFirst().getFieldCount()) + ".");
        }
        return rows.getFirst().getCells();
    }

    @Override
    public RowReader openReader() {
        return maxRows == ALL_ROWS ? readerFactory.openReader() : readerFactory.openReader(maxRows);
    }

    /// Returns whether `other`, which was opened from the same file, yields the same rows and questions.
    public boolean readsSameRowsAs(TableFile other) {
        return getFormat().equals(other.getFormat())
                && layout.equals(other.layout)
                && layoutQuestions.size() == other.layoutQuestions.size()
                && readerFactory.getAnswers().equals(other.readerFactory.getAnswers());
    }

    private boolean hasNamedColumns() {
        return recordFile.findColumnNames().isPresent();
    }

    @Override
    public TableFile getTableFile() {
        return this;
    }

    public DataFile getFile() {
        return decompressedFile.getFile();
    }

    /// Returns the name of the file, or of the entry for a ZIP archive.
    public String getName() {
        return decompressedFile.getName();
    }

    /// Returns whether the file has at least `LARGE_FILE_BYTES` bytes, so that an additional pass is worth
    /// avoiding.
    public boolean isLarge() {
        return decompressedFile.getStamp().size() >= LARGE_FILE_BYTES;
    }

    /// Returns whether the file has been modified since it was opened.
    public boolean hasChanged() {
        return !getFile().stamp().equals(decompressedFile.getStamp());
    }

    public FileFormat getFormat() {
        // A header that names the spec's columns overrides a saved "no header" for this file only.
        FileFormat format = layout.hasHeader() && !recordFile.format().hasHeader()
                ? recordFile.format().release(FileFormat.Setting.HAS_HEADER)
                : recordFile.format();
        return format.detect(
                f -> f.hasHeader(layout.hasHeader() || hasNamedColumns()).skipLines((int) layout.firstLine() - 1));
    }

    /// Returns the header cells as they appear in the file, or an empty list if there is no header.
    public List<String> getHeader() {
        return recordFile.findColumnNames().orElse(layout.header());
    }

    public String getRawHeader() {
        return layout.rawHeader();
    }

    public long getHeaderLine() {
        return layout.firstLine();
    }

    @Override
    public List<String> listColumnHeaders() {
        return IntStream.range(0, getColumnCount())
                .mapToObj(i -> i < getHeader().size() ? getHeader().get(i) : "")
                .toList();
    }

    @Override
    public int getColumnCount() {
        return layout.columnCount();
    }

    public List<String> getSheetNames() {
        return recordFile.sheets();
    }

    public List<String> getEntryNames() {
        return decompressedFile.getEntryNames();
    }

    /// Returns whether the file stores numbers as numbers, as a workbook does, so that their text always has a
    /// decimal point.
    public boolean hasTypedNumbers() {
        return recordFile.hasTypedNumbers();
    }

    /// Returns a summary of the format, such as `14 columns, separator Comma, UTF-8`.
    public String describe() {
        return MessageFormatter.formatCount(getColumnCount(), "column") + ", " + recordFile.describe();
    }

    public List<Notice> listNotices() {
        List<Notice> notices = new ArrayList<>(recordFile.listNotices());
        if (!hasHeader() && !recordFile.format().isChosen(FileFormat.Setting.HAS_HEADER)) {
            notices.add(Notice.of("The first row is read as data, so the file has no header."));
        }
        return notices;
    }

    public List<Question> listQuestions() {
        List<Question> questions = new ArrayList<>();
        if (getEntryNames().size() > 1 && !recordFile.format().isChosen(FileFormat.Setting.ENTRY)) {
            questions.add(new Question(
                    getFile().name() + " holds "
                            + MessageFormatter.formatCount(getEntryNames().size(), "file")
                            + ". Which one should be imported?",
                    getEntryNames().stream()
                            .limit(20)
                            .map(entry -> new Question.Choice(
                                    entry,
                                    "--entry " + MessageFormatter.quoteShellArgument(entry),
                                    answers -> answers.choose(f -> f.entry(entry))))
                            .toList()));
        }
        questions.addAll(recordFile.listQuestions());
        questions.addAll(layoutQuestions);
        return questions;
    }

    /// Throws if `statistics`, taken from a complete pass, counts no data rows.
    public void requireRows(ReadStatistics statistics) {
        if (statistics.getDataRowCount() == 0) {
            throw LandfallException.refused(
                    "The file has no rows",
                    getName() + " has a header on line " + layout.firstLine() + ", but no data rows.");
        }
    }
}
