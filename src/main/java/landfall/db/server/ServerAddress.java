package landfall.db.server;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import org.jspecify.annotations.Nullable;

/// The address of a database on a server. The secret is fetched on the first `open`, and again after a failed
/// connection attempt.
public final class ServerAddress implements DatabaseAddress {
    /// The environment variable that supplies the secret of a connection with no other source for it.
    public static final String SECRET_VARIABLE = "LANDFALL_PASSWORD";

    /// The result of `testConnection`.
    ///
    /// @param schemas the schemas that the user can select
    public record ServerInfo(String version, String user, String schema, List<String> schemas) {
        public String formatSummary() {
            return "Connected to " + version + " as " + user + ", in the schema " + schema + ".";
        }
    }

    private final String name;
    private final ServerSettings settings;
    private final Supplier<Optional<String>> secretSupplier;
    private @Nullable String cachedSecret;

    /// Creates an address without connecting.
    ///
    /// @param name the name of the saved connection; empty if it is not saved
    public ServerAddress(String name, ServerSettings settings, Supplier<Optional<String>> secretSupplier) {
        this.name = name;
        this.settings = settings;
        this.secretSupplier = secretSupplier;
    }

    public ServerSettings getSettings() {
        return settings;
    }

    @Override
    public String getLabel() {
        return name.isEmpty() ? settings.formatLocation() : name;
    }

    @Override
    public String toOptionValue() {
        return name.isEmpty() ? settings.toString() : name;
    }

    @Override
    public Database open(ProgressMonitor monitor) {
        ServerSession session = openSession(monitor);
        try {
            return settings.kind().createDriver().openDatabase(session);
        } catch (RuntimeException e) {
            session.close(() -> {});
            throw e;
        }
    }

    private synchronized ServerSession openSession(ProgressMonitor monitor) {
        String secret = cachedSecret != null
                ? cachedSecret
                : settings.needsSecret() ? secretSupplier.get().orElse("") : "";
        cachedSecret = null;
        ServerSession session = new ServerSession(settings, secret, monitor);
        cachedSecret = secret;
        return session;
    }

    /// Authenticates and queries the server for its version, the user and the schemas.
    public ServerInfo testConnection(ProgressMonitor monitor) {
        try (ServerDatabase db = (ServerDatabase) open(monitor)) {
            return db
                    .getSqlExecutor()
                    .queryList(
                            settings.kind().createDriver().getSessionInfoQuery(),
                            row -> List.of(row.getString(1), row.getString(2)))
                    .stream()
                    .map(versionAndUser -> new ServerInfo(
                            settings.kind() + " " + versionAndUser.getFirst(),
                            versionAndUser.get(1),
                            db.getDialect().schema(),
                            db.listSchemas()))
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ServerAddress address && settings.equals(address.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return getLabel();
    }
}
