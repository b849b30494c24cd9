package landfall.ui.folders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import landfall.task.landing.LandingDirectory;
import landfall.task.landing.LandingDirectoryStore;
import landfall.testing.S3Server;
import landfall.ui.AbstractWindowTest;
import landfall.ui.common.ControlFactory;
import org.junit.jupiter.api.Test;
import org.testfx.robot.Motion;

class LandingDirectoriesScreenTest extends AbstractWindowTest {
    private void saveLandingDirectory(Object... options) {
        workspace
                .runCli("folder", "save", "Acme", workspace.root.resolve("in"), "--table", "T", "--wait-seconds", 0)
                .assertSuccess();
        workspace
                .runCli(Stream.concat(Stream.of("folder", "save", "Acme"), Stream.of(options))
                        .toArray())
                .assertSuccess();
    }

    /// Makes the stub dialogs show their content, with an OK button, in a real window that the robot can operate.
    private void enableInteractiveDialogs() {
        dialogs.formFiller = content -> {
            Stage window = new Stage();
            Button okButton = ControlFactory.assignId(ControlFactory.createButton("OK", window::close), "ok");
            okButton.setDefaultButton(true);
            window.initOwner(stage);
            window.setScene(new Scene(new VBox(content, okButton)));
            window.showAndWait();
        };
    }

    private void doubleClickText(String text) {
        robot.doubleClickOn(waitForNode(text), Motion.DIRECT);
    }

    @Test
    void configuresDryRunsAndCollectsDirectory() {
        Path firstFile = workspace.writeFile("in/claims_20240101.csv", "ID,State", "1,a");
        workspace.writeFile("in/claims_20240102.csv", "ID,State", "1,b", "2,b");
        workspace.writeFile("in/members.csv", "ID,Name", "9,Ann");
        clickNode("#nav-folders");
        clickNode("#folder-add");
        enterText("#folder-name", "Acme");
        dialogs.chooserResults.add(firstFile.getParent());
        clickNode("Browse…");
        enterText("#patterns", "claims_*.csv");
        enterText("#waitSeconds", "soon");
        clickNode("#folder-save");
        waitForText("The wait must be a whole number");
        enterText("#waitSeconds", "0");
        enterText("#table", "Claims");
        clickNode("#folder-save");

        waitForText("2 files are waiting");
        waitForText("landfall collect Acme");
        clickNode("#dry-run");
        waitForText("2 files would be imported");
        assertThat(firstFile).exists();
        clickNode("#collect");
        waitForText("Imported 2 files");

        assertThat(readRowCounts()).containsExactly("1", "1", "0", "0", "0");
        assertThat(workspace.readRows("SourceClaims")).containsExactly("1|b", "2|b");
        assertThat(firstFile).doesNotExist();
        clickNode("#folder-refresh");
        waitForText("No files are ready");
    }

    @Test
    void stopsOnControlTotalMismatchAndOpensFileInWizard() {
        workspace.writeFile("in/d_20240101.csv", "ID,State", "1,a");
        workspace.writeFile("in/d_20240101.ctl", "2");
        workspace.writeFile("in/d_20240102.csv", "ID,State", "1,b");
        saveLandingDirectory();

        clickNode("#nav-folders");
        clickNode("#collect");

        waitForText("Stopped at d_20240101.csv");
        waitForText("states 2 records, and d_20240101.csv has 1");
        waitForText("Held back");
        robot.interact(() -> context.getDatabaseSelection()
                .select(workspace.root.resolve("other.duckdb").toString()));
        clickNode("#open-in-wizard");
        waitForText("d_20240101.csv · ");
        assertThat(callOnFxThread(context.getDatabaseSelection()::getLabel)).isEqualTo("Embedded database");
        advanceToStep("Destination");
        waitForText("merged into SourceT,");
    }

    @Test
    void confirmsMassDeleteAndPreservesSettingsOnRename() {
        workspace
                .runCli("import", workspace.writeFile("old.csv", "ID,State", "1,a", "2,a", "3,a"), "--table", "T")
                .assertSuccess();
        workspace.writeFile("in/dump.csv", "ID,State", "1,a");
        saveLandingDirectory(
                "--mode", "hard-delete", "--day-offset", -1, "--after", "keep", "--key", "ID", "--suffix", ".csv,.txt");
        LandingDirectoryStore store = new LandingDirectoryStore(workspace.dataDirectory);
        LandingDirectory originalDirectory = store.requireByName("Acme");

        clickNode("#nav-folders");
        clickNode("#collect");
        clickNode("#allow-mass-delete");
        waitForText("Imported 1 file");
        assertThat(workspace.readRows("SourceT")).containsExactly("1|a");

        clickNode("#folder-edit");
        enterText("#folder-name", "Acme dumps");
        clickNode("#folder-save");
        waitForText("Imported before");
        assertThat(store.loadAll()).containsOnlyKeys("Acme dumps").containsValue(originalDirectory);
        clickNode("#folder-remove");
        waitForText("No landing folders yet");
    }

    @Test
    void browsesTestsAndCollectsS3Prefix() {
        S3Server server = S3Server.getInstance();
        String bucket = server.createBucket();
        server.putObject(bucket, "acme/a.csv", "ID,State\n1,a\n".getBytes(UTF_8));
        enableInteractiveDialogs();
        clickNode("#nav-folders");
        clickNode("#folder-add");
        clickNode("#folder-s3");
        waitForNode("bucket-1");
        enterText("#s3-address", "s3://" + bucket);
        clickNode("#s3-list");
        doubleClickText("acme/");
        waitForNode("a.csv");
        clickNode("#ok");

        waitUntil(
                "the S3 prefix in #location",
                () -> ((TextField) robot.lookup("#location").query()).getText().equals("s3://" + bucket + "/acme/"));
        ComboBox<?> profileComboBox = (ComboBox<?>) waitForNode("#s3-profile");
        robot.interact(() -> profileComboBox.getEditor().setText("wrong-secret"));
        clickNode("#s3-test");
        waitForText("the secret key is wrong");
        robot.interact(() -> profileComboBox.getEditor().setText("right"));
        clickNode("#s3-test");
        waitForText("Connected. Found 1 item");
        enterText("#folder-name", "Acme");
        enterText("#table", "T");
        enterText("#waitSeconds", "0");
        clickNode("#folder-save");
        clickNode("#collect");

        waitForText("Imported 1 file");
        assertThat(server.listKeys(bucket)).singleElement().asString().startsWith("acme/archive/a_");
    }

    @Test
    void opensFileFromS3BrowserInWizard() {
        S3Server server = S3Server.getInstance();
        String address = server.putObject(server.createBucket(), "in/people.csv", "ID,Name\n1,Ann\n".getBytes(UTF_8));
        enableInteractiveDialogs();
        enterText("#path", address);
        clickNode("#browse-s3");
        waitForNode("people.csv");
        clickNode("#s3-up");
        doubleClickText("in/");
        doubleClickText("people.csv");

        waitForText("people.csv · ");
        advanceToStep("Done");
        waitForNode("#merged");
        assertThat(workspace.readRows("SourcePeople")).containsExactly("1|Ann");
    }
}
