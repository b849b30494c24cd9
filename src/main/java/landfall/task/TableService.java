package landfall.task;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.Dialect;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.spec.ColumnNames;
import org.jspecify.annotations.Nullable;

/// Reads the tables of one database. Values are returned as text: plain decimals, ISO dates, and instants in UTC.
public record TableService(DatabaseAddress database) {
    /// A subset of a table's rows, and the table's total row count.
    public record RowSample(Table table, List<List<@Nullable String>> rows, long totalRowCount) {}

    /// Returns the tables that can be merge targets, which excludes internal tables and Landfall's Import tables.
    public List<String> listTableNames() {
        return CatalogAccess.readOrDefault(database, List.of(), TableService::listTableNames);
    }

    private static List<String> listTableNames(Catalog catalog) {
        return catalog.getDatabase().listTableNames().stream()
                .filter(tableName -> !catalog.isInternalTable(TableName.of(tableName)))
                .toList();
    }

    public Optional<Table> findTable(String tableName) {
        return CatalogAccess.readOrDefault(
                database, Optional.empty(), catalog -> catalog.getDatabase().findTable(tableName));
    }

    /// Passes the table to `headerConsumer` and then streams every row to `rowConsumer`, in key order if the table
    /// has a key.
    public void exportRows(
            String tableName,
            Consumer<Table> headerConsumer,
            Consumer<List<@Nullable String>> rowConsumer,
            CancelSignal cancel) {
        if (!database.exists()) {
            throw LandfallException.failed("There is no table " + tableName + ", since nothing has been imported into "
                    + database.getLabel() + ".");
        }
        try (Database db = database.open(new ProgressMonitor(ProgressListener.NONE, cancel))) {
            Table table = db.findTable(tableName)
                    .or(() -> db.findTable("Source" + tableName))
                    .orElseThrow(() -> {
                        List<String> tableNames = listTableNames(new Catalog(db));
                        return LandfallException.failed("There is no table " + tableName + "."
                                + (tableNames.isEmpty()
                                        ? ""
                                        : " The tables are " + MessageFormatter.formatList(tableNames) + "."));
                    });
            headerConsumer.accept(table);
            db.forEachRow(buildTextExpressions(db, table), buildFromClause(db, table, List.of()), rowConsumer);
        }
    }

    /// Returns up to `maxRows` rows, preferring the most recently updated ones.
    public RowSample readLatestRows(String tableName, int maxRows, CancelSignal cancel) {
        return CatalogAccess.callForReading(database, new ProgressMonitor(ProgressListener.NONE, cancel), catalog -> {
            Database db = catalog.getDatabase();
            Table table = db.requireTable(db.resolveTableName(tableName));
            long totalRowCount = db.countRows(table);
            // Sort by update time only if the result is truncated. A table that fits in `maxRows` keeps its key order.
            List<String> newestFirstTerms =
                    table.findColumn(ColumnNames.UPDATED_ON).filter(_ -> totalRowCount > maxRows).stream()
                            .map(column -> table.ref() + "." + db.getDialect().quoteIdentifier(column.getName()))
                            .flatMap(updatedOnColumn -> Stream.of(
                                    "CASE WHEN " + updatedOnColumn + " IS NULL THEN 1 ELSE 0 END",
                                    updatedOnColumn + " DESC"))
                            .toList();
            return new RowSample(
                    table,
                    db.getSqlExecutor()
                            .queryList(
                                    db.getDialect()
                                            .addRowLimit(
                                                    "SELECT " + String.join(", ", buildTextExpressions(db, table))
                                                            + buildFromClause(db, table, newestFirstTerms),
                                                    maxRows),
                                    SqlExecutor::readStrings),
                    totalRowCount);
        });
    }

    private static List<String> buildTextExpressions(Database db, Table table) {
        return table.columns().stream()
                .map(column -> db.getDialect().castToText(db.getDialect().quoteIdentifier(column.getName()), column))
                .toList();
    }

    private static String buildFromClause(Database db, Table table, List<String> leadingOrderTerms) {
        Dialect dialect = db.getDialect();
        Stream<String> keyColumnNames = table.primaryKey().isEmpty()
                ? table.findColumn(ColumnNames.LINE_NUMBER).stream().map(TableColumn::getName)
                : table.primaryKey().stream();
        String orderByList = Stream.concat(
                        leadingOrderTerms.stream(),
                        keyColumnNames.map(key -> table.ref() + "." + dialect.quoteIdentifier(key)))
                .collect(joining(", "));
        return " FROM " + table.ref() + (orderByList.isEmpty() ? "" : " ORDER BY " + orderByList);
    }
}
