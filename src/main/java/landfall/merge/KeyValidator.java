package landfall.merge;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Remedy;
import landfall.db.SqlExecutor;
import landfall.spec.DataFileSpec;
import landfall.spec.LoadSettings;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;

/// Checks that a merge has the key and the delete scope that its mode requires, and that the key is unique in both the
/// input and the target table.
final class KeyValidator {
    private static final int MAX_EXAMPLES = 10;

    private final MergeSql sql;

    KeyValidator(MergeSql sql) {
        this.sql = sql;
    }

    /// Returns the first key violation, or empty if there is none.
    ///
    /// @param keysKnownDistinct whether the incoming keys are already known to be distinct under exact comparison
    Optional<MergeViolation> findViolation(boolean tableHasRows, boolean keysKnownDistinct) {
        if (sql.keyColumns.isEmpty()) {
            return Optional.of(new MergeViolation(
                            MergeViolation.Kind.NO_KEY,
                            sql.target.name() + " already has rows, and there is no key to match them by."
                                    + " Choose a key, or add every row, or replace the table's rows."))
                    .filter(_ -> tableHasRows && sql.getMode().matchesByKey());
        }
        if (!sql.getMode().matchesByKey() && !sql.spec.keyConfirmed()) {
            return Optional.empty();
        }
        Optional<MergeViolation> violation = findDeleteScopeViolation(sql.spec)
                .or(() -> keysKnownDistinct && hasExactKeyComparison() ? Optional.empty() : findDuplicatesInInput());
        if (violation.isPresent() || !tableHasRows) {
            return violation;
        }
        return findDuplicatesInTarget()
                .or(() -> sql.getMode() == MergeMode.APPEND ? findKeysExistingInTarget() : Optional.empty());
    }

    static Optional<MergeViolation> findDeleteScopeViolation(DataFileSpec spec) {
        LoadSettings settings = spec.settings();
        String keyNames = String.join(" + ", spec.keyNames());
        if (!settings.mode().deletesMissing()) {
            return Optional.empty();
        }
        for (String parentKey : settings.parentKeys()) {
            if (!spec.requireColumn(parentKey).key()) {
                throw LandfallException.usage(
                        "The parent key " + parentKey + " is not part of the key " + keyNames + ".");
            }
        }
        return Optional.of(
                        new MergeViolation(
                                MergeViolation.Kind.DELETE_SCOPE,
                                "The key " + keyNames + " has several columns, so say which rows may be"
                                        + " deleted: only the children of parents in this data (ParentMergeKeys), or any in the table."))
                .filter(_ -> spec.keyNames().size() > 1 && settings.parentKeys().isEmpty() && !settings.wholeTable());
    }

    /// Returns whether the target table compares keys exactly, so that no collation or cast makes distinct keys
    /// equal.
    private boolean hasExactKeyComparison() {
        return sql.keyColumns.stream()
                .allMatch(key -> key.targetColumn().exactType()
                        && key.targetColumn().collation().isEmpty()
                        && (!key.spec().type().isText() || sql.dialect.comparesTextExactly()));
    }

    private Optional<MergeViolation> findDuplicatesInInput() {
        String keyExpressions = MergeSql.joinMapped(sql.keyColumns, MergeSql.Column::incomingValue, ", ");
        String duplicateGroupsClause =
                " FROM " + sql.importTable.ref() + " i GROUP BY " + keyExpressions + " HAVING COUNT(*) > 1";
        long duplicateKeyCount = sql.countRows("(SELECT 1 AS one" + duplicateGroupsClause + ") d");
        if (duplicateKeyCount == 0) {
            return Optional.empty();
        }
        List<String> examples = sql.db
                .getSqlExecutor()
                .queryList(
                        sql.dialect.addRowLimit(
                                "SELECT COUNT(*), MIN(" + sql.lineExpression + "), MAX(" + sql.lineExpression + "), "
                                        + buildKeyTextExpressions(MergeSql.Column::incomingValue)
                                        + duplicateGroupsClause + " ORDER BY 2",
                                MAX_EXAMPLES),
                        row -> "\n  " + readKey(row, 3)
                                + (row.getLong(1) == 2
                                        ? " is on lines " + MessageFormatter.formatNumber(row.getLong(2)) + " and "
                                        : " is on " + MessageFormatter.formatCount(row.getLong(1), "line") + ", from "
                                                + MessageFormatter.formatNumber(row.getLong(2)) + " to ")
                                + MessageFormatter.formatNumber(row.getLong(3)));
        return createDuplicateKeysViolation("Duplicate keys: "
                + MessageFormatter.formatCount(duplicateKeyCount, "value") + " of " + sql.formatKeyNames()
                + (duplicateKeyCount == 1 ? " occurs" : " occur")
                + " more than once. Remove the extra rows, or choose another key." + String.join("", examples));
    }

    private Optional<MergeViolation> findDuplicatesInTarget() {
        if (sql.dialect.enforcesKeys() && sql.getTargetTable().hasPrimaryKey(sql.spec.keyNames())) {
            return Optional.empty();
        }
        List<String> examples = sql.db
                .getSqlExecutor()
                .queryList(
                        sql.dialect.addRowLimit(
                                "SELECT " + buildKeyTextExpressions(sql::buildCurrentValue) + " FROM "
                                        + sql.getTargetTable().ref() + " GROUP BY "
                                        + MergeSql.joinMapped(sql.keyColumns, sql::buildCurrentValue, ", ")
                                        + " HAVING COUNT(*) > 1 OR "
                                        + MergeSql.joinMapped(
                                                sql.keyColumns,
                                                key -> "COUNT(" + sql.buildCurrentValue(key) + ") = 0",
                                                " OR "),
                                MAX_EXAMPLES),
                        row -> readKey(row, 0));
        return examples.isEmpty()
                ? Optional.empty()
                : createDuplicateKeysViolation(sql.formatKeyNames() + " cannot be the key, since " + sql.target.name()
                        + " has duplicate or empty values in it: " + String.join("; ", examples) + ".");
    }

    private Optional<MergeViolation> findKeysExistingInTarget() {
        List<String> examples = sql.db
                .getSqlExecutor()
                .queryList(
                        sql.dialect.addRowLimit(
                                "SELECT " + sql.lineExpression + ", "
                                        + buildKeyTextExpressions(MergeSql.Column::incomingValue) + " FROM "
                                        + sql.importTable.ref() + " i JOIN "
                                        + sql.getTargetTable().ref() + " ON "
                                        + sql.buildKeyMatchPredicate(sql.keyColumns) + " ORDER BY 1",
                                MAX_EXAMPLES),
                        row -> "\n  " + readKey(row, 1) + " is on line "
                                + MessageFormatter.formatNumber(row.getLong(1)));
        return examples.isEmpty()
                ? Optional.empty()
                : createDuplicateKeysViolation("Duplicate keys: appending would repeat values of "
                                + sql.formatKeyNames() + " that "
                                + sql.target.name()
                                + " has. Update those rows instead, or do without a key." + String.join("", examples))
                        .map(violation ->
                                violation.withRemedy(Remedy.Action.USE_INSERT_UPDATE_MODE, Remedy.Action.REMOVE_KEY));
    }

    private String buildKeyTextExpressions(Function<MergeSql.Column, String> valueExpression) {
        return MergeSql.joinMapped(
                sql.keyColumns, key -> sql.buildTextExpression(valueExpression.apply(key), key), ", ");
    }

    private static String readKey(ResultSet row, int firstKeyIndex) throws SQLException {
        List<@Nullable String> values = SqlExecutor.readStrings(row);
        return MergeSql.formatKey(values.subList(firstKeyIndex, values.size()));
    }

    private static Optional<MergeViolation> createDuplicateKeysViolation(String message) {
        return Optional.of(new MergeViolation(MergeViolation.Kind.DUPLICATE_KEYS, message));
    }
}
