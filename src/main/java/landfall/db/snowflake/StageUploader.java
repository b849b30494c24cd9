package landfall.db.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import landfall.db.SqlExecutor;
import landfall.db.server.BatchValueConverter;
import landfall.db.server.ParallelBatchWriter;
import landfall.spec.ColumnSpec;
import landfall.value.Batch;
import net.snowflake.client.api.connection.SnowflakeConnection;
import net.snowflake.client.api.connection.UploadStreamConfig;
import org.jspecify.annotations.Nullable;

/// Uploads one thread's rows to a stage as chunks of gzipped CSV. Chunks are buffered in memory, never on the local
/// disk.
final class StageUploader implements ParallelBatchWriter.Sink {
    /// Text is always quoted and null is an empty field, so an empty string differs from null. Backslash is not an
    /// escape character.
    static final String FILE_FORMAT =
            "TYPE = CSV COMPRESSION = GZIP ENCODING = 'UTF8' FIELD_OPTIONALLY_ENCLOSED_BY = '\"' EMPTY_FIELD_AS_NULL = TRUE NULL_IF = ()"
                    + " ESCAPE = NONE ESCAPE_UNENCLOSED_FIELD = NONE TRIM_SPACE = FALSE DATE_FORMAT = 'YYYY-MM-DD' TIMESTAMP_FORMAT = AUTO";
    /// The compressed size at which a chunk is uploaded. Each thread buffers one chunk, and the driver makes a copy
    /// of it.
    private static final int CHUNK_BYTES = 10 << 20;

    private final SqlExecutor sql;
    private final String stage;
    private final List<ColumnSpec> columns;
    private final AtomicLong chunkCounter;
    private final ByteArrayOutputStream chunkBuffer = new ByteArrayOutputStream();
    private final StringBuilder csvBuffer = new StringBuilder();
    private @Nullable GZIPOutputStream gzip;

    /// Creates an uploader for one thread.
    ///
    /// @param chunkCounter shared by all threads to generate unique file names, because `COPY` skips a name that it
    ///     has already loaded
    StageUploader(SqlExecutor sql, String stage, List<ColumnSpec> columns, AtomicLong chunkCounter) {
        this.sql = sql;
        this.stage = stage;
        this.columns = columns;
        this.chunkCounter = chunkCounter;
    }

    @Override
    public void add(Batch batch) throws SQLException {
        csvBuffer.setLength(0);
        for (int row = 0; row < batch.size(); row++) {
            csvBuffer.append(batch.getLineNumber(row));
            for (int i = 0; i < columns.size(); i++) {
                csvBuffer.append(',').append(batch.isNull(i, row) ? "" : formatField(batch, i, row));
            }
            csvBuffer.append('\n');
        }
        try {
            if (gzip == null) {
                gzip = new GZIPOutputStream(chunkBuffer, 1 << 16);
            }
            gzip.write(csvBuffer.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (chunkBuffer.size() >= CHUNK_BYTES) {
            finish();
        }
    }

    private String formatField(Batch batch, int columnIndex, int row) {
        ColumnSpec column = columns.get(columnIndex);
        return switch (column.type()) {
            case BOOLEAN -> String.valueOf(batch.getLong(columnIndex, row) != 0);
            case INTEGER -> Long.toString(batch.getLong(columnIndex, row));
            case MONEY, MEASURE ->
                BatchValueConverter.toBigDecimal(batch, columnIndex, row, column)
                        .toPlainString();
            case DATE, DATE_TIME -> BatchValueConverter.formatTemporal(batch.getLong(columnIndex, row), column);
            case NUMERIC_STRING, STRING ->
                '"' + batch.getString(columnIndex, row).replace("\"", "\"\"") + '"';
        };
    }

    @Override
    public void finish() throws SQLException {
        if (gzip == null) {
            return;
        }
        try {
            gzip.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        gzip = null;
        sql.getConnection()
                .unwrap(SnowflakeConnection.class)
                .uploadStream(
                        stage,
                        "rows" + chunkCounter.incrementAndGet() + ".csv.gz",
                        new ByteArrayInputStream(chunkBuffer.toByteArray()),
                        UploadStreamConfig.builder().setCompressData(false).build());
        chunkBuffer.reset();
    }
}
