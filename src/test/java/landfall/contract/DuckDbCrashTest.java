package landfall.contract;

import landfall.db.DatabaseAddress;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;

class DuckDbCrashTest extends AbstractWorkspaceTest implements CrashContract {
    @Override
    public TestWorkspace getWorkspace() {
        return workspace;
    }

    @Override
    public DatabaseAddress getDatabase() {
        return workspace.getEmbeddedDatabase();
    }
}
