package landfall.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import landfall.base.CsvEncoder;
import landfall.base.LandfallException;
import landfall.read.InvalidRow;

/// Writes invalid rows as CSV, escaping values that a spreadsheet would evaluate as formulas.
final class InvalidRowsCsv {
    private InvalidRowsCsv() {}

    /// @param sourceFile the file that the rows were read from, if any; throws a usage error if it is `outputFile`
    static void write(InvalidRows rows, Path outputFile, Optional<Path> sourceFile) {
        try {
            if (sourceFile.isPresent() && Files.exists(outputFile) && Files.isSameFile(sourceFile.get(), outputFile)) {
                throw LandfallException.usage(
                        "The invalid rows cannot be written over their source file " + outputFile + ".");
            }
            try (Writer out = Files.newBufferedWriter(outputFile, UTF_8);
                    InvalidRows.Cursor cursor = rows.openCursor()) {
                // Excel needs the byte order mark to detect UTF-8.
                out.write('\uFEFF');
                out.write(CsvEncoder.encodeRow(List.of("Line", "Column", "Value", "Reason", "Raw text")));
                for (InvalidRow row = cursor.next(); row != null; row = cursor.next()) {
                    out.write(formatRow(row));
                }
            }
        } catch (IOException e) {
            throw LandfallException.failed("Could not write " + outputFile, e);
        }
    }

    private static String formatRow(InvalidRow row) {
        return CsvEncoder.encodeRow(
                Stream.of(String.valueOf(row.line()), row.column(), row.value(), row.reason(), row.rawText())
                        .map(CsvEncoder::escapeFormula)
                        .toList());
    }
}
