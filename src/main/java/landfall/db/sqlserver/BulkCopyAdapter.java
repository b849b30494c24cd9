package landfall.db.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import landfall.db.BulkSettings;
import landfall.db.SqlExecutor;
import landfall.db.server.BatchValueConverter;
import landfall.db.server.ParallelBatchWriter;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.value.Batch;
import landfall.value.BatchSource;

/// Adapts one batch to the bulk copy API. Each row is the line number, then each value in the Java class that its
/// declared SQL type requires.
final class BulkCopyAdapter implements ISQLServerBulkData {
    static final int MAX_TIMESTAMP_LENGTH = 35;
    private static final long serialVersionUID = 1L;

    private final transient List<ColumnSpec> columns;
    private final transient Batch batch;
    private int row = -1;

    BulkCopyAdapter(List<ColumnSpec> columns, Batch batch) {
        this.columns = columns;
        this.batch = batch;
    }

    static SQLServerBulkCopyOptions createOptions(BulkSettings settings) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setBulkCopyTimeout(settings.timeoutSeconds());
        options.setTableLock(settings.tableLock());
        options.setKeepNulls(true);
        options.setCheckConstraints(true);
        return options;
    }

    /// Bulk-copies `batches` into `tableRef` with one `writeToServer` call per batch, because the driver's timeout
    /// applies to a whole call.
    static void copyBatches(
            SqlExecutor sql, String tableRef, List<ColumnSpec> columns, BatchSource batches, BulkSettings settings) {
        try (SQLServerBulkCopy bulkCopy =
                new SQLServerBulkCopy(sql.getConnection().unwrap(SQLServerConnection.class))) {
            bulkCopy.setBulkCopyOptions(createOptions(settings));
            bulkCopy.setDestinationTableName(tableRef);
            ParallelBatchWriter.writeBatches(batches, sql, () -> batch -> {
                synchronized (bulkCopy) {
                    bulkCopy.writeToServer(new BulkCopyAdapter(columns, batch));
                }
            });
        } catch (SQLException e) {
            throw sql.translateException(e);
        }
    }

    private ColumnSpec getColumn(int ordinal) {
        return ordinal == 1 ? ColumnSpec.of(ColumnNames.LINE_NUMBER, ColumnType.INTEGER) : columns.get(ordinal - 2);
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
        return IntStream.rangeClosed(1, columns.size() + 1)
                .boxed()
                .collect(Collectors.toCollection(java.util.TreeSet::new));
    }

    @Override
    public String getColumnName(int ordinal) {
        return getColumn(ordinal).name();
    }

    @Override
    public int getColumnType(int ordinal) {
        return switch (getColumn(ordinal).type()) {
            case BOOLEAN -> Types.BIT;
            case INTEGER -> Types.BIGINT;
            case MONEY, MEASURE -> Types.DECIMAL;
            case NUMERIC_STRING, STRING, DATE, DATE_TIME -> Types.NVARCHAR;
        };
    }

    @Override
    public int getPrecision(int ordinal) {
        ColumnSpec column = getColumn(ordinal);
        return column.type().isText()
                ? column.width()
                : column.type().isTemporal() ? MAX_TIMESTAMP_LENGTH : column.precision();
    }

    @Override
    public int getScale(int ordinal) {
        return getColumn(ordinal).type().isDecimal() ? getColumn(ordinal).scale() : 0;
    }

    @Override
    public boolean next() {
        return ++row < batch.size();
    }

    @Override
    public Object[] getRowData() {
        Object[] values = new Object[columns.size() + 1];
        values[0] = batch.getLineNumber(row);
        for (int i = 0; i < columns.size(); i++) {
            if (!batch.isNull(i, row)) {
                values[i + 1] = getValue(i, columns.get(i));
            }
        }
        return values;
    }

    private Object getValue(int columnIndex, ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> batch.getLong(columnIndex, row) != 0;
            case INTEGER -> batch.getLong(columnIndex, row);
            case MONEY, MEASURE -> BatchValueConverter.toBigDecimal(batch, columnIndex, row, column);
            case DATE, DATE_TIME -> BatchValueConverter.formatTemporal(batch.getLong(columnIndex, row), column);
            case NUMERIC_STRING, STRING -> batch.getString(columnIndex, row);
        };
    }
}
