package landfall.merge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.Remedy;
import landfall.catalog.Catalog;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.WorkTables;
import landfall.load.FieldMapping;
import landfall.load.InvalidKeyBatchSource;
import landfall.load.InvalidRows;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.MergeMode;
import org.jspecify.annotations.Nullable;

/// Plans one merge and optionally applies it, within one database session. The caller holds the table locks.
public final class MergeOperation {
    /// The rows loaded into an Import table.
    ///
    /// @param fields the loaded columns
    /// @param distinctKeys whether the keys are known to be distinct under exact comparison
    public record StagedRows(
            Table table, FieldMapping fields, long rowCount, boolean distinctKeys, InvalidRows invalidRows) {}

    private final Catalog catalog;
    private final MergeSql sql;
    private final StagedRows stagedRows;
    private final List<MergeViolation> violations = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();
    private @Nullable Plan plan;
    /// Null if every incoming row is inserted without matching by key.
    private @Nullable ChangeSet changeSet;
    /// In Replace mode, the predicate that selects the target rows to delete. Null if none are deleted that way.
    private @Nullable String replacePredicate;

    private MergeOperation(Catalog catalog, DataFileSpec spec, TargetTable target, StagedRows stagedRows) {
        this.catalog = catalog;
        this.stagedRows = stagedRows;
        sql = new MergeSql(catalog.getDatabase(), spec, stagedRows.fields().columns(), target, stagedRows.table());
    }

    /// Returns a violation if `spec` has a composite key and a delete mode but no delete scope; otherwise empty.
    /// Needs no rows, so it can be called before loading.
    public static Optional<MergeViolation> findDeleteScopeViolation(DataFileSpec spec) {
        return KeyValidator.findDeleteScopeViolation(spec);
    }

    public static MergeOperation createPlanned(
            Catalog catalog, DataFileSpec spec, TargetTable target, StagedRows stagedRows) {
        MergeOperation merge = new MergeOperation(catalog, spec, target, stagedRows);
        merge.buildPlan();
        return merge;
    }

    /// Returns the plan, or null if a violation prevented planning.
    public @Nullable Plan getPlan() {
        return plan;
    }

    /// Returns the plan with a checksum of the affected rows as its fingerprint, or null if there is no plan.
    public @Nullable Plan computeFingerprintedPlan() {
        return plan == null
                ? null
                : plan.withFingerprint(
                        changeSet != null
                                ? changeSet.computeChecksum()
                                : replacePredicate != null ? computeChecksum(replacePredicate) : "");
    }

    private String computeChecksum(String condition) {
        List<String> checksumExpressions = sql.columns.stream()
                .map(column -> sql.dialect.toChecksumInput(sql.buildCurrentValue(column), column.targetColumn()))
                .toList();
        return String.valueOf(sql.db
                .getSqlExecutor()
                .queryList(
                        "SELECT " + sql.dialect.buildChecksumSql(checksumExpressions) + " FROM "
                                + sql.getTargetTable().ref() + " WHERE " + condition,
                        SqlExecutor::readStrings));
    }

    /// Returns whether the plan updates any row other than those created after `createdAfter` and
    /// those last written
    /// before `updatedBefore`.
    public boolean updatesRowsExcept(Instant createdAfter, Instant updatedBefore) {
        return changeSet != null && changeSet.countUpdatesExcept(createdAfter, updatedBefore) > 0;
    }

    public List<MergeViolation> getViolations() {
        return List.copyOf(violations);
    }

    private void buildPlan() {
        long totalRowCount = sql.target.table() == null
                ? 0
                : sql.countRows(sql.getTargetTable().ref());
        new LossyConversionValidator(sql).validateColumns();
        new KeyValidator(sql)
                .findViolation(totalRowCount > 0, stagedRows.distinctKeys())
                .ifPresent(violations::add);
        Optional<String> deletePredicate =
                violations.isEmpty() && totalRowCount > 0 && sql.getMode().deletes()
                        ? buildDeletePredicate()
                        : Optional.empty();
        if (!violations.isEmpty()) {
            return;
        }
        long activeRowCount = totalRowCount == 0 || sql.getMode() != MergeMode.INSERT_UPDATE_SOFT_DELETE
                ? totalRowCount
                : sql.countRows(sql.getTargetTable().ref() + " WHERE " + sql.buildNotDeletedPredicate());
        addKeyAndColumnNotices();
        Plan candidatePlan = totalRowCount > 0 && sql.getMode().matchesByKey()
                ? buildKeyedPlan(new ChangeSet(sql, deletePredicate), activeRowCount)
                : buildInsertAllPlan(deletePredicate, activeRowCount);
        if (sql.getMode().matchesByKey()
                && candidatePlan.updated() + candidatePlan.deleted() > 0
                && !sql.spec.keyConfirmed()) {
            violations.add(new MergeViolation(
                            MergeViolation.Kind.UNCONFIRMED_KEY,
                            sql.formatKeyNames() + " was only suggested as the key, and could be unique by"
                                    + " chance. Matching on it would change "
                                    + MessageFormatter.formatCount(
                                            candidatePlan.updated() + candidatePlan.deleted(), "row")
                                    + ". Confirm that it"
                                    + " identifies a row, or choose another key or mode.")
                    .withRemedy(new Remedy.ConfirmKey(sql.spec.keyNames())));
        }
        if (candidatePlan.isMassDelete()) {
            violations.add(new MergeViolation(
                    MergeViolation.Kind.MASS_DELETE,
                    "This would delete " + MessageFormatter.formatNumber(candidatePlan.deleted()) + " of the "
                            + MessageFormatter.formatCount(activeRowCount, "row") + " in " + sql.target.name()
                            + ". Confirm that this is meant."));
        }
        plan = candidatePlan;
    }

    private void addKeyAndColumnNotices() {
        if (sql.keyColumns.isEmpty() && sql.getMode().matchesByKey()) {
            notices.add(
                    Notice.of(
                            "There is no key. This import loads every row; a later one needs a key, or the mode append or replace."));
        }
        Table table = sql.target.table();
        if (table == null) {
            return;
        }
        List<String> unloadedColumnNames = table.columns().stream()
                .map(TableColumn::getName)
                .filter(name -> !ColumnNames.isAuditColumn(name)
                        && sql.columns.stream()
                                .noneMatch(column ->
                                        column.targetColumn().getName().equals(name)))
                .toList();
        if (!unloadedColumnNames.isEmpty()) {
            notices.add(Notice.of("Nothing is loaded into " + MessageFormatter.formatList(unloadedColumnNames)
                    + ". Rows that stay keep the values they have there."));
        }
        sql.columns.stream()
                .map(MergeSql.Column::targetColumn)
                .filter(column -> !column.exactType()
                        && column.sqlType().toLowerCase(Locale.ROOT).matches("(float|double|real).*"))
                .forEach(column -> notices.add(Notice.of(column.getName() + " is " + column.sqlType() + " in "
                        + table.name() + ", which rounds values with many digits.")));
    }

    /// Returns the predicate that selects the target rows that the mode may delete, or empty if an invalid row
    /// makes every delete unsafe.
    private Optional<String> buildDeletePredicate() {
        List<String> conditions = new ArrayList<>(List.of(
                sql.getMode() == MergeMode.INSERT_UPDATE_SOFT_DELETE ? sql.buildNotDeletedPredicate() : "1 = 1"));
        List<MergeSql.Column> parentKeys = sql.keyColumns.stream()
                .filter(key -> sql.spec.settings().parentKeys().stream()
                        .anyMatch(name -> sql.spec
                                .requireColumn(name)
                                .name()
                                .equals(key.spec().name())))
                .toList();
        if (sql.getMode().deletesMissing() && !parentKeys.isEmpty()) {
            conditions.add(buildExistsPredicate(stagedRows.table(), parentKeys));
        }
        if (!stagedRows.invalidRows().isEmpty()) {
            Optional<String> unsafeReason = sql.keyColumns.isEmpty()
                    ? Optional.of("there are invalid rows and no key")
                    : excludeInvalidRowKeys(conditions);
            if (unsafeReason.isPresent()) {
                if (sql.getMode() == MergeMode.REPLACE) {
                    violations.add(
                            new MergeViolation(
                                    MergeViolation.Kind.UNSAFE_REPLACE,
                                    "The table's rows cannot be replaced, since " + unsafeReason.get()
                                            + ": a row could be deleted without a replacement. Correct the invalid rows first, or choose another mode."));
                }
                notices.add(Notice.of(
                        "No rows are deleted, since " + unsafeReason.get() + ", and it could stand for any of them."));
                return Optional.empty();
            }
        }
        return Optional.of(String.join(" AND ", conditions));
    }

    private String buildExistsPredicate(Table keyTable, List<MergeSql.Column> keys) {
        return "EXISTS (SELECT 1 FROM " + keyTable.ref() + " i WHERE " + sql.buildKeyMatchPredicate(keys) + ")";
    }

    /// Loads the keys of the invalid rows into a work table, and adds to `conditions` a predicate that excludes
    /// target rows with those keys from deletion. Returns why deleting is still unsafe (a key is unreadable), or
    /// empty if it is safe.
    private Optional<String> excludeInvalidRowKeys(List<String> conditions) {

        List<ColumnSpec> keys = stagedRows.fields().withKeyColumnsOnly().columns();
        Table table = ImportTable.createTable(
                sql.db,
                ScratchTables.reserveName(sql.db, WorkTables.ScratchTable.INVALID_KEYS, sql.spec.baseTable()),
                keys);
        conditions.add("NOT " + buildExistsPredicate(table, sql.keyColumns));
        try (InvalidKeyBatchSource invalidKeys =
                new InvalidKeyBatchSource(stagedRows.invalidRows(), stagedRows.fields())) {
            sql.db.bulkLoad(table, keys, invalidKeys);
            if (sql.getMode() == MergeMode.REPLACE) {
                // If a valid row has the same key, it replaces the target row, so that key need not be excluded.
                sql.db
                        .getSqlExecutor()
                        .execute("DELETE FROM " + table.ref() + " WHERE EXISTS (SELECT 1 FROM "
                                + stagedRows.table().ref() + " i WHERE "
                                + MergeSql.joinMapped(
                                        keys,
                                        key -> "i." + sql.dialect.formatIdentifier(key.name()) + " = " + table.ref()
                                                + "." + sql.dialect.formatIdentifier(key.name()),
                                        " AND ")
                                + ")");
            }
            return invalidKeys.getFirstUnparsableLine().stream()
                    .mapToObj(line -> "the key of the invalid row on line " + MessageFormatter.formatNumber(line)
                            + " cannot be read")
                    .findFirst();
        }
    }

    private Plan buildKeyedPlan(ChangeSet changes, long activeRowCount) {
        changeSet = changes;
        Map<String, Long> changeCountsByColumn = changes.countChangesByColumn();
        new LostZerosValidator(sql, changes)
                .findLostZeros(changeCountsByColumn.keySet())
                .ifPresent(text -> violations.add(new MergeViolation(MergeViolation.Kind.LOST_ZEROS, text)));
        long updatedCount = changes.countRows(ChangeSet.UPDATE, ChangeSet.RESTORE);
        long deletedCount = sql.getMode().deletes() ? changes.countRows(ChangeSet.DELETE) : 0;
        Map<String, BigDecimal> moneyDeltas = sumMoneyColumns(MergeSql.Column::getNewValueAlias, changes.tableRef);
        subtractSums(
                moneyDeltas,
                sumMoneyColumns(
                        MergeSql.Column::getOldValueAlias,
                        changes.tableRef + " c WHERE "
                                + ChangeSet.buildActionPredicate(ChangeSet.UPDATE, ChangeSet.DELETE)));
        return new Plan(
                changes.countRows(ChangeSet.INSERT),
                updatedCount,
                deletedCount,
                activeRowCount,
                sql.migration.getDescriptions(),
                updatedCount == 0 ? List.of() : changes.listFirstChangedCells(changeCountsByColumn.keySet()),
                changeCountsByColumn,
                deletedCount == 0 ? List.of() : changes.listFirstDeletedKeys(),
                moneyDeltas,
                notices,
                "");
    }

    private Plan buildInsertAllPlan(Optional<String> deletePredicate, long activeRowCount) {
        Map<String, BigDecimal> moneyDeltas = sumMoneyColumns(
                MergeSql.Column::incomingValue, stagedRows.table().ref() + " i");
        long deletedCount = 0;

        if (deletePredicate.isPresent()) {
            replacePredicate = deletePredicate.get();
            String deletedRowsClause = sql.getTargetTable().ref() + " WHERE " + replacePredicate;
            deletedCount = sql.countRows(deletedRowsClause);
            subtractSums(
                    moneyDeltas,
                    sumMoneyColumns(
                            sql::buildCurrentValue, deletedRowsClause + " AND " + sql.buildNotDeletedPredicate()));
        }
        return new Plan(
                stagedRows.rowCount(),
                0,
                deletedCount,
                activeRowCount,
                sql.migration.getDescriptions(),
                List.of(),
                Map.of(),
                List.of(),
                moneyDeltas,
                notices,
                "");
    }

    private Map<String, BigDecimal> sumMoneyColumns(
            Function<MergeSql.Column, String> valueExpression, String fromClause) {

        List<MergeSql.Column> columns = sql.columns.stream()
                .filter(column -> column.spec().type() == ColumnType.MONEY
                        && column.targetColumn().exactType())
                .toList();
        Map<String, BigDecimal> sums = new LinkedHashMap<>();
        if (!columns.isEmpty()) {
            sql.db
                    .getSqlExecutor()
                    .forEachRow(
                            "SELECT "
                                    + MergeSql.joinMapped(
                                            columns, column -> "SUM(" + valueExpression.apply(column) + ")", ", ")
                                    + " FROM " + fromClause,
                            row -> {
                                for (int i = 0; i < columns.size(); i++) {
                                    ColumnSpec column = columns.get(i).spec();
                                    sums.put(
                                            column.name(),
                                            requireNonNullElse(
                                                    row.getBigDecimal(i + 1), BigDecimal.valueOf(0, column.scale())));
                                }
                            });
        }
        return sums;
    }

    private static void subtractSums(Map<String, BigDecimal> sums, Map<String, BigDecimal> subtrahends) {
        subtrahends.forEach((column, sum) -> sums.merge(column, sum.negate(), BigDecimal::add));
    }

    /// Applies the plan, stores the undo data and calls `recordRun`, all in one transaction. Returns the result of
    /// `recordRun`.
    public <T> T apply(String runId, Instant time, Supplier<T> recordRun) {
        MergeWriter writer = new MergeWriter(catalog, sql, requireNonNull(plan), runId, time);
        writer.prebuildNewTable();
        return sql.db.runBulkTransaction(() -> {
            writer.writeChanges(changeSet, replacePredicate);
            return recordRun.get();
        });
    }
}
