package landfall.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.task.ImportRequest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Runs the contract tests through the real Snowflake driver against [FakeSnowflakeServer].
class FakeSnowflakeServerTest extends ServerContract {
    private static Path stageDirectory;
    private static FakeSnowflakeServer server;

    @BeforeAll
    static void startServer(@TempDir Path tempDirectory) throws Exception {
        stageDirectory = tempDirectory;
        server = new FakeSnowflakeServer(tempDirectory);
    }

    @AfterAll
    static void stopServer() throws SQLException {
        server.close();
    }

    @Override
    String getUrl() {
        return server.getUrl() + "&password=secret";
    }

    @Override
    public int getSequenceCount() {
        return 1;
    }

    @AfterEach
    void assertStagesDropped() {
        assertThat(stageDirectory).isEmptyDirectory();
    }

    @Test
    void failsWhenCopySkipsRows() {
        importLines("ID,V", "1,a");
        server.engine.skipNextFile = true;
        assertThatThrownBy(() -> importLines("ID,V", "2,b"))
                .hasMessageContaining("Snowflake loaded 0 rows of the 1 that were staged");
        assertThat(readRows()).containsExactly("1|a");
    }

    @Test
    void detectsDuplicatesInUnenforcedPrimaryKey() {
        importLines("ID,V", "1,a");
        executeSql("INSERT INTO {SourceT} (ID, V) VALUES (1, 'again')");
        assertRefused(createRequest("ID,V", "1,b"), "duplicate");
    }

    @Test
    void rollsBackFailedMergeDespiteImplicitDdlCommit() {
        executeSql("CREATE TABLE {Ledger} (Ref INTEGER NOT NULL PRIMARY KEY, Fee INTEGER CHECK (Fee < 100))");
        executeSql("INSERT INTO {Ledger} VALUES (1, 1)");
        assertThatThrownBy(
                        () -> runImport(createRequest("Ref,Fee", "1,2", "2,100").existingTable("Ledger")))
                .hasMessageContaining("CHECK");
        assertThat(TestWorkspace.readRows(getDatabase(), "Ledger", false)).containsExactly("1|1");
    }

    @Test
    void acquiresExpiredLockOfKilledRun() {
        importLines("ID,V", "1,a");
        executeSql("INSERT INTO {LandfallLocks} VALUES ('landfall " + schema.toLowerCase(Locale.ROOT)
                + ".importt', 'gone', 'somebody', 1)");
        assertThat(importLines("ID,V", "2,b").counts().inserted()).isOne();
    }

    @Test
    void preservesCommentsOnRebuildAndRejectsLossyRebuild() {
        importLines("ID,Units,Town", "1,5,Ely");
        executeSql("COMMENT ON TABLE {SourceT} IS 'Ann''s'");
        executeSql("COMMENT ON COLUMN {SourceT}.UNITS IS 'Boxes'");
        FakeSnowflakeEngine engine = server.engine;
        String originalDdl = engine.tableDdl;
        ImportRequest.Builder retypeRequest =
                createRequest("ID,Units,Town", "2,2.5,Ely").answers(Answers.NONE.withType("Units", ColumnType.MEASURE));
        try {
            for (String ddlClause : List.of(
                    "WITH ROW ACCESS POLICY #UNKNOWN_POLICY ON (ID)",
                    "WITH TAG (PII='yes')",
                    "cluster by (ID)",
                    "unique (TOWN)")) {
                engine.tableDdl = originalDdl.replace(";", " " + ddlClause + ";");
                assertRefused(retypeRequest, "would have to be rebuilt", "Change UNITS from NUMBER(19,0)");
            }
            engine.tableDdl = originalDdl.replace(";", " COMMENT='not unique (yet)';");
            engine.collation = "en-ci";
            assertRefused(retypeRequest, "collations");
            engine.collation = "";
            runImport(retypeRequest);
        } finally {
            engine.tableDdl = originalDdl;
            engine.collation = "";
        }
        assertThat(readRows()).containsExactly("1|5.0|Ely", "2|2.5|Ely");
        assertThat(queryStrings("SELECT COMMENT FROM INFORMATION_SCHEMA.TABLES WHERE COMMENT IS NOT NULL", "COMMENT"))
                .containsExactly("Ann's");
        assertThat(queryStrings("DESCRIBE TABLE {SourceT}", "comment"))
                .containsExactly(null, "Boxes", null, null, null);
    }

    @Test
    void reportsAuthenticationFailureReason() {
        workspace
                .runCli("connection", "test", server.getUrl() + "&password=" + FakeSnowflakeServer.BLOCKED_PASSWORD)
                .assertExitCode(3, "not allowed to access Snowflake");
    }

    @Test
    void passesEachAuthenticationMethodToDriver() throws Exception {
        Path privateKeyFile = workspace.writeFile(
                "key.p8",
                "-----BEGIN PRIVATE KEY-----",
                Base64.getMimeEncoder()
                        .encodeToString(KeyPairGenerator.getInstance("RSA")
                                .generateKeyPair()
                                .getPrivate()
                                .getEncoded()),
                "-----END PRIVATE KEY-----");
        assertThat(captureLoginRequest("private_key_file=" + URLEncoder.encode(privateKeyFile.toString(), UTF_8)))
                .containsEntry("AUTHENTICATOR", "SNOWFLAKE_JWT")
                .containsKey("TOKEN");
        assertThat(captureLoginRequest("signIn=token&token=t0ken"))
                .containsEntry("AUTHENTICATOR", "PROGRAMMATIC_ACCESS_TOKEN")
                .containsEntry("TOKEN", "t0ken");
        assertThat(captureLoginRequest("authenticator=oauth&token=0auth"))
                .containsEntry("AUTHENTICATOR", "OAUTH")
                .containsEntry("TOKEN", "0auth");
        assertThat(workspace
                        .runCli(
                                "connection",
                                "test",
                                server.getUrl() + "&password=" + FakeSnowflakeServer.WRONG_PASSWORD)
                        .assertExitCode(3, "did not accept the sign-in of ann")
                        .stderr())
                .doesNotContain(FakeSnowflakeServer.WRONG_PASSWORD);
    }

    private Map<Object, Object> captureLoginRequest(String urlParameters) {
        workspace
                .runCli("connection", "test", server.getUrl() + "&" + urlParameters)
                .assertSuccess();
        return new HashMap<>(server.loginRequests.getLast());
    }
}
