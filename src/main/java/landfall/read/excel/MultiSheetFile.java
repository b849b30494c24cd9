package landfall.read.excel;

import java.util.List;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.read.RecordFile;
import landfall.read.RecordStream;
import landfall.read.Row;
import landfall.read.TableLayout;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.storage.DecompressedFile;

/// The selected sheet of a workbook that has several. Asks which one to import if the table may continue on another.
///
/// @param sheetRequested whether the user chose the sheet for this file; a sheet name in a saved spec is not an answer
/// @param continuationSheets the other sheets with the same columns; empty until the layout is known
record MultiSheetFile(DecompressedFile file, RecordFile sheet, boolean sheetRequested, List<String> continuationSheets)
        implements RecordFile {
    private static final int MAX_CHOICES = 20;

    @Override
    public RecordFile withLayout(TableLayout layout, List<Row> headRows) {
        return new MultiSheetFile(
                file,
                sheet.withLayout(layout, headRows),
                sheetRequested,
                ContinuationSheetDetector.findSheets(
                        SheetHeadReader.readHeads(file), sheet.format().sheet(), layout));
    }

    /// Reports a choice among sheets with the same columns as detected, because it applies to this file only and
    /// must not be saved in the spec.
    @Override
    public FileFormat format() {
        return continuationSheets.isEmpty() ? sheet.format() : sheet.format().release(FileFormat.Setting.SHEET);
    }

    @Override
    public List<Question> listQuestions() {
        if (sheetRequested || continuationSheets.isEmpty()) {
            return sheet.listQuestions();
        }
        List<String> sheetNames = sheets().stream()
                .filter(name -> name.equals(sheet.format().sheet()) || continuationSheets.contains(name))
                .toList();
        Question question = new Question(
                "The sheets " + MessageFormatter.formatList(sheetNames) + " of " + file.getName()
                        + " have the same columns, and an import reads only one sheet. Which one should be imported?",
                sheetNames.stream()
                        .limit(MAX_CHOICES)
                        .map(name -> new Question.Choice(
                                name,
                                "--sheet " + MessageFormatter.quoteShellArgument(name),
                                answers -> answers.choose(f -> f.sheet(name))))
                        .toList());
        return Stream.concat(Stream.of(question), sheet.listQuestions().stream())
                .toList();
    }

    @Override
    public RecordStream openStream() {
        return sheet.openStream();
    }

    @Override
    public List<Row> parseRawText(String rawText, int columnCount) {
        return sheet.parseRawText(rawText, columnCount);
    }

    @Override
    public boolean hasTypedNumbers() {
        return sheet.hasTypedNumbers();
    }

    @Override
    public String describe() {
        return sheet.describe();
    }

    @Override
    public List<Notice> listNotices() {
        return sheet.listNotices();
    }

    @Override
    public List<String> sheets() {
        return sheet.sheets();
    }
}
