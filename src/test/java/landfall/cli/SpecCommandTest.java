package landfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import landfall.base.Json;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.export.SpecExport;
import landfall.task.TableService;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SpecCommandTest extends AbstractWorkspaceTest {
    private Path writeEditedSpec(UnaryOperator<String> edit) {
        return workspace.writeFile(
                "spec.json",
                edit.apply(workspace
                        .runCli("spec", "export", "Claims")
                        .assertSuccess()
                        .stdout()));
    }

    @BeforeEach
    void saveSpec() {
        workspace
                .runCli(
                        "scan",
                        workspace.writeFile("a.csv", "ID,Charge,Status,<b>Note</b>", "1,5,SecretPaid,x"),
                        "--save",
                        "Claims")
                .assertSuccess();
    }

    @Test
    void createsNewVersionOnlyWhenImportedSpecDiffers() {
        assertThat(workspace
                        .runCli("spec", "import", writeEditedSpec(json -> json), "--json")
                        .assertSuccess()
                        .parseJson()
                        .getLong("version", 0))
                .isOne();

        workspace
                .runCli(
                        "spec",
                        "import",
                        writeEditedSpec(
                                json -> json.replaceFirst("(?s)(\"Charge\",\\s+\"type\": )\"Integer\"", "$1\"Money\"")
                                        .replaceFirst("(?s)(\"Status\",.*?\"width\": )100", "$110")),
                        "--comment",
                        "cents")
                .assertSuccess();

        assertThat(workspace
                        .runCli("spec", "diff", "Claims", 1, 2)
                        .assertSuccess()
                        .stdout()
                        .lines())
                .containsExactly(
                        "Charge: Integer to Money",
                        "Status: String(100) to String(10)  [Risky. Narrower: values may not fit]");
        assertThat(workspace.runCli("spec", "show", "Claims").assertSuccess().stdout())
                .contains("Money(18,2)", "cents", "The key is ID");
        workspace.runCli("spec", "approve", "Claims", "--spec-version", 1).assertSuccess();
        assertThat(workspace.runCli("spec", "list").assertSuccess().stdout()).contains("Approved, draft waiting");
        assertThat(workspace
                        .runCli("spec", "restore", "Claims", 1, "--json")
                        .assertSuccess()
                        .parseJson()
                        .getLong("version", 0))
                .isEqualTo(3);
        workspace.runCli("spec", "diff", "Claims", 1, 9).assertExitCode(2, "no version 9");
    }

    @Test
    void reportsRuleViolationsAsInvalidRowsInCheckAndImport() {
        workspace
                .runCli(
                        "spec",
                        "import",
                        writeEditedSpec(
                                json -> json.replace(
                                                "\"name\": \"Charge\",",
                                                "\"name\": \"Charge\", \"min\": \"0\", \"max\": \"100\",")
                                        .replace(
                                                "\"name\": \"Status\",",
                                                "\"name\": \"Status\", \"allowed\": [\"Paid\", \"Due\"],")
                                        .replace(
                                                "\"name\": \"<b>Note</b>\",",
                                                "\"name\": \"<b>Note</b>\", \"pattern\": \"[a-z]\", \"pinned\": [\"nullable\"],")))
                .assertSuccess();
        Path file = workspace.writeFile(
                "b.csv",
                "ID,Charge,Status,<b>Note</b>,New",
                "1,5,Paid,x,n",
                "2,-1,Paid,x,n",
                "3,101,Due,x,n",
                "4,5,paid,x,n",
                "5,5,Due,xy,n",
                "6,5,Due,,n");

        String report = workspace
                .runCli("spec", "check", "Claims", file)
                .assertExitCode(1)
                .stdout();

        assertThat(report)
                .contains(
                        "5 invalid rows of 6",
                        "New: added",
                        "Less than 0",
                        "More than 100",
                        "Not an allowed value",
                        "Does not match [a-z]",
                        "A value is required");
        assertThat(new TableService(workspace.getEmbeddedDatabase()).listTableNames())
                .isEmpty();
        workspace.runCli("import", file, "--spec", "Claims").assertExitCode(1, "5 rows are invalid");
        workspace
                .runCli("spec", "import", writeEditedSpec(json -> json.replace("\"min\": \"0\"", "\"min\": \"low\"")))
                .assertExitCode(1, "A rule of Charge", "\"low\"");
    }

    @Test
    void omitsCellValuesAndEscapesHtmlInExports() {
        for (SpecExport exportFormat : SpecExport.listFormats()) {
            assertThat(workspace
                            .runCli("spec", "export", "Claims", "--format", exportFormat.option())
                            .assertSuccess()
                            .stdout())
                    .containsIgnoringCase("Charge")
                    .doesNotContain("SecretPaid");
        }
        assertThat(workspace
                        .runCli("spec", "export", "Claims", "--format", "html")
                        .stdout())
                .contains("&lt;b&gt;Note")
                .doesNotContain("<b>");
        Json schema = Json.parse(workspace
                .runCli("spec", "export", "Claims", "--format", "frictionless")
                .stdout());
        assertThat(schema.getList("primaryKey", String.class)).containsExactly("ID");
        assertThat(schema.getObjectList("fields"))
                .extracting(field -> field.getString("type"))
                .containsExactly("integer", "integer", "string", "string");
    }

    @Test
    void importsIntoTableCreatedFromExportedDdl() {
        try (Database db = workspace.getEmbeddedDatabase().open(ProgressMonitor.createSilent())) {
            db.getSqlExecutor()
                    .execute(workspace
                            .runCli("spec", "export", "Claims", "--format", "duckdb")
                            .stdout());
        }
        workspace
                .runCli("import", workspace.root.resolve("a.csv"), "--spec", "Claims")
                .assertSuccess();
        assertThat(workspace.readRows("SourceClaims")).containsExactly("1|5|SecretPaid|x");
    }
}
