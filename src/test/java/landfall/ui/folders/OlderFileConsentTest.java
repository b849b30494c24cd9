package landfall.ui.folders;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OlderFileConsentTest extends AbstractWindowTest {
    @BeforeEach
    void importNewerFile() {
        workspace
                .runCli("import", workspace.writeFile("T_20240103.csv", "ID,State", "1,Paid", "2,Paid"), "--table", "T")
                .assertSuccess();
    }

    @Test
    void importsOnlySelectedFileAfterConfirmation() {
        Path oldestFile = workspace.writeFile("in/T_20240101.csv", "ID,State", "1,Open");
        workspace.writeFile("in/T_20240102.csv", "ID,State", "2,Open");
        workspace.writeFile("in/T_20240104.csv", "ID,State", "3,Paid");
        workspace
                .runCli("folder", "save", "Acme", oldestFile.getParent(), "--table", "T", "--wait-seconds", 0)
                .assertSuccess();

        clickNode("#nav-folders");
        clickNode("#collect");
        waitForText("Imported 1 file. 2 files need your consent.");
        clickNode("#allow-file");
        waitForText("Imported 1 file. 1 file needs your consent.");

        assertThat(workspace.readRows("SourceT")).containsExactly("1|Paid", "2|Open", "3|Paid");
    }

    @Test
    void requiresConsentInReview() {
        openFile(workspace.writeFile("T_20240101.csv", "ID,State", "1,Open", "2,Paid"));
        advanceToStep("Review");
        waitForText("is older than T_20240103.csv");
        assertThat(isDisabled("#next")).isTrue();

        clickNode("#consent");
        advanceToStep("Done");

        waitForNode("#merged");
        assertThat(workspace.readRows("SourceT")).containsExactly("1|Open", "2|Paid");
    }
}
