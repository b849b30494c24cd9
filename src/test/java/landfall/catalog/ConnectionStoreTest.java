package landfall.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import landfall.base.LandfallException;
import landfall.base.ProgressMonitor;
import landfall.db.registry.ConnectionStringParser;
import landfall.db.server.AuthenticationMethod;
import landfall.db.server.ServerSettings;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.LocalPostgres;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ConnectionStoreTest extends AbstractWorkspaceTest {
    private final Map<String, String> storedSecrets = new HashMap<>();
    private final List<String> promptTexts = new ArrayList<>();
    private boolean hasKeychain = true;

    private ConnectionStore createStore() {
        Keychain keychain = new Keychain() {
            @Override
            public Optional<String> findSecret(String account) {
                return Optional.ofNullable(storedSecrets.get(account));
            }

            @Override
            public boolean storeSecret(String account, String secret) {
                return hasKeychain && storedSecrets.putIfAbsent(account, secret) == null;
            }

            @Override
            public void deleteSecret(String account) {
                storedSecrets.remove(account);
            }
        };
        return new ConnectionStore(workspace.dataDirectory, keychain, question -> {
            promptTexts.add(question);
            return Optional.of("hush");
        });
    }

    private static ServerSettings parseSettings(String connectionString) {
        return new ConnectionStringParser(connectionString, Map.of()).getSettings();
    }

    @Test
    @Tag("integration")
    void readsSecretFromKeychainOrPromptsOnEachOpen() {
        LocalPostgres.executeSql("CREATE USER keeper PASSWORD 'hush'");
        SavedConnection saved = new SavedConnection(
                "Main",
                parseSettings("jdbc:postgresql://" + LocalPostgres.getHostAndPort() + "/postgres?user=keeper"),
                "");
        Runnable openAndClose = () -> createStore()
                .resolve("main")
                .open(ProgressMonitor.createSilent())
                .close();

        assertThat(createStore().save(saved, "hush")).isTrue();
        openAndClose.run();
        assertThat(promptTexts).isEmpty();
        createStore().remove("Main");
        assertThat(storedSecrets).isEmpty();

        hasKeychain = false;
        assertThat(createStore().save(saved, "hush")).isFalse();
        openAndClose.run();
        openAndClose.run();
        assertThat(promptTexts).containsExactly("Password for keeper on Main", "Password for keeper on Main");
        assertThat(createStore().listConnections()).containsExactly(saved);
        assertThat(workspace.dataDirectory.file("connections.json")).content().doesNotContain("hush");
    }

    @Test
    void deletesStoredSecretWhenHostChanges() {
        createStore().save(new SavedConnection("Main", parseSettings("Server=one;User Id=ann"), ""), "hush");
        createStore().save(new SavedConnection("Main", parseSettings("Server=two;User Id=ann"), ""), "");
        assertThat(storedSecrets).isEmpty();
    }

    @Test
    void roundTripsConnectionStringsWithoutSecret() {
        Map.of(
                        "Server=tcp:db1,1433;Initial Catalog=Claims;User ID=ann;Password=\"a;\"\"b\";TrustServerCertificate=True",
                        "jdbc:sqlserver://db1:1433;database=Claims;user=ann;trustServerCertificate=True",
                        "jdbc:sqlserver://db1\\two;databaseName={a;b};user=ann;password={a;\"b};trustStorePassword=x",
                        "jdbc:sqlserver://db1\\two;database={a;b};user=ann",
                        "account=org-acct;warehouse=WH;db=D;schema=S;user=ann;authenticator=programmatic_access_token;token='a;\"b'",
                        "jdbc:snowflake://org-acct/?database=D&schema=S&user=ann&signIn=token&warehouse=WH",
                        "jdbc:postgresql://db1:5433/my%20db?user=ann&password=a%3B%22b&currentSchema=s",
                        "jdbc:postgresql://db1:5433/?database=my+db&schema=s&user=ann")
                .forEach((connectionString, expectedUrl) -> {
                    assertThat(new ConnectionStringParser(connectionString, Map.of()).getSecret())
                            .contains("a;\"b");
                    assertThat(createStore().resolve(connectionString).toOptionValue())
                            .isEqualTo(expectedUrl);
                    assertThat(createStore().resolve(expectedUrl).toOptionValue())
                            .isEqualTo(expectedUrl);
                });
        assertThat(parseSettings("Server=.;Integrated Security=SSPI").authenticationMethod())
                .isEqualTo(AuthenticationMethod.WINDOWS);
        assertThat(parseSettings("Server=db1;Authentication=Active Directory Interactive")
                        .authenticationMethod())
                .isEqualTo(AuthenticationMethod.ENTRA);
    }

    @Test
    void substitutesParameterAsSingleValue() {
        ServerSettings settings = new ConnectionStringParser(
                        "Server={Server};Database=Claims_{Year}", Map.of("server", "db1", "Year", "1;encrypt=false"))
                .getSettings();
        assertThat(settings.formatLocation()).isEqualTo("Claims_1;encrypt=false on db1");
        assertThat(settings.options()).isEmpty();
    }

    @Test
    void omitsSecretFromErrorMessages() {
        for (String connectionString : List.of(
                "jdbc:postgresql://ann:hush@db1/x",
                "postgres://ann:hush@db1/x.db",
                "jdbc:mysql://db1?password=hush",
                "Server=db1;Password=x;hush",
                "Server=db1;Password={hush}",
                "Srver=db1;Password=hush")) {
            assertThatThrownBy(() -> createStore().resolve(connectionString))
                    .isInstanceOf(LandfallException.class)
                    .message()
                    .doesNotContain("hush");
        }
        assertThatThrownBy(() -> new SavedConnection("Main", parseSettings("Server=db1;trustStorePassword=hush"), ""))
                .hasMessageContaining("cannot be saved");
    }

    @Test
    void verifiesTlsAndDisablesPlatformDetectionByDefault() {
        BiFunction<String, String, String> driverProperty = (connectionString, name) -> parseSettings(connectionString)
                .kind()
                .createDriver()
                .buildProperties(parseSettings(connectionString), "")
                .get(name);
        assertThat(driverProperty.apply("Host=db1", "sslmode")).isEqualTo("verify-full");
        assertThat(driverProperty.apply("Host=localhost.example", "sslmode")).isEqualTo("verify-full");
        assertThat(driverProperty.apply("account=a", "disablePlatformDetection"))
                .isEqualTo("true");
        assertThat(driverProperty.apply("account=a;authenticator=externalbrowser", "authenticator"))
                .isEqualTo("externalbrowser");
        assertThat(driverProperty.apply("Server=db1;User Id=CORP\\ann;signIn=ntlm", "domain"))
                .isEqualTo("CORP");
    }
}
