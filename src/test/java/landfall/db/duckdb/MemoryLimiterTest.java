package landfall.db.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.TableName;
import landfall.load.FieldMapping;
import landfall.read.Row;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.value.BatchSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryLimiterTest {
    @TempDir
    Path tempDirectory;

    private Database openDatabase() {
        return DuckDbFile.of(tempDirectory.resolve("t.duckdb")).open(ProgressMonitor.createSilent());
    }

    private Database openWithLargeTable() {
        Database db = openDatabase();
        db.getSqlExecutor().execute("SET threads = 1");
        db.getSqlExecutor().execute("CREATE TABLE Large AS FROM range(4000001)");
        return db;
    }

    private static long queryMemoryLimit(Database db) {
        return db.getSqlExecutor().queryLong("SELECT parse_formatted_bytes(current_setting('memory_limit'))");
    }

    private static long queryBulkMemoryLimit(Database db) {
        return db.runBulkStatement(() -> queryMemoryLimit(db));
    }

    @Test
    void setsNoLimitForSmallTables() {
        try (Database db = openDatabase()) {
            assertThat(queryBulkMemoryLimit(db)).isEqualTo(queryMemoryLimit(db));
        }
    }

    @Test
    @Tag("integration")
    void limitsOneStatementUnlessAnotherSessionWrites() {
        try (Database db = openWithLargeTable()) {
            long defaultLimit = queryMemoryLimit(db);
            assertThat(queryBulkMemoryLimit(db)).isLessThan(300L << 20);
            assertThat(queryMemoryLimit(db)).isEqualTo(defaultLimit);
            try (Database otherSession = openDatabase()) {
                assertThat(queryBulkMemoryLimit(db)).isLessThan(300L << 20);
                otherSession.acquireLock(TableName.of("T"));
                assertThat(queryBulkMemoryLimit(db)).isEqualTo(defaultLimit);
            }
        }
    }

    @Test
    @Tag("integration")
    void retriesWithoutLimitWhenInsertCannotSpill() {
        try (Database db = openWithLargeTable()) {
            List<Long> limits = new ArrayList<>();
            long rowCount = db.runBulkTransaction(() -> {
                db.getSqlExecutor().execute("CREATE TABLE Counted (n BIGINT)");
                db.runBulkStatement(() -> {
                    limits.add(queryMemoryLimit(db));
                    return db.getSqlExecutor()
                            .execute("INSERT INTO Counted SELECT len(list(repeat('x', 80) || range)) FROM Large");
                });
                return db.getSqlExecutor().queryLong("SELECT SUM(n) FROM Counted");
            });
            assertThat(rowCount).isEqualTo(4_000_001);
            assertThat(limits).hasSize(2).endsWith(queryMemoryLimit(db));
        }
    }

    @Test
    @Tag("integration")
    void retriesWithoutLimitWhenQueryCannotSpill() {
        try (Database db = openWithLargeTable()) {
            assertThat(db.runBulkTransaction(() -> db.runBulkStatement(() ->
                            db.getSqlExecutor().queryLong("SELECT len(list(repeat('x', 80) || range)) FROM Large"))))
                    .isEqualTo(4_000_001);
        }
    }

    @Test
    @Tag("integration")
    void sizesLoadLimitForMaxTextWidth() {
        List<ColumnSpec> columns =
                List.of(ColumnSpec.of("Text", ColumnType.STRING).with(c -> c.width = 200_000));
        try (Database db = openDatabase()) {
            db.getSqlExecutor().execute("SET threads = 1; CREATE TABLE Texts (line BIGINT, Text VARCHAR)");
            AtomicInteger lineNumber = new AtomicInteger();
            BatchSource batches = () -> lineNumber.incrementAndGet() > 2100
                    ? null
                    : new FieldMapping(columns, List.of(0), List.of())
                            .createConverter()
                            .convert(
                                    List.of(Row.of(lineNumber.get(), new String[] {"x".repeat(150_000) + lineNumber})),
                                    new ArrayList<>());
            assertThat(db.bulkLoad(db.requireTable(TableName.of("Texts")), columns, batches))
                    .isEqualTo(2100);
        }
    }
}
