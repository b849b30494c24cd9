package landfall.db.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import landfall.base.ProgressMonitor;
import landfall.catalog.ConnectionStore;
import landfall.db.Database;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.LocalPostgres;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class ConnectionPoolTest extends AbstractWorkspaceTest {
    private Database openWithPassword(String password) {
        String url = "jdbc:postgresql://" + LocalPostgres.getHostAndPort() + "/postgres?user=pool_user&password=";
        return new ConnectionStore(workspace.dataDirectory)
                .resolve(url + password)
                .open(ProgressMonitor.createSilent());
    }

    @Test
    void retainsNoPoolForRejectedPassword() {
        LocalPostgres.executeSql("CREATE ROLE pool_user LOGIN PASSWORD 'first'");
        int initialPoolCount = ConnectionPool.getPoolCount();

        for (String password : List.of("wrong1", "wrong2")) {
            assertThatThrownBy(() -> openWithPassword(password)).hasMessageContaining("did not accept the sign-in");
        }
        assertThat(ConnectionPool.getPoolCount()).isEqualTo(initialPoolCount);

        try (Database db = openWithPassword("first")) {
            LocalPostgres.executeSql("ALTER ROLE pool_user PASSWORD 'second'");
            assertThatThrownBy(() -> openWithPassword("first")).hasMessageContaining("did not accept the sign-in");
            assertThat(db.getSqlExecutor().queryLong("SELECT 7"))
                    .as("a session that was already open")
                    .isEqualTo(7);
        }
    }
}
