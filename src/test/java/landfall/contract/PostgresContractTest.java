package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.ParallelTasks;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.TableColumn;
import landfall.db.registry.ConnectionStringParser;
import landfall.db.server.ServerAddress;
import landfall.read.InvalidRow;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.spec.DecimalMark;
import landfall.spec.MergeMode;
import landfall.task.ImportRequest;
import landfall.task.ImportResult;
import landfall.task.QueryRequest;
import landfall.task.Review;
import landfall.testing.LocalPostgres;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresContractTest extends ServerContract implements CrashContract, LargeTableContract {
    private static final String NUL_CHARACTER_REASON = "Has a NUL character, which this database cannot hold";

    @Override
    String getUrl() {
        return LocalPostgres.getUrl();
    }

    @Test
    void reloadsUnloggedImportTableAfterTruncate() {
        importLines("ID,V", "1,a", "2,b");
        Review review = prepareImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,V", "1,x", "2,b"));
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            assertThat(db.getSqlExecutor()
                            .queryList(
                                    "SELECT relpersistence FROM pg_class WHERE oid = 'importt'::regclass",
                                    row -> row.getString(1)))
                    .containsExactly("u");
        }
        executeSql("TRUNCATE {ImportT}");
        applyReview(review);
        assertThat(readRows()).containsExactly("1|x", "2|b");
    }

    @Test
    void importsLargeFileWithConnectionLimitOfOne() {
        String user = schema.toLowerCase(Locale.ROOT);
        runImport(createRequest("ID", "1").baseTable("First"));
        LocalPostgres.executeSql("CREATE USER " + user + " PASSWORD 'p' CONNECTION LIMIT 1; GRANT ALL ON SCHEMA "
                + schema + " TO " + user + "; GRANT ALL ON ALL TABLES IN SCHEMA " + schema + " TO " + user);
        ConnectionStringParser parser = new ConnectionStringParser(
                "jdbc:postgresql://" + LocalPostgres.getHostAndPort() + "/postgres?password=p&user=" + user, Map.of());

        runImport(ImportRequest.of(
                        createLargeRequest().build().file(),
                        new ServerAddress("", parser.getSettings().withSchema(schema), parser::getSecret))
                .baseTable("T"));

        assertLargeTableIsComplete();
    }

    @Test
    void completesLoadWhileAnotherSessionWaitsForTableLock() {
        List<Future<Boolean>> lockRequests = new CopyOnWriteArrayList<>();
        createTask()
                .run(
                        createLargeRequest().build(),
                        progress -> {
                            if (progress.stage() == Progress.Stage.LOADING && progress.rows() == 10_000) {
                                lockRequests.add(ParallelTasks.startTask(() -> {
                                    LocalPostgres.executeSql("BEGIN; LOCK TABLE " + schema + ".ImportT; COMMIT");
                                    return true;
                                }));
                                while (queryStrings("SELECT mode FROM pg_locks WHERE NOT granted", "mode")
                                        .isEmpty()) {
                                    Thread.onSpinWait();
                                }
                            }
                        },
                        new CancelSignal());

        assertThat(ParallelTasks.awaitResult(lockRequests.getFirst())).isTrue();
        assertLargeTableIsComplete();
    }

    @Test
    void preservesDecimalsOfEveryScale() {
        Random random = new Random(1);
        for (int scale : new int[] {0, 1, 3, 4, 5, 17}) {
            for (int precision : new int[] {18, 38}) {
                List<String> rows = IntStream.range(0, 60)
                        .mapToObj(i -> new BigDecimal(new BigInteger(i * (precision == 18 ? 1 : 2), random), scale)
                                .multiply(BigDecimal.valueOf(i % 2 * 2 - 1))
                                .toPlainString())
                        .toList();
                String baseName = "D" + precision + "_" + scale;
                runImport(createRequest(
                                Stream.concat(Stream.of("N"), rows.stream()).toArray(String[]::new))
                        .baseTable(baseName)
                        .columns(List.of(TableColumn.createDecimalSpec(precision, scale)
                                .with(c -> {
                                    c.name = c.header = "N";
                                    c.format = c.format.withNumbers(DecimalMark.POINT, "");
                                }))));
                assertThat(TestWorkspace.readRows(getDatabase(), "Source" + baseName, false))
                        .containsExactlyInAnyOrderElementsOf(rows);
            }
        }
    }

    @Test
    void supportsIdentityGeneratedAndUnmappedColumns() {
        executeSql(
                "CREATE TABLE {Own} (Seq int GENERATED ALWAYS AS IDENTITY, Code char(3) PRIMARY KEY, Twice text GENERATED ALWAYS AS (Code || Code) STORED, Doc jsonb, Note varchar(3))");
        String[] lines = {"Code,Doc,Note", "ab,[1],x", "cd,[2],y"};
        runImport(createRequest(lines).existingTable("Own"));
        assertThat(runImport(createRequest(lines).existingTable("Own")).counts().unchanged())
                .isEqualTo(2);
        assertRefused(createRequest("Code,Doc,Note", "ef,[3],long").existingTable("Own"), "Longer than 3");
        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "Code,Doc,Note", "cd,[2],y")
                .existingTable("Own"));
        undoLastRun();
        assertThat(TestWorkspace.readRows(getDatabase(), "Own", false))
                .containsExactly("1|ab|abab|[1]|x", "2|cd|cdcd|[2]|y");
        assertThatThrownBy(() -> runQueryMerge(
                        createQueryRequest("SELECT Code, Doc, 'long' AS Note FROM Own WHERE NOT Doc ? 'k'", "Own")))
                .hasMessageContaining("Longer than 3 characters (code ab)");
    }

    @Test
    void preservesIndexesAndGrantsOnRebuild() {
        importLines("ID,Units", "1,5");
        executeSql("CREATE INDEX by_units ON {SourceT} (Units); GRANT SELECT ON {SourceT} TO PUBLIC");
        runImport(createRequest("ID,Units", "2,2.5").answers(Answers.NONE.withType("Units", ColumnType.MEASURE)));
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            assertThat(
                            db.getSqlExecutor()
                                    .queryLong(
                                            "SELECT COUNT(to_regclass('by_units')) + has_table_privilege('public', 'sourcet', 'SELECT')::int"))
                    .isEqualTo(2);
        }
    }

    @Test
    void preservesCommentsOnRebuild() {
        importLines("ID,Units", "1,5");
        executeSql("""
                CREATE INDEX "by units" ON {SourceT} (Units);
                ALTER TABLE {SourceT} ADD CONSTRAINT positive CHECK (Units > 0);
                CREATE TRIGGER quiet BEFORE UPDATE ON {SourceT} FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
                COMMENT ON TABLE {SourceT} IS 'Ann''s?';
                COMMENT ON COLUMN {SourceT}.Units IS 'Boxes';
                COMMENT ON INDEX "by units" IS 'For reports';
                COMMENT ON CONSTRAINT positive ON {SourceT} IS 'No returns';
                COMMENT ON TRIGGER quiet ON {SourceT} IS 'Fewer writes'""");
        runImport(createRequest("ID,Units", "2,2.5").answers(Answers.NONE.withType("Units", ColumnType.MEASURE)));
        assertThat(readRows()).containsExactly("1|5.0", "2|2.5");
        assertThat(queryStrings("""
                SELECT concat_ws('|', obj_description(t, 'pg_class'), col_description(t, 2),
                  obj_description(CAST('"by units"' AS regclass), 'pg_class'),
                  (SELECT obj_description(oid, 'pg_constraint') FROM pg_constraint WHERE conrelid = t AND conname = 'positive'),
                  (SELECT obj_description(oid, 'pg_trigger') FROM pg_trigger WHERE tgrelid = t)) AS said
                FROM CAST('sourcet' AS regclass) t""", "said")).containsExactly("Ann's?|Boxes|For reports|No returns|Fewer writes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ALTER TABLE {SourceT} ALTER Town TYPE text COLLATE "C";   would lose its collations
            COMMENT ON CONSTRAINT sourcet_pkey ON {SourceT} IS 'Ours'; would lose its primary key's comment
            ALTER TABLE {SourceT} ENABLE ROW LEVEL SECURITY;          would lose its row or column security
            """)
    void rejectsLossyRebuild(String ddlStatement, String expectedMessage) {
        importLines("ID,Units,Town", "1,5,Ely");
        executeSql(ddlStatement);
        assertRefused(
                createRequest("ID,Units,Town", "2,2.5,Rye").answers(Answers.NONE.withType("Units", ColumnType.MEASURE)),
                expectedMessage);
    }

    @Test
    void marksRowWithNulCharacterInvalid() {
        importLines("ID,V", "1,a", "2,b", "3,c");
        ImportResult result =
                runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,V", "1,x", "2,b\0b", "4,é\0é", "5,e"));
        assertThat(result.invalidRows().readFirstRows(9))
                .extracting(InvalidRow::line, InvalidRow::reason)
                .containsExactly(tuple(3L, NUL_CHARACTER_REASON), tuple(4L, NUL_CHARACTER_REASON));
        assertThat(readRows()).containsExactly("1|x", "2|b", "5|e");
    }

    @Test
    void skipsDeletesWhenKeyContainsNulCharacter() {
        runImport(createRequest("Code,V", "a,1", "b,2").keyColumns(List.of("Code")));
        ImportResult result = runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "Code,V", "a,3", "b\0b,4"));
        assertThat(result.counts().invalid()).isOne();
        assertThat(readRows()).containsExactly("a|3", "b|2");
    }

    @Test
    void marksQueryRowWithNulCharacterInvalid() {
        importLines("ID,V", "1,a");
        runImport(ImportRequest.of(createRequest("ID", "1").build().file(), getOtherDatabase())
                .baseTable("T"));
        assertThatThrownBy(() -> runQueryMerge(QueryRequest.of(
                        getOtherDatabase(), "SELECT 2 AS ID, 'a' || chr(0) AS V", getDatabase(), "SourceT")))
                .hasMessageContaining(NUL_CHARACTER_REASON + " (id 2)");
        assertThat(readRows()).containsExactly("1|a");
    }

    @Test
    void rollsBackWhenConnectionIsLostDuringMerge() {
        importLines("ID,V", "1,a", "2,b");
        // The trigger terminates the connection at the INSERT, after the UPDATE has executed.
        executeSql(
                "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';"
                        + " CREATE TRIGGER hang_up BEFORE INSERT ON {SourceT} FOR EACH ROW EXECUTE FUNCTION hang_up()");
        assertThatThrownBy(() -> importLines("ID,V", "1,x", "3,c")).hasMessageContaining("was lost");
        assertThat(readRows()).containsExactly("1|a", "2|b");
        executeSql("DROP FUNCTION hang_up CASCADE");
        assertThat(importLines("ID,V", "1,x", "3,c").counts().updated()).isOne();
    }
}
