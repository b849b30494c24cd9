package landfall.merge;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import landfall.base.MessageFormatter;

/// Finds updates that would replace stored text with the same number less its zeros, such as `02134` with `2134` or
/// `1.10` with `1.1`, or with its rounded form, such as `1.23457E+11`. A spreadsheet makes those changes when it opens
/// and saves a text file.
final class LostZerosValidator {
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d)");
    private static final Pattern TRAILING_ZEROS = Pattern.compile("\\.?0+$");

    private static final Pattern ROUNDED_NUMBER = Pattern.compile("\\d([.,]\\d+)?E\\+\\d\\d");

    private record Update(long line, String oldValue, String newValue) {}

    private final MergeSql sql;
    private final ChangeSet changes;

    LostZerosValidator(MergeSql sql, ChangeSet changes) {
        this.sql = sql;
        this.changes = changes;
    }

    /// Describes the first such update in one of `changedColumns`, or returns empty if there is none.
    Optional<String> findLostZeros(Set<String> changedColumns) {
        return sql.columns.stream()
                .filter(column -> changedColumns.contains(column.spec().name()) && isStoredAsText(column))
                .flatMap(
                        column -> findFirstUpdate(column).stream()
                                .map(
                                        update ->
                                                "Line " + MessageFormatter.formatNumber(update.line) + " would change "
                                                        + column.spec().name() + " from " + update.oldValue + " to "
                                                        + update.newValue
                                                        + ". A spreadsheet may have removed those digits. Use the original file, or confirm the change."))
                .findFirst();
    }

    private boolean isStoredAsText(MergeSql.Column column) {
        return column.spec().type().isText()
                && sql.getTargetTable()
                        .findColumn(column.spec().name())
                        .filter(tableColumn -> tableColumn.spec().type().isText())
                        .isPresent();
    }

    private Optional<Update> findFirstUpdate(MergeSql.Column column) {
        String oldValue = sql.buildTextExpression(column.getOldValueAlias(), column);
        String newValue = sql.buildTextExpression(column.getNewValueAlias(), column);
        String query = "SELECT AtLine, " + oldValue + ", " + newValue + " FROM " + changes.tableRef + " c WHERE "
                + ChangeSet.buildActionPredicate(ChangeSet.UPDATE, ChangeSet.RESTORE) + " AND (" + oldValue
                + " LIKE '0%' OR " + oldValue + " LIKE '%.%0' OR " + newValue + " LIKE '%E+%') AND " + oldValue + " <> "
                + newValue
                + " ORDER BY AtLine";
        return sql.db.getSqlExecutor().query(query, rows -> {
            while (rows.next()) {
                Update update = new Update(rows.getLong(1), rows.getString(2), rows.getString(3));
                if (losesZeros(update.oldValue, update.newValue)) {
                    return Optional.of(update);
                }
            }
            return Optional.empty();
        });
    }

    /// Returns whether `newValue` is `oldValue` without its leading zeros and the trailing zeros of its fraction,
    /// or replaces it with a number in exponent notation.
    static boolean losesZeros(String oldValue, String newValue) {
        if (newValue.length() >= oldValue.length() || !NUMBER.matcher(oldValue).matches()) {
            return false;
        }
        String number = LEADING_ZEROS.matcher(oldValue).replaceFirst("");
        return newValue.equals(number)
                || ROUNDED_NUMBER.matcher(newValue).matches()
                || (number.contains(".")
                        && newValue.equals(TRAILING_ZEROS.matcher(number).replaceFirst("")));
    }
}
