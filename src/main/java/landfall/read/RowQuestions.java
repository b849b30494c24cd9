package landfall.read;

import static landfall.spec.RowAction.LOAD;
import static landfall.spec.RowAction.SKIP;
import static landfall.spec.RowAnswers.Subject.HEADER_ROW;
import static landfall.spec.RowAnswers.Subject.LAST_ROW;
import static landfall.spec.RowAnswers.Subject.ROWS_ABOVE_HEADER;
import static landfall.spec.RowAnswers.Subject.TOTALS_ROWS;

import java.util.List;
import landfall.base.MessageFormatter;
import landfall.spec.Question;

/// Creates the questions about rows that may or may not be data.
final class RowQuestions {
    private RowQuestions() {}

    static Question createHeaderMismatchQuestion(TableLayout layout, String headerMismatch) {
        int line = (int) layout.firstLine();
        Question.Choice skipChoice = new Question.Choice(
                "Skip it, and number the columns",
                "--skip-lines " + line + " --no-header",
                answers -> answers.choose(f -> f.skipLines(line).hasHeader(false)));
        Question.Choice keepChoice = layout.header().isEmpty()
                ? new Question.Choice(
                        "Treat quotes as ordinary text",
                        "--no-text-qualified",
                        answers -> answers.choose(f -> f.textQualified(false)))
                : new Question.Choice(
                        "Keep it, so those rows are invalid",
                        "--header",
                        answers -> answers.choose(f -> f.hasHeader(true)));
        return new Question("The header on line " + line + " " + headerMismatch + ".", List.of(skipChoice, keepChoice));
    }

    /// @param location the lines that contain `firstDataRow`, such as `the lines above the header on line 3`
    static Question createRowsAboveQuestion(String fileName, Row firstDataRow, String location) {
        return new Question(
                describeLine(fileName, firstDataRow) + " looks like data, but is among " + location + ": "
                        + quoteRow(firstDataRow) + ".",
                List.of(
                        ROWS_ABOVE_HEADER.createChoice("Load those rows", LOAD),
                        ROWS_ABOVE_HEADER.createChoice("Skip them as titles", SKIP)));
    }

    static Question createMovedHeaderQuestion(String fileName, Row headerRow) {
        return new Question(
                describeLine(fileName, headerRow) + " looks like a header, but has data rows above it: "
                        + quoteRow(headerRow) + ". The file may have been sorted with its header.",
                List.of(
                        ROWS_ABOVE_HEADER.createChoice("It is the header; load the rows above it too", LOAD),
                        ROWS_ABOVE_HEADER.createChoice("It is the header; skip the rows above it", SKIP),
                        HEADER_ROW.createChoice("It is data", LOAD)));
    }

    static Question createUnexpectedHeaderQuestion(String fileName, Row headerRow) {
        return new Question(
                describeLine(fileName, headerRow) + " looks like a header, but the file is read without one: "
                        + quoteRow(headerRow) + ".",
                List.of(
                        HEADER_ROW.createChoice("Skip it, and match the columns by position", SKIP),
                        HEADER_ROW.createChoice("Load it as data", LOAD)));
    }

    /// @param rowCount the number of unverified totals rows, of which `firstRow` is the first
    static Question createTotalsQuestion(String fileName, RowVerdict.Unverified firstRow, long rowCount) {
        String pronoun = rowCount == 1 ? "it" : "them";
        return new Question(
                describeLine(fileName, firstRow.row()) + " looks like a totals row, but " + firstRow.explanation() + "."
                        + (rowCount == 1
                                ? ""
                                : " The file has " + MessageFormatter.formatNumber(rowCount) + " such rows."),
                List.of(
                        TOTALS_ROWS.createChoice("Skip " + pronoun + ", and load the other rows", SKIP),
                        TOTALS_ROWS.createChoice(
                                firstRow.loadable() ? "Load " + pronoun + " as data" : "Keep it, as an invalid row",
                                LOAD)));
    }

    /// @param difference a clause that says how `lastRow` differs from the rows above
    static Question createTruncationQuestion(String fileName, Row lastRow, String difference) {
        return new Question(
                fileName + " may be truncated. Its last row, on line "
                        + MessageFormatter.formatNumber(lastRow.getLineNumber()) + ", has no line end, and "
                        + difference
                        + ". If it is truncated, later rows may be missing too, so get the file again.",
                List.of(
                        LAST_ROW.createChoice("The file is complete", LOAD),
                        LAST_ROW.createChoice("Skip the last row, and load the others", SKIP)));
    }

    private static String describeLine(String fileName, Row row) {
        return "Line " + MessageFormatter.formatNumber(row.getLineNumber()) + " of " + fileName;
    }

    private static String quoteRow(Row row) {
        return MessageFormatter.quote(row.getRawText());
    }
}
