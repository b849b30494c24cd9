package landfall.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.db.BulkSettings;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.Query;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.WorkTables;
import landfall.load.InvalidRowWriter;
import landfall.load.QueryBatchSource;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;

/// Loads a query's rows into the Import table. Each load method returns the number of valid rows.
public record QueryLoader(
        Database db,
        Table importTable,
        QueryColumnMapping mapping,
        BulkSettings bulkSettings,
        InvalidRowWriter invalidRowWriter,
        ProgressMonitor.RowCounter progress) {
    /// Streams the rows from `sourceDatabase` in batches.
    public long loadFromOtherDatabase(Database sourceDatabase) {
        return streamRows(sourceDatabase, mapping.query(), false);
    }

    /// Loads the rows of a query on the target database. Rows that satisfy `LosslessCastPredicate` are copied with
    /// INSERT ... SELECT. Only the others are fetched, and validated like the rows of a file.
    ///
    /// @param reader a second session, because one session cannot read and bulk-load concurrently
    public long loadFromSameDatabase(Database reader, Consumer<Notice> noticeConsumer) {
        Dialect dialect = db.getDialect();
        String resultTableRef = dialect.getTableRef(ScratchTables.reserveName(
                db, WorkTables.ScratchTable.QUERY, mapping.spec().baseTable()));
        dialect.buildMaterializeQuerySql(resultTableRef, mapping.query()).forEach(db::executeBulkUpdate);

        List<String> values = new ArrayList<>();
        List<String> conditions = new ArrayList<>();
        for (int i = 0; i < mapping.targetColumns().size(); i++) {
            LosslessCastPredicate castPredicate = new LosslessCastPredicate(
                    dialect,
                    Query.getColumnAlias(mapping.fields().fieldIndexes().get(i)),
                    mapping.getSourceColumn(i),
                    mapping.fields().columns().get(i));
            values.add(castPredicate.buildValueExpression());
            conditions.add(castPredicate.buildPredicate());
        }
        String filterClausePrefix = " FROM " + resultTableRef + " WHERE CASE WHEN " + String.join(" AND ", conditions)
                + " THEN 1 ELSE 0 END = ";
        long directRowCount = db.executeBulkUpdate("INSERT INTO " + importTable.ref() + " SELECT "
                + Query.ROW_NUMBER_COLUMN + ", " + String.join(", ", values) + filterClausePrefix + 1);
        progress.add(directRowCount, -1);
        if (directRowCount
                == db.getSqlExecutor()
                        .queryLong("SELECT " + dialect.getCountExpression() + " FROM " + resultTableRef)) {
            return directRowCount;
        }
        TableColumn rowNumberColumn = TableColumn.of(
                Query.ROW_NUMBER_COLUMN,
                "",
                Optional.of(ColumnSpec.of("", ColumnType.INTEGER)),
                false,
                TableColumn.ValueSource.USER);
        long convertedRowCount = streamRows(
                reader,
                new Query(
                        "SELECT " + mapping.query().buildSelectList((column, _) -> column) + ", "
                                + Query.ROW_NUMBER_COLUMN + filterClausePrefix + 0,
                        Stream.concat(mapping.query().columns().stream(), Stream.of(rowNumberColumn))
                                .toList()),
                true);
        if (convertedRowCount > 0) {
            noticeConsumer.accept(Notice.of(MessageFormatter.formatCount(convertedRowCount, "row was", "rows were")
                    + " converted on this computer. If the query's types are those of "
                    + mapping.spec().sourceTable() + ", its rows stay in the database."));
        }
        return directRowCount + convertedRowCount;
    }

    private long streamRows(Database sourceDatabase, Query query, boolean hasRowNumbers) {
        return sourceDatabase
                .getSqlExecutor()
                .streamQuery(sourceDatabase.getDialect().buildReadQuery(query), 0, result -> {
                    QueryBatchSource batches = new QueryBatchSource(
                            new QueryBatchSource.Result(sourceDatabase, query, result, hasRowNumbers),
                            mapping.fields(),
                            mapping.spec().settings().batchSize(),
                            invalidRowWriter,
                            progress);
                    long loadedRowCount =
                            db.bulkLoad(importTable, mapping.fields().columns(), batches, bulkSettings);
                    ImportTable.requireAllRowsLoaded(
                            loadedRowCount, batches.getRowsRead() - invalidRowWriter.getRowCount());
                    return loadedRowCount;
                });
    }
}
