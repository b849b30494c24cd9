package landfall.ui.specs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import landfall.catalog.Catalog;
import landfall.catalog.ConnectionStore;
import landfall.catalog.SavedSpec;
import landfall.spec.ColumnSpec;
import landfall.spec.LoadSettings;
import landfall.task.SpecLibrary;
import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SpecsScreenTest extends AbstractWindowTest {
    /// Returns the `--db` value that the window and the second client use; empty for the embedded database.
    String getDatabaseOption() {
        return "";
    }

    @BeforeEach
    void selectDatabase() {
        robot.interact(() -> context.getDatabaseSelection().select(getDatabaseOption()));
    }

    private SpecLibrary createSecondClient() {
        return new SpecLibrary(new ConnectionStore(workspace.dataDirectory).resolve(getDatabaseOption()));
    }

    private void scanFileAndSaveSpec() {
        openFile(workspace.writeFile("claims.csv", "ID,Charge,Note", "1,5,first"));
        advanceToStep("Columns");
        clickNode("#save-spec");
        waitForNode("#spec-saved");
        clickNode("#back");
        clickNode("#nav-specs");
        clickNode("#open-spec");
        waitForText("Version 1 · Draft");
    }

    @Test
    void approvesEditedSpecAndRejectsSchemaDrift() {
        scanFileAndSaveSpec();
        clickNode("#type-1");
        clickNode("Money");
        enterText("#width-2", "20");
        robot.type(KeyCode.ENTER);
        enterText("#detail-description", "Free text");
        robot.type(KeyCode.ENTER);
        assertThat(isDisabled("#approve")).isTrue();
        dialogs.formFiller = form -> ((TextField) form.lookup("#comment")).setText("Cents are coming");
        clickNode("#save-version");
        waitForText("Saved as version 2");
        clickNode("Compare");
        waitForText("Narrower: values may not fit");
        waitForText("1 risky");
        clickNode("#approve");
        waitForText("Version 2 · Approved");
        assertThat(createSecondClient().getActiveVersion("Claims"))
                .extracting(SavedSpec::comment, SavedSpec::approvedBy)
                .containsExactly("Cents are coming", Catalog.getUserName());

        Path driftedFile = workspace.writeFile("claims_2.csv", "ID,Charge,Note,Payer", "2,7.25,second,Acme");
        clickNode("Check a file");
        enterText("#check-path", driftedFile.toString());
        robot.type(KeyCode.ENTER);
        waitForText("1 difference from the spec");
        clickNode("#nav-import");
        openFile(driftedFile);
        waitForText("version 2, approved");

        advanceToStep("Review");
        waitForText("differs from the approved version 2");
        waitForText("draft version 3");

        assertThat(isDisabled("#next")).isTrue();
        assertThat(createSecondClient().listEntries())
                .extracting(SpecLibrary.Entry::formatStatus)
                .containsExactly("Approved, draft waiting");
    }

    @Test
    void rebasesEditOntoConcurrentSave() {
        scanFileAndSaveSpec();
        clickNode("#type-1");
        clickNode("Money");
        createSecondClient()
                .saveSpec(
                        createSecondClient()
                                .getActiveVersion("Claims")
                                .spec()
                                .withEachColumn(column -> column.name().equals("Note")
                                        ? column.with(draft -> draft.width = 300)
                                        : column),
                        1,
                        "");

        clickNode("#save-version");

        waitForText("their changes are in it too");
        assertThat(createSecondClient().getActiveVersion("Claims").spec().columns())
                .extracting(ColumnSpec::typeAndSize)
                .containsExactly("Integer", "Money(18,2)", "String(300)");
    }

    @Test
    void opensRestoresAndExportsSpecVersionOfRun() {
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "ID,V", "1,a"),
                        "--table",
                        "T",
                        "--db",
                        getDatabaseOption())
                .assertSuccess();
        createSecondClient()
                .saveSpec(
                        createSecondClient()
                                .getActiveVersion("T")
                                .spec()
                                .withSettings(LoadSettings.DEFAULT.withBatchSize(9)),
                        1,
                        "");
        clickNode("#nav-history");
        clickNode("#run-spec");
        waitForText("Imports use version 2");

        clickNode("#restore");
        waitForText("restored as version 3");
        dialogs.chooserResults.add(workspace.root.resolve("t.json"));
        clickNode("#export-spec");
        clickNode("Spec as JSON");

        waitForText("Exported version 3");
        assertThat(SpecLibrary.readSpecFile(workspace.root.resolve("t.json")))
                .isEqualTo(createSecondClient().getVersion("T", 1).spec());
        clickNode("#nav-history");
        clickNode("#undo");
        waitForText("1 new row removed");
    }
}
