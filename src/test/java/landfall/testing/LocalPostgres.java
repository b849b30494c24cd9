package landfall.testing;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/// A real PostgreSQL server on loopback, shared by all tests. It stops when the JVM exits.
public final class LocalPostgres {
    private static final EmbeddedPostgres SERVER = startServer();

    private LocalPostgres() {}

    private static EmbeddedPostgres startServer() {
        try {
            Path hbaFile = Files.createTempFile("pg_hba", ".conf");
            hbaFile.toFile().deleteOnExit();
            // The postgres role uses trust authentication; all others need a password. The file is world-readable
            // because the server may run as another OS user.
            Files.writeString(hbaFile, "host all postgres samehost trust\nhost all all samehost scram-sha-256\n")
                    .toFile()
                    .setReadable(true, false);
            return EmbeddedPostgres.builder()
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .setServerConfig("hba_file", hbaFile.toString())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String getHostAndPort() {
        return "127.0.0.1:" + SERVER.getPort();
    }

    public static String getUrl() {
        return "jdbc:postgresql://" + getHostAndPort() + "/postgres?user=postgres&signIn=none";
    }

    /// Executes `statements` as the `postgres` superuser.
    public static void executeSql(String statements) {
        try (Connection connection = SERVER.getPostgresDatabase().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(statements);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
