package landfall.db;

import static org.assertj.core.api.Assertions.assertThat;

import landfall.base.ProgressMonitor;
import landfall.contract.DatabaseFixture;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.InterceptingAddress;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

class WorkTablesTest extends AbstractWorkspaceTest implements DatabaseFixture {
    @Override
    public TestWorkspace getWorkspace() {
        return workspace;
    }

    @Override
    public DatabaseAddress getDatabase() {
        return new InterceptingAddress(workspace.getEmbeddedDatabase(), () -> {}, new WorkTables("work"));
    }

    @Test
    void keepsEveryInternalTableInWorkSchema() {
        executeSql("CREATE SCHEMA work");
        importLines("ID,Status", "1,old", "2,old");
        importLines("ID,Status", "1,new", "3,new");

        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            assertThat(db.listTableNames()).containsExactly("SourceT");
            assertThat(db.listTableNames("work"))
                    .contains("ImportT", "LandfallRuns", "LandfallSpecs")
                    .hasSize(8);
        }
        undoLastRun();
        assertThat(readRows()).containsExactly("1|old", "2|old");
        undoLastRun();
        assertThat(readRows()).isEmpty();
    }
}
