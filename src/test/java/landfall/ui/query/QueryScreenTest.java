package landfall.ui.query;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.control.ComboBox;
import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueryScreenTest extends AbstractWindowTest {
    @BeforeEach
    void populateTables() {
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "ID,Name,Fee", "1,Ann,1.50", "2,Bo,2.50"),
                        "--table",
                        "People")
                .assertSuccess();
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("b.csv", "ID,Name,Town", "2,Bob,Ely", "3,Cy,Rye"),
                        "--table",
                        "Feed")
                .assertSuccess();
        clickNode("#nav-query");
    }

    private void previewAndChooseTable(String query) {
        enterText("#sql", query);
        clickNode("#preview");
        clickNode("#next");
        @SuppressWarnings("unchecked")
        ComboBox<String> tableComboBox = (ComboBox<String>) waitForNode("#query-tables");
        waitUntil(
                "SourcePeople in #query-tables", () -> tableComboBox.getItems().contains("SourcePeople"));
        robot.interact(() -> tableComboBox.setValue("SourcePeople"));
    }

    @Test
    void previewsReviewsAndMergesQuery() {
        previewAndChooseTable("SELECT ID, Name, Town, 9.5 AS Fee -- all\nFROM SourceFeed");
        waitForText("3 columns match by name. Not loaded: Town.");
        clickNode("#next");
        assertThat(readRowCounts()).containsExactly("1", "1", "0", "0", "0");
        assertThat(workspace.readRows("SourcePeople")).containsExactly("1|Ann|1.50", "2|Bo|2.50");

        clickNode("#next");
        waitForText(
                "landfall merge --query 'SELECT ID, Name, Town, 9.5 AS Fee FROM SourceFeed' --into SourcePeople --key ID");
        assertThat(workspace.readRows("SourcePeople")).containsExactly("1|Ann|1.50", "2|Bob|9.50", "3|Cy|9.50");
    }

    @Test
    void reportsErrorsAndLinksToQueryStep() {
        enterText("#sql", "SELECT * FROM Nowhere");
        clickNode("#preview");
        waitForText("Nowhere does not exist");
        assertThat(isDisabled("#next")).isTrue();

        previewAndChooseTable("SELECT Name, 'free' AS Fee, ID + 0 AS ID FROM SourceFeed");
        clickNode("#next");
        waitForText("2 rows are invalid");
        waitForText("ID 2: ");
        clickNode("Change the query");
        assertThat(readText("#sql")).contains("'free'");
    }
}
