package landfall.ui.connections;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.scene.control.TextField;
import landfall.catalog.ConnectionStore;
import landfall.testing.LocalPostgres;
import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.Test;

class ConnectionsScreenTest extends AbstractWindowTest {
    @Test
    void testsSavesUsesAndRemovesConnection() throws IOException {
        LocalPostgres.executeSql(
                "CREATE USER wizard PASSWORD 'open-sesame'; CREATE SCHEMA wizard AUTHORIZATION wizard");
        clickNode("#nav-connections");
        clickNode("#save");
        waitForText("Give the server's name.");

        dialogs.formFiller = form -> ((TextField) form.lookup("#address"))
                .setText(
                        "Host=" + LocalPostgres.getHostAndPort() + ";Database=postgres;Username=wizard;Password=wrong");
        clickNode("#paste");
        enterText("#connection-name", "Test server");
        clickNode("#test");
        waitForText("did not accept the sign-in of wizard");
        enterText("#secret", "open-sesame");
        clickNode("#test");
        waitForText("as wizard, in the schema wizard.");

        // Clear the secret, so that saving does not modify the system keychain.
        enterText("#secret", "");
        clickNode("#save");
        AtomicInteger promptCount = new AtomicInteger();
        dialogs.formFiller = form -> {
            promptCount.incrementAndGet();
            ((TextField) form.lookup("#asked-secret")).setText("open-sesame");
        };
        clickNode("#use-connection");
        openFile(workspace.writeFile("pets.csv", "ID,Name", "1,Rex"));
        advanceToStep("Done");
        waitForText("Merged pets.csv into SourcePets.");
        assertThat(promptCount).hasValue(1);
        assertThat(workspace
                        .runCli("export", "wizard.SourcePets", "--db", LocalPostgres.getUrl())
                        .stdout())
                .contains("1,Rex");
        assertThat(Files.readString(workspace.dataDirectory.file("connections.json")))
                .contains("Test server")
                .doesNotContain("open-sesame");

        clickNode("#nav-connections");
        clickNode("#remove");
        waitForText("Removed Test server.");
        assertThat(new ConnectionStore(workspace.dataDirectory).listNames()).isEmpty();
        assertThat(callOnFxThread(() -> context.getDatabaseSelection().getLabel()))
                .isEqualTo("Embedded database");
    }
}
