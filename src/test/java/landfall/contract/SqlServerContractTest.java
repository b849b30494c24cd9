package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import landfall.base.LandfallException;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.spec.MergeMode;
import landfall.task.ImportRequest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfEnvironmentVariable(
        named = "LANDFALL_TEST_SQLSERVER",
        matches = ".+",
        disabledReason = "LANDFALL_TEST_SQLSERVER is not set")
class SqlServerContractTest extends ServerContract {
    @Override
    String getUrl() {
        return System.getenv("LANDFALL_TEST_SQLSERVER");
    }

    @Test
    void loadsLegacyTypesWithoutSpuriousUpdates() {
        executeSql(
                "CREATE TABLE {Own} (Seq INT IDENTITY, Code CHAR(3) NOT NULL PRIMARY KEY, Name VARCHAR(9), Seen DATETIME, Fee MONEY)");
        Function<String, ImportRequest.Builder> requestFactory =
                rows -> createRequest("Code,Name,Seen,Fee", rows).existingTable("Own");

        runImport(requestFactory.apply("ab,Zoë,2024-03-10 02:30:00.003,1.2345\ncd,Al,2024-03-10 02:30:00,1"));
        assertThat(runImport(requestFactory.apply("ab,Zoë,2024-03-10 02:30:00.003,1.2345"))
                        .counts()
                        .unchanged())
                .isOne();
    }

    @Test
    void restoresIdentityValuesOnUndo() {
        executeSql("CREATE TABLE {Own} (Seq INT IDENTITY, Ref INT NOT NULL PRIMARY KEY)");
        runImport(createRequest("Ref", "7", "8").existingTable("Own"));
        List<String> rowsBefore = TestWorkspace.readRows(getDatabase(), "Own", true);
        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "Ref", "8").existingTable("Own"));
        undoLastRun();
        assertThat(TestWorkspace.readRows(getDatabase(), "Own", true)).isEqualTo(rowsBefore);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE INDEX ByUnits ON {SourceT} (Units)",
                "ALTER TABLE {SourceT} ADD Town NVARCHAR(9) COLLATE Latin1_General_CS_AS",
                "EXEC sp_addextendedproperty 'MS_Description', 'Boxes', 'SCHEMA', '%s', 'TABLE', 'SourceT'"
            })
    void rejectsLossyRebuild(String ddlStatement) {
        importLines("ID,Units", "1,5");
        runImport(createRequest("ID,Units", "2,2.5").answers(Answers.NONE.withType("Units", ColumnType.MEASURE)));
        executeSql(ddlStatement.replace("%s", schema));
        assertRefused(
                createRequest("ID,Units", "3,a").answers(Answers.NONE.withType("Units", ColumnType.STRING)),
                "would have to be rebuilt",
                "Change Units from DECIMAL(18,1)");
    }

    @Test
    void rejectsKeysEqualUnderCollation() {
        assertRefused(createRequest("ID,V", "ab,1", "AB,2").keyColumns(List.of("ID")), "Duplicate keys");
    }

    @Test
    void storesTextOver4000CharactersButRejectsItAsKey() {
        String text = "é".repeat(5000);
        assertRefused(createRequest("ID,V", text + ",a").keyColumns(List.of("ID")), "SQL Server allows 1,700");
        importLines("ID,V", "1," + text);
        assertThat(importLines("ID,V", "1," + text + "e").counts().updated()).isOne();
        assertThat(readRows()).containsExactly("1|" + text + "e");
    }

    /// Whether a value is rejected or stored unchanged depends on the server's code page and rounding.
    @Test
    void rejectsOrPreservesValuesInLossyLegacyTypes() {
        executeSql("CREATE TABLE {Own} (Ref INT NOT NULL PRIMARY KEY, Name VARCHAR(9), Seen DATETIME)");
        for (String row : List.of("1,上海,2024-01-01T10:00:00", "2,Al,2024-01-01T10:00:00.001")) {
            try {
                runImport(createRequest("Ref,Name,Seen", row).existingTable("Own"));
                assertThat(TestWorkspace.readRows(getDatabase(), "Own", false)).contains(row.replace(',', '|'));
            } catch (LandfallException e) {
                assertThat(e).hasMessageContaining("would change 1 value");
            }
        }
    }
}
