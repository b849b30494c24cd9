package landfall.read;

import java.util.List;
import java.util.Optional;
import landfall.base.Notice;
import landfall.spec.FileFormat;
import landfall.spec.Question;

/// An opened file of one [InputFormat], whose options are known well enough to split it into records.
public interface RecordFile {
    /// Returns the format settings detected so far.
    FileFormat format();

    /// Opens a new stream at the first record.
    RecordStream openStream();

    /// Returns the column names if the format stores them apart from the records. Such a file has no header row,
    /// title or trailer to detect.
    default Optional<List<String>> findColumnNames() {
        return Optional.empty();
    }

    /// Returns this file adapted to the table that was detected in `headRows`, its first records.
    default RecordFile withLayout(TableLayout layout, List<Row> headRows) {
        return this;
    }

    /// Parses `rawText`, a record's text as edited by the user. Returns at most two rows.
    List<Row> parseRawText(String rawText, int columnCount);

    /// Returns whether numbers are stored as numbers, so that their text always has a decimal point.
    boolean hasTypedNumbers();

    /// Returns the format's part of a summary, such as `separator Comma, UTF-8`.
    String describe();

    List<Notice> listNotices();

    List<Question> listQuestions();

    /// Returns the sheet names of a workbook, or an empty list for any other file.
    default List<String> sheets() {
        return List.of();
    }
}
