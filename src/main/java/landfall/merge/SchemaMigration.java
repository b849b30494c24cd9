package landfall.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.MergeMode;

/// Plans and applies the DDL that the target table needs before a merge.
final class SchemaMigration {
    private final Database db;
    private final Dialect dialect;
    private final TargetTable target;
    private final DataFileSpec spec;
    private final List<ColumnSpec> loadedColumns;
    private final List<String> descriptions = new ArrayList<>();
    private final List<String> alterStatements = new ArrayList<>();
    /// The new definitions of the columns whose type or size changes, by current column name.
    private final Map<String, ColumnSpec> retypedColumns = new HashMap<>();

    private final Set<String> newlyNullableColumns = new HashSet<>();
    private final List<ColumnSpec> addedColumns = new ArrayList<>();
    private boolean needsRebuild;
    private List<String> restoreStatements = List.of();

    /// Compares `spec` with the target table and plans the changes. Executes no DDL.
    ///
    /// @param loadedColumns the columns of `spec` that this run loads
    SchemaMigration(Database db, TargetTable target, DataFileSpec spec, List<ColumnSpec> loadedColumns) {
        this.db = db;
        this.target = target;
        this.spec = spec;
        this.loadedColumns = loadedColumns;
        dialect = db.getDialect();
        Table table = target.table();
        if (table == null) {
            descriptions.add(
                    "Create " + target.name() + " with " + MessageFormatter.formatCount(loadedColumns.size(), "column")
                            + ", and "
                            + MessageFormatter.formatList(listAuditColumns(spec).stream()
                                    .map(ColumnSpec::name)
                                    .toList()));
            checkKeySize();
            return;
        }
        for (ColumnSpec column : loadedColumns) {
            table.findColumn(column.name())
                    .ifPresentOrElse(
                            tableColumn -> planColumnChanges(table, tableColumn, column),
                            () -> planAddColumn(table, column));
        }
        for (ColumnSpec auditColumn : listAuditColumns(spec)) {
            table.findColumn(auditColumn.name())
                    .ifPresentOrElse(this::checkAuditColumn, () -> planAddColumn(table, auditColumn));
        }
        table.columns().stream()
                .filter(tableColumn -> tableColumn.isRequired() && !ColumnNames.isAuditColumn(tableColumn.getName()))
                .filter(tableColumn -> loadedColumns.stream()
                        .noneMatch(column -> column.name().equalsIgnoreCase(tableColumn.getName())))
                .forEach(tableColumn -> planAllowNulls(table, tableColumn));
        planPrimaryKeyChange(table);
        if (needsRebuild) {
            checkKeySize();
            restoreStatements = buildRestoreStatements(table);
        }
    }

    /// Returns the statements that restore user-added objects, such as indexes and comments, after `table` is
    /// rebuilt. Throws if any would be lost.
    private List<String> buildRestoreStatements(Table table) {
        String requiredChangesText = " These changes are needed: " + String.join("; ", descriptions) + ".";
        if (table.columns().stream()
                .anyMatch(tableColumn -> tableColumn.valueSource() != TableColumn.ValueSource.USER)) {
            throw LandfallException.refused(table.name()
                    + " would have to be rebuilt, which would lose its defaults or computed columns. Change its columns yourself."
                    + requiredChangesText);
        }
        try {
            return db.buildRestoreStatements(table);
        } catch (LandfallException e) {
            throw e.kind() == LandfallException.Kind.REFUSED
                    ? LandfallException.refused(e.getText() + requiredChangesText)
                    : e;
        }
    }

    /// Builds the primary key clause only to validate it, so that an oversized key fails during planning rather
    /// than at commit.
    private void checkKeySize() {
        if (spec.keyConfirmed()) {
            buildPrimaryKeyClause();
        }
    }

    static List<ColumnSpec> listAuditColumns(DataFileSpec spec) {
        return Stream.of(ColumnNames.CREATED_ON, ColumnNames.UPDATED_ON, ColumnNames.DELETED_ON)
                .limit(spec.settings().mode() == MergeMode.INSERT_UPDATE_SOFT_DELETE ? 3 : 2)
                .map(name -> Dialect.AUDIT_COLUMN_SPEC.with(c -> c.name = name))
                .toList();
    }

    /// Requires a writable timestamp column with at least microsecond precision, because a run's rows are
    /// identified by their exact audit timestamp.
    private void checkAuditColumn(TableColumn tableColumn) {
        if (tableColumn.spec().type() != ColumnType.DATE_TIME
                || tableColumn.spec().scale() < ColumnSpec.MICROSECONDS
                || !tableColumn.isWritable()) {
            throw LandfallException.refused(
                    "Landfall records when rows change in " + tableColumn.getName() + ", but in "
                            + target.name() + " that column is " + tableColumn.sqlType() + ". Change it to "
                            + dialect.getTypeName(Dialect.AUDIT_COLUMN_SPEC) + ", or rename it.");
        }
    }

    private void planAddColumn(Table table, ColumnSpec column) {
        if (column.key()) {
            requireNoRows(
                    table,
                    "The key column " + column.name() + " is not in " + target.name()
                            + ", so its rows cannot be matched.");
        }
        descriptions.add("Add the column " + column.name() + ", " + column.typeAndSize());
        addedColumns.add(column.with(c -> c.nullable = true));
        alterStatements.add(dialect.buildAddColumnSql(table, column.name(), dialect.getTypeName(column)));
    }

    private void requireNoRows(Table table, String errorMessage) {
        if (!db.getSqlExecutor()
                .queryList(dialect.addRowLimit("SELECT 1 FROM " + table.ref(), 1), _ -> true)
                .isEmpty()) {
            throw LandfallException.refused(errorMessage);
        }
    }

    private void planColumnChanges(Table table, TableColumn tableColumn, ColumnSpec column) {
        if (!target.managed()) {
            return;
        }
        ColumnSpec currentSpec = tableColumn.spec();
        if (!tableColumn.isSameKind(column)) {
            checkConversion(table, tableColumn, column);
            descriptions.add("Change " + tableColumn.getName() + " from " + tableColumn.sqlType() + " to "
                    + dialect.getTypeName(column));
            retypedColumns.put(tableColumn.getName(), column);
            needsRebuild = true;
        } else if (tableColumn.hasSizeLimit() && isLarger(column, currentSpec)) {
            ColumnSpec widenedSpec = computeWidenedColumn(column, currentSpec);
            descriptions.add("Widen " + tableColumn.getName() + " from " + tableColumn.sqlType() + " to "
                    + dialect.getTypeName(widenedSpec));
            retypedColumns.put(tableColumn.getName(), widenedSpec);
            dialect.buildWidenColumnSql(table, tableColumn, widenedSpec)
                    .ifPresentOrElse(alterStatements::add, () -> needsRebuild = true);
        }
        if (column.nullable() && !currentSpec.nullable()) {
            planAllowNulls(table, tableColumn);
        }
    }

    private static boolean isLarger(ColumnSpec column, ColumnSpec currentSpec) {
        return column.type().isText()
                ? column.width() > currentSpec.width()
                : column.scale() > currentSpec.scale()
                        || (column.type().isDecimal() && column.wholeDigits() > currentSpec.wholeDigits());
    }

    private ColumnSpec computeWidenedColumn(ColumnSpec column, ColumnSpec currentSpec) {
        int scale = Math.max(column.scale(), currentSpec.scale());
        int precision = Math.max(column.wholeDigits(), currentSpec.wholeDigits()) + scale;
        if (column.type().isDecimal() && precision > ColumnSpec.MAX_PRECISION) {
            throw LandfallException.refused(
                    column.name() + " would need " + precision + " digits, but the maximum precision is "
                            + ColumnSpec.MAX_PRECISION + ". Change its type to String.");
        }
        return column.with(c -> {
            c.scale = scale;
            c.precision = c.type.isDecimal() ? precision : 0;
        });
    }

    /// Throws unless every existing value of `tableColumn` is unchanged by a round trip through the user-selected
    /// type of `column`.
    private void checkConversion(Table table, TableColumn tableColumn, ColumnSpec column) {
        if (column.type().isText()) {
            return;
        }
        String value = dialect.quoteIdentifier(tableColumn.getName());
        TableColumn convertedColumn =
                new TableColumn(dialect.getTypeName(column), column, true, TableColumn.ValueSource.USER);
        String roundTripValue = dialect.buildCastSql(
                dialect.buildCastSql(value, tableColumn, column), convertedColumn, tableColumn.spec());
        String errorMessage = "The values that " + target.name() + " already has in " + tableColumn.getName()
                + " cannot all become " + column.type() + " unchanged.";
        long changedValueCount;
        try {
            changedValueCount = db.getSqlExecutor()
                    .queryLong("SELECT " + dialect.getCountExpression() + " FROM " + table.ref() + " WHERE "
                            + dialect.buildDistinctPredicate(roundTripValue, value, tableColumn));
        } catch (LandfallException e) {
            throw e.kind() == LandfallException.Kind.FAILED
                    ? LandfallException.refused(errorMessage + " " + e.getText())
                    : e;
        }
        if (changedValueCount > 0) {
            throw LandfallException.refused(
                    errorMessage + " " + MessageFormatter.formatCount(changedValueCount, "value") + " would change.");
        }
    }

    private void planAllowNulls(Table table, TableColumn tableColumn) {
        if (!target.managed()) {
            throw LandfallException.refused(target.name() + " requires a value in " + tableColumn.getName()
                    + ", but no column is loaded into it." + " Map a column to it, or give it a default.");
        }
        descriptions.add("Allow empty values in " + tableColumn.getName());
        newlyNullableColumns.add(tableColumn.getName());
        needsRebuild |= table.primaryKey().contains(tableColumn.getName()) || !db.canAlterConstraints(table);
        alterStatements.add(dialect.buildDropNotNullSql(table, tableColumn, getMigratedSqlType(tableColumn)));
    }

    private void planPrimaryKeyChange(Table table) {
        List<String> keys = spec.keyNames();
        if (!target.managed()
                || table.hasPrimaryKey(keys)
                || (table.primaryKey().isEmpty() && !spec.keyConfirmed())) {
            return;
        }
        descriptions.add(
                spec.keyConfirmed() ? "Make " + String.join(" + ", keys) + " the primary key" : "Drop the primary key");
        if (table.primaryKey().isEmpty()
                && db.canAlterConstraints(table)
                && keys.stream()
                        .allMatch(key -> table.findColumn(key)
                                .filter(TableColumn::isRequired)
                                .isPresent())) {
            alterStatements.add(buildAddPrimaryKeySql(table.ref()));
        } else {
            needsRebuild = true;
        }
    }

    private String buildAddPrimaryKeySql(String tableRef) {
        return "ALTER TABLE " + tableRef + " ADD " + buildPrimaryKeyClause();
    }

    private String buildPrimaryKeyClause() {
        return dialect.buildPrimaryKeyClause(loadedColumns.stream()
                .filter(ColumnSpec::key)
                .map(key -> getMigratedColumn(key).spec())
                .toList());
    }

    List<String> getDescriptions() {
        return List.copyOf(descriptions);
    }

    /// Returns the table column for `column` as it will be after the migration.
    TableColumn getMigratedColumn(ColumnSpec column) {
        TableColumn tableColumn = target.table() == null
                ? null
                : target.table().findColumn(column.name()).orElse(null);
        if (tableColumn != null && !retypedColumns.containsKey(tableColumn.getName())) {
            return tableColumn;
        }
        ColumnSpec migratedSpec =
                tableColumn == null ? column : requireNonNull(retypedColumns.get(tableColumn.getName()));
        return new TableColumn(
                dialect.getTypeName(migratedSpec),
                migratedSpec.with(c ->
                        c.name = tableColumn == null ? dialect.normalizeIdentifier(c.name) : tableColumn.getName()),
                true,
                TableColumn.ValueSource.USER);
    }

    /// Returns the expression for the current value of `column`, in its type after the migration. It is NULL if the
    /// table does not have the column yet.
    String buildCurrentValue(ColumnSpec column) {
        Table table = requireNonNull(target.table());
        return table.findColumn(column.name())
                .map(tableColumn -> buildConvertedValue(
                        table.ref() + "." + dialect.quoteIdentifier(tableColumn.getName()), tableColumn))
                .orElse("CAST(NULL AS " + dialect.getTypeName(column) + ")");
    }

    private String buildConvertedValue(String value, TableColumn tableColumn) {
        ColumnSpec newSpec = retypedColumns.get(tableColumn.getName());
        return newSpec == null ? value : dialect.buildCastSql(value, tableColumn, newSpec);
    }

    private String getMigratedSqlType(TableColumn tableColumn) {
        ColumnSpec newSpec = retypedColumns.get(tableColumn.getName());
        return newSpec == null ? tableColumn.sqlType() : dialect.getTypeName(newSpec);
    }

    /// Creates, alters or rebuilds the table, and returns it. With transactional DDL, a new table's primary key is
    /// left to `addDeferredPrimaryKey`, because building the index after the insert is faster.
    Table apply() {
        Table table = target.table();
        if (table == null) {
            return createTable(target.name());
        } else if (needsRebuild) {
            rebuildTable(table);
        } else if (alterStatements.isEmpty()) {
            return table;
        } else {
            alterStatements.forEach(db.getSqlExecutor()::execute);
        }
        return db.requireTable(target.name());
    }

    Table createTable(TableName name) {
        db.getSqlExecutor()
                .execute(SourceTableDdl.buildCreateTableSql(
                        dialect, name, spec, loadedColumns, spec.keyConfirmed() && !dialect.hasTransactionalDdl()));
        return db.requireTable(name);
    }

    void addDeferredPrimaryKey(Table table) {
        if (target.table() == null && spec.keyConfirmed() && dialect.hasTransactionalDdl()) {
            db.executeBulkUpdate(buildAddPrimaryKeySql(table.ref()));
        }
    }

    private void rebuildTable(Table table) {
        List<String> keys = spec.keyConfirmed() ? spec.keyNames() : List.of();
        List<String> definitions = new ArrayList<>();
        for (TableColumn tableColumn : table.columns()) {
            boolean isRequired = (tableColumn.isRequired() && !newlyNullableColumns.contains(tableColumn.getName()))
                    || keys.stream().anyMatch(tableColumn.getName()::equalsIgnoreCase);
            definitions.add(dialect.quoteIdentifier(tableColumn.getName()) + " " + getMigratedSqlType(tableColumn)
                    + (isRequired ? " NOT NULL" : ""));
        }
        addedColumns.forEach(column -> definitions.add(dialect.buildColumnDefinition(column)));
        if (!keys.isEmpty()) {
            definitions.add(buildPrimaryKeyClause());
        }
        TableName newTableName = ScratchTables.reserveName(db, WorkTables.ScratchTable.NEW_TABLE, spec.baseTable());
        db.getSqlExecutor()
                .execute("CREATE TABLE " + dialect.getTableRef(newTableName) + " (" + String.join(", ", definitions)
                        + ")" + SourceTableDdl.buildTableOptions(dialect, spec));
        db.getSqlExecutor()
                .execute("INSERT INTO " + dialect.getTableRef(newTableName) + " ("
                        + table.columns().stream()
                                .map(tableColumn -> dialect.quoteIdentifier(tableColumn.getName()))
                                .collect(joining(", "))
                        + ") SELECT "
                        + table.columns().stream()
                                .map(tableColumn -> buildConvertedValue(
                                        dialect.quoteIdentifier(tableColumn.getName()), tableColumn))
                                .collect(joining(", "))
                        + " FROM " + table.ref());
        dialect.buildReplaceTableSql(table, db.requireTable(newTableName)).forEach(db.getSqlExecutor()::execute);
        restoreStatements.forEach(db.getSqlExecutor()::execute);
    }
}
