package landfall.db.duckdb;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.spec.ColumnSpec;
import landfall.value.Batch;
import landfall.value.BatchSource;
import landfall.value.ValueParser;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/// Supplies batches to DuckDB through a table function, so that DuckDB's threads read, convert and store them in
/// parallel. Narrow decimals, dates and times are passed as 64-bit integers and converted in SQL.
final class BatchTableFunction implements DuckDBTableFunction<String, String, BatchTableFunction.Cursor> {
    private static final AtomicLong FUNCTION_COUNTER = new AtomicLong();

    /// One thread's current batch and its row index in that batch.
    static final class Cursor {
        @Nullable Batch batch;

        int row;
    }

    private final List<ColumnSpec> columns;
    private volatile BatchSource batches;
    private volatile @Nullable Throwable failure;

    BatchTableFunction(List<ColumnSpec> columns, BatchSource batches) {
        this.columns = columns;
        this.batches = batches;
    }

    long insertInto(Table table, SqlExecutor sql) {
        String functionName = "landfall_rows_" + FUNCTION_COUNTER.incrementAndGet();
        String selectList = IntStream.range(0, columns.size())
                .mapToObj(i -> buildConversionSql("c" + i, columns.get(i)))
                .collect(joining(", "));
        try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
            builder.withName(functionName).withFunction(this).register(sql.getConnection());
            return sql.execute(
                    "INSERT INTO " + table.ref() + " SELECT line, " + selectList + " FROM " + functionName + "()");
        } catch (SQLException e) {
            throw sql.translateException(e);
        } catch (LandfallException e) {
            // DuckDB propagates only the message of an exception, so rethrow the original.
            if (failure instanceof Error error) {
                throw error;
            }
            throw failure instanceof RuntimeException cause ? cause : e;
        } finally {
            // A table function cannot be unregistered, so release its reference to the batch source.
            batches = () -> null;
        }
    }

    private static String buildConversionSql(String expression, ColumnSpec column) {
        return switch (column.type()) {
            case BOOLEAN -> expression + " <> 0";
            case INTEGER, NUMERIC_STRING, STRING -> expression;
            case MONEY, MEASURE ->
                isWideDecimal(column)
                        ? expression
                        : "CAST(" + expression + " AS DECIMAL(18,0)) * "
                                + BigDecimal.ONE.movePointLeft(column.scale()).toPlainString();
            case DATE -> "DATE '1970-01-01' + CAST(" + expression + " AS INTEGER)";
            case DATE_TIME ->
                (column.format().zoned()
                                ? "make_timestamptz("
                                : column.scale() > ColumnSpec.MICROSECONDS ? "make_timestamp_ns(" : "make_timestamp(")
                        + expression + ")";
        };
    }

    private static boolean isWideDecimal(ColumnSpec column) {
        return ValueParser.Storage.of(column) == ValueParser.Storage.BIG_DECIMAL;
    }

    @Override
    public String bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        info.addResultColumn("line", DuckDBColumnType.BIGINT);
        for (int i = 0; i < columns.size(); i++) {
            ColumnSpec column = columns.get(i);
            if (isWideDecimal(column)) {
                try (DuckDBLogicalType decimal = DuckDBLogicalType.decimal(column.precision(), column.scale())) {
                    info.addResultColumn("c" + i, decimal);
                }
            } else {
                info.addResultColumn(
                        "c" + i, column.type().isText() ? DuckDBColumnType.VARCHAR : DuckDBColumnType.BIGINT);
            }
        }
        return "";
    }

    @Override
    public String init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(ParallelTasks.THREAD_COUNT);
        return "";
    }

    @Override
    public Cursor localInit(DuckDBTableFunctionInitInfo info) {
        return new Cursor();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
        try {
            return fillChunk(info.getLocalInitData(), output);
        } catch (RuntimeException | Error e) {
            failure = requireNonNullElse(failure, e);
            throw e;
        }
    }

    private long fillChunk(Cursor cursor, DuckDBDataChunkWriter output) {
        while (cursor.batch == null || cursor.row == cursor.batch.size()) {
            cursor.batch = batches.next();
            cursor.row = 0;
            if (cursor.batch == null) {
                return 0;
            }
        }
        Batch batch = cursor.batch;
        int rowCount = (int) Math.min(output.capacity(), batch.size() - cursor.row);
        DuckDBWritableVector lineVector = output.vector(0);
        for (int i = 0; i < rowCount; i++) {
            lineVector.setLong(i, batch.getLineNumber(cursor.row + i));
        }
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            writeColumn(batch, columnIndex, cursor.row, rowCount, output.vector(columnIndex + 1L));
        }
        cursor.row += rowCount;
        return rowCount;
    }

    private void writeColumn(Batch batch, int columnIndex, int firstRow, int rowCount, DuckDBWritableVector vector) {
        if (columns.get(columnIndex).type().isText()) {
            byte[][] utf8Values = new byte[rowCount][];
            for (int i = 0; i < rowCount; i++) {
                utf8Values[i] =
                        batch.isNull(columnIndex, firstRow + i) ? null : batch.getUtf8(columnIndex, firstRow + i);
            }
            vector.setStringUtf8Batch(0, utf8Values);
            return;
        }
        boolean isWideDecimal = isWideDecimal(columns.get(columnIndex));
        for (int i = 0; i < rowCount; i++) {
            if (batch.isNull(columnIndex, firstRow + i)) {
                vector.setNull(i);
            } else if (isWideDecimal) {
                vector.setBigDecimal(i, batch.getWideDecimal(columnIndex, firstRow + i));
            } else {
                vector.setLong(i, batch.getLong(columnIndex, firstRow + i));
            }
        }
    }
}
