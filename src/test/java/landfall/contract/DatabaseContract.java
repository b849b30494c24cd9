package landfall.contract;

import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;

/// The contract tests that every supported database must pass.
public abstract class DatabaseContract extends AbstractWorkspaceTest
        implements MergeContract,
                FailureContract,
                TableNameContract,
                ValueContract,
                DriftContract,
                UndoContract,
                SpecContract,
                QueryContract {
    @Override
    public TestWorkspace getWorkspace() {
        return workspace;
    }
}
