package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import landfall.base.ProgressMonitor;
import landfall.db.DatabaseAddress;
import landfall.db.duckdb.DuckDbFile;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.task.History;
import landfall.task.ImportResult;
import landfall.task.QueryRequest;
import landfall.task.TableService;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbContractTest extends DatabaseContract implements LargeTableContract {
    @BeforeEach
    void openDatabase() {
        keepEmbeddedDatabaseOpen();
    }

    @Override
    public DatabaseAddress getDatabase() {
        return workspace.getEmbeddedDatabase();
    }

    @Test
    void skipsComputedColumnsAndCastsUnmappedTypes() {
        executeSql(
                "CREATE TABLE Own (Id SMALLINT PRIMARY KEY, Twice INTEGER GENERATED ALWAYS AS (Id * 2), Ratio DOUBLE, Clock TIME)");
        assertRefused(createRequest("Id,Ratio,Clock", "40000,0.5,10:30").existingTable("Own"), "More than 32767");
        ImportResult result = runImport(
                createRequest("Id,Twice,Ratio,Clock", "4,99,0.125,10:30").existingTable("Own"));
        assertThat(result.notices()).contains("Not loaded: Twice.");
        assertThat(TestWorkspace.readRows(getDatabase(), "Own", false)).containsExactly("4|8|0.125|10:30:00");
        assertThat(runImport(createRequest("Id,Twice,Ratio,Clock", "4,99,0.125,10:30"))
                        .counts()
                        .unchanged())
                .isOne();
    }

    @Test
    void preservesIndexesTriggersAndCommentsOnRebuild() {
        importLines("ID,Units", "1,5", "3,7");
        executeSql("CREATE TABLE Seen (N INTEGER)");
        executeSql("COMMENT ON TABLE SourceT IS 'Ann''s'");
        executeSql("COMMENT ON COLUMN SourceT.Units IS 'Boxes'");
        executeSql("CREATE UNIQUE INDEX \"by units\" ON SourceT (Units)");
        executeSql("COMMENT ON INDEX \"by units\" IS 'For reports'");
        runImport(
                createRequest("ID,Units", "1,6", "2,2.5").answers(Answers.NONE.withType("Units", ColumnType.MEASURE)));
        assertThat(readRows()).containsExactly("1|6.0", "2|2.5", "3|7.0");
        assertThat(queryStrings(
                        "SELECT comment FROM duckdb_tables() UNION SELECT comment FROM duckdb_columns() UNION SELECT comment FROM duckdb_indexes()",
                        "comment"))
                .containsExactlyInAnyOrder(null, "Ann's", "Boxes", "For reports");
        assertThatThrownBy(() -> executeSql("INSERT INTO SourceT (ID, Units) VALUES (4, 7)"))
                .hasMessageContaining("Duplicate key");

        executeSql("CREATE TRIGGER tell AFTER DELETE ON SourceT FOR EACH STATEMENT INSERT INTO Seen VALUES (1)");
        runImport(createRequest("ID,Units", "5,1.125"));
        assertThat(queryStrings("SELECT trigger_name FROM duckdb_triggers()", "trigger_name"))
                .containsExactly("tell");
    }

    @ParameterizedTest
    @ValueSource(strings = {"VARCHAR COLLATE nocase", "VARCHAR CHECK (Town <> '')", "VARCHAR DEFAULT 'Ely'"})
    void rejectsLossyRebuildDuringPlanning(String townDefinition) {
        importLines("ID,Units", "1,5");
        executeSql(
                "CREATE OR REPLACE TABLE SourceT (ID BIGINT PRIMARY KEY, Units BIGINT, Town " + townDefinition + ")");
        assertThatThrownBy(() -> prepareImport(
                        createRequest("ID,Units", "2,2.5").answers(Answers.NONE.withType("Units", ColumnType.MEASURE))))
                .hasMessageContaining("would have to be rebuilt")
                .hasMessageContaining("Change Units from BIGINT to DECIMAL(18,1)");
    }

    @Test
    void makesColumnNullableInIndexedTable() {
        importLines("ID,Units", "1,5");
        executeSql("CREATE INDEX by_units ON SourceT (Units)");
        importLines("ID,Units", "2,");
        assertThat(readRows()).containsExactly("1|5", "2|null");
        assertThat(queryStrings("SELECT index_name FROM duckdb_indexes()", "index_name"))
                .containsExactly("by_units");
    }

    @Test
    void addsPrimaryKeyToIndexedTable() {
        runImport(createRequest("Code,Units", "a,5").keyColumns(List.of()));
        executeSql("CREATE INDEX by_units ON SourceT (Units)");
        runImport(createRequest("Code,Units", "a,6", "b,7").keyColumns(List.of("Code")));
        assertThat(readRows()).containsExactly("a|6", "b|7");
        assertThat(new TableService(getDatabase())
                        .findTable("SourceT")
                        .orElseThrow()
                        .primaryKey())
                .containsExactly("Code");
        assertThat(queryStrings("SELECT index_name FROM duckdb_indexes()", "index_name"))
                .containsExactly("by_units");
    }

    /// The driver reports a failure differently before and after it has returned the first row.
    @ParameterizedTest
    @ValueSource(ints = {0, 250_000})
    @Tag("integration")
    void reportsStreamFailureCauseAndMergesNothing(int failingRowIndex) {
        importLines("ID,Units,Note", "1,5,a");
        DatabaseAddress sourceDatabase = DuckDbFile.of(workspace.root.resolve("from.duckdb"));
        sourceDatabase.open(ProgressMonitor.createSilent()).close();
        String query = "SELECT i AS ID, CAST(CASE WHEN i = " + failingRowIndex
                + " THEN 'Ann' ELSE '7' END AS INT) AS Units, repeat('n', 90) || i AS Note FROM range(300000) r (i)";
        assertThatThrownBy(() -> runQueryMerge(QueryRequest.of(sourceDatabase, query, getDatabase(), "SourceT")))
                .hasMessageContaining("Could not convert string 'Ann' to INT32");
        assertThat(readRows()).containsExactly("1|5|a");
    }

    @Test
    void rejectsTypeIncompatibleWithExistingValues() {
        importLines("ID,Units", "1,few");
        assertRefused(
                createRequest("ID,Units", "2,5").answers(Answers.NONE.withType("Units", ColumnType.INTEGER)),
                "Could not convert string 'few'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ID,Units,Day|2,5,01/02/2024; A question needs an answer
            ID,Units,Town;               The file has no rows
            %PDF-1.7|Ann;                The file is not a table
            ID,Units,Town|2,5,a|2,6,b;   Duplicate keys
            """)
    void recordsRefusalReasonWithoutCellValues(String lines, String expectedSummary) {
        importLines("ID,Units,Town", "1,5,Ely");
        assertRefused(createRequest(lines.split("\\|")));
        assertThat(new History(getDatabase()).listRuns("T").getFirst().summary())
                .isEqualTo(expectedSummary);
    }

    @Test
    void recordsPlanRefusalWithoutQuotedValue() {
        importLines("ID,Units", "1,few");
        assertRefused(
                createRequest("ID,Units", "2,5").answers(Answers.NONE.withType("Units", ColumnType.INTEGER)), "few");
        assertThat(new History(getDatabase()).listRuns("T").getFirst().summary())
                .isEqualTo("The table cannot take the rows as it is");
    }

    @Test
    void preservesNulCharacter() {
        importLines("ID,V", "1,a", "2,b\0b", "3,c");
        assertThat(readRows()).containsExactly("1|a", "2|b\0b", "3|c");
    }

    @Test
    void rejectsNewerCatalogFormat() {
        importLines("ID,V", "1,a");
        executeSql("UPDATE LandfallFormat SET FormatVersion = 99");
        assertThatThrownBy(() -> importLines("ID,V", "2,b"))
                .hasMessageContaining("format version 99")
                .hasMessageContaining("newer Landfall");
    }
}
