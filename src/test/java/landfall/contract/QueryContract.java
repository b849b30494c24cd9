package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import landfall.base.CancelSignal;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.RunCounts;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.duckdb.DuckDbFile;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.spec.MergeMode;
import landfall.task.ExecuteMergeSql;
import landfall.task.History;
import landfall.task.ImportRequest;
import landfall.task.ImportResult;
import landfall.task.QueryRequest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

/// Tests merging from a query: within the database under test, into it from another database, and from it into another.
public interface QueryContract extends DatabaseFixture {
    default DatabaseAddress getOtherDatabase() {
        return DuckDbFile.of(getWorkspace().root.resolve("other.duckdb"));
    }

    default QueryRequest createQueryRequest(String select, String tableName) {
        return QueryRequest.of(getDatabase(), resolveTableRefs(select), getDatabase(), tableName);
    }

    default ImportResult runQueryMerge(QueryRequest request) {
        return new ExecuteMergeSql(getWorkspace().dataDirectory)
                .run(request, ProgressListener.NONE, new CancelSignal());
    }

    private static QueryRequest withMode(MergeMode mode, QueryRequest request) {
        return request.withKeyAndSettings(
                request.keyColumns(), request.settings().withMode(mode).withMaxInvalidRows(9));
    }

    private ImportRequest.Builder createOtherDatabaseRequest(String... lines) {
        return ImportRequest.of(createRequest(lines).build().file(), getOtherDatabase())
                .baseTable("T");
    }

    @Test
    default void mergesCommonColumnsInSameDatabaseAndSupportsUndo() {
        importLines("ID,V,Fee", "1,a,1.50", "2,b,2.50", "3,c,3.50");
        runImport(createRequest("ID,V,Extra", "1,A,x", "2,b,x", "4,NULL?,x").baseTable("Feed"));

        ImportResult result = runQueryMerge(withMode(
                MergeMode.INSERT_UPDATE_HARD_DELETE,
                createQueryRequest(
                        "-- the feed; all of it\nWITH f AS (SELECT V, Extra, ID FROM {SourceFeed}) SELECT V, Extra, ID, 1.5 AS Fee FROM f WHERE V <> 'delete; ?' ORDER BY ID;",
                        "SourceT")));

        assertThat(result.counts()).isEqualTo(new RunCounts(3, 0, 0, 0, 1, 2, 0, 1));
        assertThat(String.join("\n", result.notices()))
                .containsIgnoringCase("Not loaded: Extra")
                .doesNotContain("on this computer");
        assertThat(readRows()).containsExactly("1|A|1.50", "2|b|1.50", "4|NULL?|1.50");
        assertThat(new History(getDatabase()).listRuns("T").getFirst().input().name())
                .startsWith("Query on ");
        undoLastRun();
        assertThat(readRows()).containsExactly("1|a|1.50", "2|b|2.50", "3|c|3.50");
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            assertThat(db.listTableNames()).noneMatch(name -> name.matches("(?i)LandfallQuery.*"));
        }
    }

    @Test
    default void preservesEveryTypeInEachQueryDirection() {
        String[] lines = {
            "ID,Flag,Fee,Wide,Born,Seen,Stamp,Words",
            "9223372036854775807,true,-0.01,12345678901234567890123456789012.345678,9999-12-31,2024-03-10 02:30:00.123456,2024-03-10T02:30:00-05:00,\"上海 😀 \"",
            "-9223372036854775808,false,10.00,0.000001,0001-01-01,1500-06-01 23:59:59,1969-12-31T23:59:59.999999Z,\"\"",
            "0,,,,,,,",
            "1,true,1.00,1,2024-01-01,2024-01-01 00:00:10,2024-01-01T00:00:00.5Z,\"\\N \""
        };
        importLines(lines);
        runImport(createOtherDatabaseRequest(lines));
        runImport(createRequest(lines).baseTable("Copy"));
        List<String> expected = readRows();
        String select = "SELECT " + lines[0] + " FROM ";

        executeSql("DELETE FROM {SourceT}");
        runQueryMerge(QueryRequest.of(getOtherDatabase(), select + "SourceT", getDatabase(), "SourceT"));
        assertThat(readRows()).isEqualTo(expected);

        executeSql("DELETE FROM {SourceT}");
        runQueryMerge(createQueryRequest(select + "{SourceCopy}", "SourceT"));
        assertThat(readRows()).isEqualTo(expected);

        assertThat(runQueryMerge(QueryRequest.of(
                                getDatabase(), resolveTableRefs(select + "{SourceT}"), getOtherDatabase(), "SourceT"))
                        .counts())
                .isEqualTo(new RunCounts(4, 0, 0, 0, 0, 0, 4, 0));
    }

    @Test
    default void reportsInvalidQueryRowsByKeyAndExcludesThemFromDeletion() {
        executeSql("CREATE TABLE {Ledger} (Ref INTEGER NOT NULL PRIMARY KEY, Fee DECIMAL(5,2) NOT NULL, Booked DATE)");
        executeSql("INSERT INTO {Ledger} (Ref, Fee) VALUES (1, 1), (2, 2), (3, 3), (4, 4), (5, 5)");
        String[] lines = {"ID,Fee,Booked", "1,9.500,2024-01-31", "2,1.234,", "3,1000.000,", "4,,", "6,999.990,"};
        Answers dateAsText = Answers.NONE.withType("Booked", ColumnType.STRING);
        runImport(createRequest(lines).answers(dateAsText));
        runImport(createOtherDatabaseRequest(lines).answers(dateAsText));
        String select = "SELECT ID AS Ref, Fee, Booked FROM ";

        for (QueryRequest request : List.of(
                createQueryRequest(select + "{SourceT}", "Ledger"),
                QueryRequest.of(getOtherDatabase(), select + "SourceT", getDatabase(), "Ledger"))) {
            assertThatThrownBy(() -> runQueryMerge(request))
                    .message()
                    .contains("3 rows are invalid")
                    .containsIgnoringCase("More than 2 digits after the point (Ref 2)")
                    .containsIgnoringCase("More than 3 digits before the point (Ref 3)")
                    .containsIgnoringCase("A value is required (Ref 4)");
            runQueryMerge(withMode(MergeMode.INSERT_UPDATE_HARD_DELETE, request));
            assertThat(TestWorkspace.readRows(getDatabase(), "Ledger", false))
                    .containsExactly("1|9.50|2024-01-31", "2|2.00|null", "3|3.00|null", "4|4.00|null", "6|999.99|null");
        }
    }

    @Test
    default void streamsExternalQueryInBatches() {
        importLines("ID,V", "0,a");
        runImport(createOtherDatabaseRequest("ID,V", "0,a"));
        List<Long> reportedRowCounts = new ArrayList<>();
        new ExecuteMergeSql(getWorkspace().dataDirectory)
                .run(
                        QueryRequest.of(
                                getOtherDatabase(),
                                "SELECT range AS ID, 'v' || range AS V FROM range(25000)",
                                getDatabase(),
                                "SourceT"),
                        progress -> reportedRowCounts.add(progress.rows()),
                        new CancelSignal());
        assertThat(reportedRowCounts).contains(10_000L, 20_000L);
        assertThat(readRows()).hasSize(25_000).contains("0|v0", "24999|v24999");
        assertThat(ExecuteMergeSql.previewQuery(
                                getDatabase(),
                                resolveTableRefs("SELECT V FROM {SourceT} WHERE ID IN (7, 8, 9)"),
                                2,
                                new CancelSignal())
                        .rows())
                .hasSize(2)
                .allMatch(row -> row.getFirst().matches("v[789]"));
    }

    @Test
    default void rejectsInvalidQueriesBeforeWriting() {
        executeSql(
                "CREATE TABLE {Lines} (Claim INTEGER NOT NULL, Part INTEGER NOT NULL, Fee INTEGER NOT NULL, PRIMARY KEY (Claim, Part))");
        String selectAllColumns = "SELECT 1 AS Claim, 2 AS Part, 3 AS Fee";
        Map.of(
                        "an audit column", createQueryRequest(selectAllColumns + ", 4 AS UpdatedOn", "Lines"),
                        "Fee twice", createQueryRequest(selectAllColumns + ", 4 AS fee", "Lines"),
                        "key column Part is missing", createQueryRequest("SELECT 1 AS Claim, 3 AS Fee", "Lines"),
                        "requires a value in Fee", createQueryRequest("SELECT 1 AS Claim, 2 AS Part", "Lines"),
                        "no table Nowhere", createQueryRequest(selectAllColumns, "Nowhere"),
                        "ParentMergeKeys",
                                withMode(
                                        MergeMode.INSERT_UPDATE_SOFT_DELETE,
                                        createQueryRequest(selectAllColumns, "Lines")),
                        "must be one SELECT", createQueryRequest("DELETE FROM {Lines}", "Lines"),
                        "read-only", createQueryRequest(selectAllColumns + " DROP TABLE {Lines}", "Lines"))
                .forEach((expectedPhrase, request) -> assertThatThrownBy(() -> runQueryMerge(request))
                        .message()
                        .containsIgnoringCase(expectedPhrase));
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            assertThat(db.listTableNames()).singleElement().asString().isEqualToIgnoringCase("Lines");
        }
    }
}
