package landfall.task;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.db.Database;
import landfall.db.Table;
import landfall.load.MultiFileBatchSource;
import landfall.spec.ColumnNames;
import landfall.spec.DataFileSpec;
import landfall.spec.MergeMode;

/// Deduplicates the files of one zip archive, which share an Import table and therefore a transaction.
final class MultiFileValidator {
    private MultiFileValidator() {}

    /// Deletes each row whose key also occurs in a later file, which is equivalent to merging the files in
    /// sequence. Applies only in `INSERT_UPDATE` mode with a confirmed key. Returns the number of deleted rows.
    static long deleteSupersededRows(
            Database db, Table table, DataFileSpec spec, List<MultiFileBatchSource.Part> parts) {
        if (spec.settings().mode() != MergeMode.INSERT_UPDATE || !spec.keyConfirmed()) {
            return 0;
        }
        String lineColumn = db.getDialect().formatIdentifier(ColumnNames.LINE_NUMBER);
        String sameKeyPredicate = spec.keyNames().stream()
                .map(db.getDialect()::formatIdentifier)
                .map(key -> "later." + key + " = " + table.ref() + "." + key)
                .collect(joining(" AND "));
        long deletedRowCount = 0;
        for (int i = 1; i < parts.size(); i++) {
            long endLine = parts.get(i).lineOffset();
            deletedRowCount += db.getSqlExecutor()
                    .execute("DELETE FROM " + table.ref() + " WHERE " + lineColumn + " > "
                            + parts.get(i - 1).lineOffset()
                            + " AND " + lineColumn + " <= " + endLine + " AND EXISTS (SELECT 1 FROM " + table.ref()
                            + " later WHERE later." + lineColumn + " > " + endLine + " AND " + sameKeyPredicate + ")");
        }
        return deletedRowCount;
    }

    static List<Notice> createNotices(List<MultiFileBatchSource.Part> parts, long supersededRowCount) {
        if (parts.size() == 1) {
            return parts.getFirst().statistics().listNotices();
        }
        List<Notice> notices = new ArrayList<>();
        notices.add(Notice.of("Loaded as one, with their lines numbered on: "
                + MessageFormatter.formatList(parts.stream()
                        .map(part -> part.file().getName() + " from line "
                                + MessageFormatter.formatNumber(part.lineOffset() + 1))
                        .toList())
                + "."));
        parts.forEach(part -> part.statistics()
                .listNotices()
                .forEach(notice -> notices.add(
                        new Notice(notice.kind(), part.file().getName() + ": " + notice.text(), notice.remedy()))));
        if (supersededRowCount > 0) {
            notices.add(Notice.of("Skipped " + MessageFormatter.formatCount(supersededRowCount, "row")
                    + " whose key is also in a later file of the zip."));
        }
        return notices;
    }
}
