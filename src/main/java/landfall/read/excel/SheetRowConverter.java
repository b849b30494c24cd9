package landfall.read.excel;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.read.InputLimits;
import landfall.read.Row;
import landfall.storage.DecompressedFile;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/// Converts the rows of one sheet. It must receive every row, in order. Not thread-safe.
final class SheetRowConverter implements AutoCloseable {
    private final FormulaResults formulaResults;
    private final String sheetName;
    private long cellCount;

    /// Limits the text of the whole sheet, in which many cells can repeat one long shared string.
    private long remainingTextLength;

    SheetRowConverter(Path workbookPath, Sheet sheet) {
        formulaResults = new FormulaResults(workbookPath, sheet.getId());
        sheetName = sheet.getName();
        remainingTextLength =
                DecompressedFile.getMaxExpandedSize(workbookPath.toFile().length());
    }

    /// Returns `row` without its trailing empty cells, but with at least `columnCount` cells.
    Row convertRow(org.dhatim.fastexcel.reader.Row row, long lineNumber, int columnCount) {
        @Nullable CharSpan[] cells = new CharSpan[row.getCellCount()];
        int usedFieldCount = 0;
        long rowLength = 0;
        for (int i = 0; i < cells.length; i++) {
            Cell cell = row.getCell(i);
            CharSpan text = cell != null && formulaResults.isUncalculated(cell, ++cellCount)
                    ? CharSpan.of("=" + cell.getFormula(), CellKind.UNCALCULATED_FORMULA)
                    : CellFormatter.formatCell(cell);
            if (text != null) {
                cells[i] = text;
                usedFieldCount = i + 1;
                rowLength += text.length();
            }
            if (rowLength > InputLimits.MAX_RECORD_LENGTH) {
                throw InputLimits.createRecordTooLongError(
                        "Row " + MessageFormatter.formatNumber(lineNumber) + " of the sheet " + sheetName);
            }
        }
        remainingTextLength -= rowLength;
        if (remainingTextLength < 0) {
            throw LandfallException.refused(
                    "The workbook is too large",
                    "The text of the sheet " + sheetName
                            + " expands to more than 1 GB and more than 200 times the size of the workbook. Save the sheet as CSV.");
        }
        return Row.ofCells(lineNumber, Arrays.copyOf(cells, Math.max(columnCount, usedFieldCount)));
    }

    @Override
    public void close() throws IOException {
        formulaResults.close();
    }
}
