package landfall.read.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import landfall.read.Row;
import landfall.storage.DecompressedFile;
import landfall.storage.SeekableFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/// Reads the first rows of every sheet for comparison. Cells are unformatted, so a date is its serial number.
final class SheetHeadReader {
    private static final int MAX_ROWS = 250;
    private static final int MAX_CELL_LENGTH = 128;

    private SheetHeadReader() {}

    /// Returns the first non-blank rows by sheet name, in workbook order. The workbook is opened only once, so its
    /// shared strings are parsed only once.
    static Map<String, List<Row>> readHeads(DecompressedFile file) {
        Map<String, List<Row>> heads = new LinkedHashMap<>();
        try (SeekableFile seekableFile = file.toSeekableFile();
                ReadableWorkbook workbook =
                        new ReadableWorkbook(seekableFile.path().toFile(), new ReadingOptions(false, true))) {
            workbook.getSheets().forEach(sheet -> heads.put(sheet.getName(), readHead(sheet)));
        } catch (IOException e) {
            throw file.getFile().unreadable(e);
        }
        return heads;
    }

    private static List<Row> readHead(Sheet sheet) {
        List<Row> head = new ArrayList<>();
        try (var rows = sheet.openStream()) {
            long lineNumber = 0;
            var iterator = rows.limit(4L * MAX_ROWS).iterator();
            while (head.size() < MAX_ROWS && iterator.hasNext()) {
                var row = iterator.next();
                // Some writers omit row numbers.
                lineNumber = Math.max(lineNumber + 1, row.getRowNum());
                @Nullable String[] cells = new String[row.getCellCount()];
                for (int i = 0; i < cells.length; i++) {
                    String text = row.getCell(i) == null ? null : row.getCell(i).getRawValue();
                    cells[i] = text == null ? null : text.substring(0, Math.min(text.length(), MAX_CELL_LENGTH));
                }
                Row convertedRow = Row.of(lineNumber, cells);
                if (convertedRow.getUsedFieldCount() > 0) {
                    head.add(convertedRow);
                }
            }
        } catch (IOException | RuntimeException _) {
            // A macro sheet or a damaged sheet must not prevent the import of another one.
        }
        return head;
    }
}
