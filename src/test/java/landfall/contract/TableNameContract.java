package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import landfall.base.CancelSignal;
import landfall.base.Progress;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;
import landfall.db.Database;
import landfall.db.TableName;
import landfall.task.History;
import landfall.task.ImportRequest;
import landfall.task.SpecLibrary;
import landfall.task.TableService;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

/// Every spelling of a table's name denotes one table, with one history, one spec and one lock.
public interface TableNameContract extends DatabaseFixture {
    private String getSchema() {
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            return db.getDialect().schema();
        }
    }

    private ImportRequest.Builder createRequestInto(String tableName, String... lines) {
        return createRequest(lines).baseTable(null).existingTable(tableName).keyColumns(List.of("ID"));
    }

    private void createTargetTable(String tableName) {
        executeSql("CREATE TABLE {" + tableName + "} (ID INT NOT NULL, Status VARCHAR(20))");
    }

    @Test
    default void sharesHistoryAndSpecBetweenSpellings() {
        createTargetTable("Claims");
        String qualifiedName = getSchema() + ".Claims";
        runImport(createRequestInto(qualifiedName, "ID,Status", "1,first"));
        runImport(createRequestInto("Claims", "ID,Status", "1,second"));
        runImport(createRequestInto("[" + getSchema() + "].\"claims\"", "ID,Status", "1,third"));

        History history = new History(getDatabase());
        assertThat(history.listRuns(qualifiedName)).hasSize(3).isEqualTo(history.listRuns("Claims"));
        assertThat(History.findUndoableRunIds(history.listRuns(""))).hasSize(1);
        assertThat(new SpecLibrary(getDatabase()).listEntries()).hasSize(1);

        history.undoLatestMerge(qualifiedName, "", ProgressListener.NONE, new CancelSignal());
        assertThat(TestWorkspace.readRows(getDatabase(), "Claims", false)).containsExactly("1|second");
    }

    @Test
    default void waitsForLockHeldUnderAnotherSpelling() {
        createTargetTable("Claims");
        ImportRequest request =
                createRequestInto(getSchema() + ".Claims", "ID,Status", "1,new").build();
        CancelSignal cancel = new CancelSignal();
        ProgressListener cancelWhenWaiting = progress -> {
            if (progress.stage() == Progress.Stage.WAITING) {
                cancel.cancel();
            }
        };

        try (Database lockHolder = getDatabase().open(ProgressMonitor.createSilent())) {
            lockHolder.acquireLock(TableName.of("Claims"));
            assertThatThrownBy(() -> createTask().run(request, cancelWhenWaiting, cancel))
                    .hasMessageStartingWith("Cancelled");
        }
    }

    @Test
    default void resolvesQualifiedNamesInStoredHistoryAndMetadata() {
        createTargetTable("Claims");
        runImport(createRequestInto("Claims", "ID,Status", "1,first"));
        SpecLibrary library = new SpecLibrary(getDatabase());
        library.setApprovedOnly("Claims", true);
        // Format version 1 stores the name as it was typed.
        String typedName = getSchema() + ".Claims";
        String typedKey = typedName.toLowerCase(Locale.ROOT);
        executeSql("UPDATE {LandfallRuns} SET BaseId = 'other', BaseTable = 'other', TableId = '" + typedKey
                + "', TableName = '" + typedName + "'");
        executeSql("UPDATE {LandfallTables} SET TableId = '" + typedKey + "' WHERE Mark = 'APPROVED_SPECS_ONLY'");

        assertThat(new History(getDatabase()).listRuns("Claims"))
                .extracting(Run::table)
                .containsExactly("Claims");
        assertRefused(createRequestInto("Claims", "ID,Status", "1,second"), "approved specs only");
        library.setApprovedOnly("Claims", false);
        assertThat(runImport(createRequestInto("Claims", "ID,Status", "1,second"))
                        .counts()
                        .updated())
                .isEqualTo(1);
    }

    @Test
    default void treatsOnlyLandfallsOwnTablesAsInternal() {
        createTargetTable("LandfallNewsletter");
        runImport(createRequestInto("LandfallNewsletter", "ID,Status", "1,sent"));
        assertRefused(
                createRequest("ID,Status", "1,first").baseTable("sletter"), "LandfallNewsletter", "another base name");
        importLines("ID,Status", "1,first");
        executeSql("CREATE TABLE {LandfallNewT} (ID INT)");

        assertThat(new TableService(getDatabase()).listTableNames())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .containsExactlyInAnyOrder("landfallnewsletter", "sourcet");
        for (String internalName : List.of("LandfallRuns", getSchema() + ".LandfallSpecs", getSchema() + ".ImportT")) {
            assertThatThrownBy(() -> runImport(createRequestInto(internalName, "ID", "1")))
                    .hasMessageContaining("one of Landfall's work tables");
        }
    }
}
