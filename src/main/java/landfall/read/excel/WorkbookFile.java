package landfall.read.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.read.RecordFile;
import landfall.read.RecordStream;
import landfall.read.Row;
import landfall.read.UnsupportedFileDetector;
import landfall.read.text.TextFormat;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.storage.DecompressedFile;
import landfall.storage.SeekableFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/// One sheet of an .xlsx workbook, streamed as rows of text. The line number of a row is its row number in the sheet.
record WorkbookFile(DecompressedFile decompressedFile, FileFormat format, List<String> sheets, int sheetColumnCount)
        implements RecordFile {
    private static final int ROWS_PER_READ = 1000;
    private static final int CHARACTERS_PER_READ = 1 << 20;

    /// Selects the sheet in `requestedFormat`, else the one in `savedFormat`, else the first visible non-empty
    /// sheet.
    static RecordFile detect(
            DecompressedFile decompressedFile, FileFormat requestedFormat, @Nullable FileFormat savedFormat) {
        try (SeekableFile seekableFile = decompressedFile.toSeekableFile();
                ReadableWorkbook workbook = openWorkbook(seekableFile)) {
            List<String> sheetNames = workbook.getSheets().map(Sheet::getName).toList();
            boolean sheetChosen = requestedFormat.isChosen(FileFormat.Setting.SHEET);
            String sheetName = sheetChosen ? requestedFormat.sheet() : savedFormat == null ? "" : savedFormat.sheet();
            List<Sheet> candidates = workbook.getSheets()
                    .filter(sheet -> sheet.getName().equalsIgnoreCase(sheetName))
                    .toList();
            if (candidates.isEmpty() && sheetChosen) {
                throw LandfallException.refused(
                        decompressedFile.getName() + " has no sheet " + MessageFormatter.quote(sheetName)
                                + ". Its sheets are " + MessageFormatter.formatList(sheetNames) + ".");
            }
            if (candidates.isEmpty()) {
                candidates = workbook.getSheets()
                        .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                        .toList();
            }
            for (Sheet sheet : candidates) {
                int columnCount = countColumns(seekableFile, sheet);
                if (columnCount > 0) {
                    FileFormat format = requestedFormat.detect(
                            f -> f.sheet(sheet.getName()).columnSeparator("").textQualified(false));
                    return new WorkbookFile(decompressedFile, format, sheetNames, columnCount);
                }
            }
            throw UnsupportedFileDetector.createEmptyFileError(
                    sheetChosen
                            ? "The sheet " + sheetName + " of " + decompressedFile.getName()
                            : decompressedFile.getName());
        } catch (LandfallException e) {
            throw e;
        } catch (IOException | RuntimeException _) {
            throw UnsupportedFileDetector.createUnsupportedFileError(
                    decompressedFile.getName(), "a damaged workbook, or another kind of Office file");
        }
    }

    private static ReadableWorkbook openWorkbook(SeekableFile seekableFile) throws IOException {
        return new ReadableWorkbook(seekableFile.path().toFile(), new ReadingOptions(true, false));
    }

    private static int countColumns(SeekableFile seekableFile, Sheet sheet) throws IOException {
        try (var rows = sheet.openStream();
                SheetRowConverter converter = new SheetRowConverter(seekableFile.path(), sheet)) {
            return rows.limit(ROWS_PER_READ)
                    .mapToInt(
                            row -> converter.convertRow(row, row.getRowNum(), 0).getUsedFieldCount())
                    .max()
                    .orElse(0);
        }
    }

    @Override
    public List<Row> parseRawText(String rawText, int columnCount) {
        return TextFormat.parseTabSeparated(rawText, columnCount);
    }

    @Override
    public boolean hasTypedNumbers() {
        return true;
    }

    @Override
    public String describe() {
        return "sheet " + format.sheet();
    }

    @Override
    public RecordStream openStream() {
        try {
            SeekableFile seekableFile = decompressedFile.toSeekableFile();
            try {
                return new SheetRecordStream(seekableFile);
            } catch (IOException | RuntimeException e) {
                seekableFile.close();
                throw e;
            }
        } catch (IOException e) {
            throw decompressedFile.getFile().unreadable(e);
        }
    }

    @Override
    public List<Notice> listNotices() {
        if (sheets.size() == 1 || format.isChosen(FileFormat.Setting.SHEET)) {
            return List.of();
        }
        return List.of(Notice.of("Only the sheet " + format.sheet() + " is read, and not "
                        + MessageFormatter.formatList(sheets.stream()
                                .filter(name -> !name.equals(format.sheet()))
                                .toList())
                        + ".")
                .withRemedy(Remedy.Action.SET_SHEET));
    }

    @Override
    public List<Question> listQuestions() {
        return List.of();
    }

    private final class SheetRecordStream implements RecordStream {
        private final SeekableFile seekableFile;
        private final ReadableWorkbook workbook;
        private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
        private final SheetRowConverter converter;
        private long lineNumber;

        SheetRecordStream(SeekableFile seekableFile) throws IOException {
            this.seekableFile = seekableFile;
            workbook = WorkbookFile.openWorkbook(seekableFile);
            Sheet sheet = workbook.getSheets()
                    .filter(candidate -> candidate.getName().equalsIgnoreCase(format.sheet()))
                    .findFirst()
                    .orElseThrow(() -> new IOException("the sheet " + format.sheet() + " no longer exists."));
            rows = sheet.openStream().iterator();
            converter = new SheetRowConverter(seekableFile.path(), sheet);
        }

        @Override
        public @Nullable List<Row> readRecords() {
            List<Row> convertedRows = new ArrayList<>();
            try {
                long characterCount = 0;
                while (convertedRows.size() < ROWS_PER_READ && characterCount < CHARACTERS_PER_READ && rows.hasNext()) {
                    var row = rows.next();
                    // Some writers omit row numbers.
                    lineNumber = Math.max(lineNumber + 1, row.getRowNum());
                    convertedRows.add(converter.convertRow(row, lineNumber, sheetColumnCount));
                    characterCount += convertedRows.getLast().getChars().length;
                }
            } catch (LandfallException e) {
                throw e;
            } catch (RuntimeException _) {
                throw LandfallException.refused(decompressedFile.getName() + " is damaged after row "
                        + MessageFormatter.formatNumber(lineNumber) + ".");
            }
            return convertedRows.isEmpty() ? null : convertedRows;
        }

        @Override
        public double getFractionRead() {
            return -1;
        }

        @Override
        public void close() {
            try (seekableFile;
                    converter) {
                workbook.close();
            } catch (IOException e) {
                throw decompressedFile.getFile().unreadable(e);
            }
        }
    }
}
