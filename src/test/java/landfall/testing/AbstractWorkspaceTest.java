package landfall.testing;

import java.nio.file.Path;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// Creates an empty [TestWorkspace] in a temporary directory before each test.
public abstract class AbstractWorkspaceTest {
    protected TestWorkspace workspace;

    private Database idleSession;

    @BeforeEach
    void createWorkspace(@TempDir Path root) {
        workspace = new TestWorkspace(root);
    }

    /// Keeps the embedded database open until the test ends, because opening and checkpointing its file take half
    /// of a small run's time. No other process can open it meanwhile.
    protected void keepEmbeddedDatabaseOpen() {
        idleSession = workspace.getEmbeddedDatabase().open(ProgressMonitor.createSilent());
    }

    @AfterEach
    void closeIdleSession() {
        if (idleSession != null) {
            idleSession.close();
        }
    }
}
