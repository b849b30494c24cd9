package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import landfall.base.ProgressMonitor;
import landfall.catalog.ConnectionStore;
import landfall.catalog.Run;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.LockRetryPolicy;
import landfall.db.TableName;
import landfall.db.registry.ConnectionStringParser;
import landfall.db.server.ServerAddress;
import landfall.task.History;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Runs the contract tests on a database server, in a new schema for each test.
@Tag("integration")
abstract class ServerContract extends DatabaseContract {
    final String schema = "LF_" + Run.newId().toUpperCase(Locale.ROOT);
    private DatabaseAddress database;

    /// Returns a JDBC URL or connection string for a user with permission to create schemas.
    abstract String getUrl();

    @BeforeEach
    void createSchema() {
        runAsOwner(db -> db.getSqlExecutor().execute("CREATE SCHEMA " + schema));
        ConnectionStringParser parser = new ConnectionStringParser(getUrl(), Map.of());
        database = new ServerAddress("", parser.getSettings().withSchema(schema), parser::getSecret);
    }

    @AfterEach
    void dropSchema() {
        try (Database db = database.open(ProgressMonitor.createSilent())) {
            db.listTableNames()
                    .forEach(name -> db.getSqlExecutor()
                            .execute("DROP TABLE "
                                    + db.getDialect()
                                            .quoteIdentifier(db.getDialect().schema()) + "."
                                    + db.getDialect().quoteIdentifier(name)));
        }
        runAsOwner(db -> db.getSqlExecutor().execute("DROP SCHEMA " + schema));
    }

    void runAsOwner(Consumer<Database> action) {
        try (Database db =
                new ConnectionStore(workspace.dataDirectory).resolve(getUrl()).open(ProgressMonitor.createSilent())) {
            action.accept(db);
        }
    }

    @Override
    public DatabaseAddress getDatabase() {
        return database;
    }

    @Override
    public int getSequenceCount() {
        return 1;
    }

    @Test
    void reportsSchemaInConnectionTest() {
        ServerAddress.ServerInfo serverInfo = ((ServerAddress) database).testConnection(ProgressMonitor.createSilent());
        assertThat(serverInfo.schema()).isEqualToIgnoringCase(schema);
        assertThat(serverInfo.schemas()).contains(serverInfo.schema());
    }

    @Test
    void releasesLockOnSessionCloseDespiteConnectionReuse() {
        System.setProperty(LockRetryPolicy.TIMEOUT_PROPERTY, "0");
        try (Database secondSession = database.open(ProgressMonitor.createSilent())) {
            try (Database firstSession = database.open(ProgressMonitor.createSilent())) {
                firstSession.acquireLock(TableName.of("SourceT"));
                assertThatThrownBy(() -> secondSession.acquireLock(TableName.of("sourcet")))
                        .hasMessageContaining("waiting for the lock on");
            }
            secondSession.acquireLock(TableName.of("SourceT"));
        } finally {
            System.clearProperty(LockRetryPolicy.TIMEOUT_PROPERTY);
        }
    }

    @Test
    void acceptsSchemaQualifiedTableName() {
        executeSql("CREATE TABLE {Ledger} (Ref INTEGER NOT NULL PRIMARY KEY, Fee DECIMAL(5,2))");
        runQueryMerge(createQueryRequest("SELECT 1 AS Ref, 2.5 AS Fee", schema + ".ledger"));
        assertThat(TestWorkspace.readRows(database, "Ledger", false)).containsExactly("1|2.50");
        assertThat(new History(database).listRuns("Ledger")).hasSize(1);
    }
}
