package landfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;

class LostZerosTest extends AbstractWorkspaceTest {
    @Test
    void refusesShortCodesUntilZerosAreRestored() {
        keepEmbeddedDatabaseOpen();
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,ZIP", "1,02134", "2,94110"), "--table", "T")
                .assertSuccess();
        Path damagedFile = workspace.writeFile("b.csv", "ID,ZIP", "1,2134", "3,501");
        workspace.runCli("import", damagedFile, "--table", "T").assertExitCode(1, "--pad-zeros ZIP");
        assertThat(workspace.readRows("SourceT")).containsExactly("1|02134", "2|94110");
        workspace
                .runCli("import", damagedFile, "--table", "T", "--pad-zeros", "ZIP")
                .assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|02134", "2|94110", "3|00501");
    }
}
