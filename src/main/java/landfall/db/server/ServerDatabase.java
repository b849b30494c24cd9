package landfall.db.server;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.LockRetryPolicy;
import landfall.db.SqlExecutor;
import landfall.db.Table;
import landfall.db.TableName;
import landfall.db.TableNameResolver;

/// Base class of sessions with a database server. Resolves table names, and releases locks and scratch objects before
/// the connection returns to its pool.
public abstract class ServerDatabase implements Database {

    protected final ServerSession session;
    protected final SqlExecutor sql;
    protected final Dialect dialect;
    private final Set<String> heldLocks = new HashSet<>();
    private final List<String> cleanupStatements = new ArrayList<>();
    private final String schemasQuery;
    private final TableNameResolver nameResolver;

    /// Resolves the session's schema and creates its dialect. Throws if the schema is not available.
    ///
    /// @param schemasQuery a `SELECT` for the schemas that the user can select
    protected ServerDatabase(ServerSession session, String schemasQuery, Function<String, Dialect> dialectFactory) {
        this.session = session;
        this.schemasQuery = schemasQuery;
        sql = session.getSqlExecutor();
        ServerSettings settings = session.getSettings();
        String requestedSchema = settings.schema().isEmpty()
                ? sql.queryList(
                                settings.kind().createDriver().getSessionInfoQuery(),
                                row -> requireNonNullElse(row.getString(3), ""))
                        .getFirst()
                : settings.schema();
        List<String> schemas = listSchemas();
        dialect = dialectFactory.apply(TableNameResolver.findByName(schemas, Function.identity(), requestedSchema)
                .orElseThrow(() -> LandfallException.failed((requestedSchema.isEmpty()
                                ? "Choose a schema in " + settings.formatLocation()
                                : settings.formatLocation() + " has no schema " + requestedSchema
                                        + " that this user has permission to use")
                        + (schemas.isEmpty()
                                ? "."
                                : ". Available schemas: " + MessageFormatter.formatList(schemas) + "."))));
        nameResolver = new TableNameResolver(dialect, this::findTables);
    }

    /// Returns the tables that match `schema` and `name`, ignoring case.
    protected abstract List<TableName> findTables(String schema, String name);

    protected abstract List<String> queryTableNames(String schema);

    protected abstract Table readTableMetadata(TableName tableName, String tableRef);

    protected abstract boolean tryLock(String key);

    /// Retries the lock `key` after `tryLock` has failed. May block if the server can queue lock requests.
    protected boolean retryLock(String key) {
        return tryLock(key);
    }

    protected abstract String getLockHolder(String key);

    protected abstract void releaseLocks(Set<String> keys);

    final List<String> listSchemas() {
        return sql.queryList(schemasQuery, row -> row.getString(1));
    }

    @Override
    public final SqlExecutor getSqlExecutor() {
        return sql;
    }

    @Override
    public final Dialect getDialect() {
        return dialect;
    }

    @Override
    public final Optional<Table> findTable(String name) {
        return nameResolver
                .findStoredName(name)
                .map(storedName -> readTableMetadata(storedName, dialect.getStoredTableRef(storedName)));
    }

    @Override
    public final TableName resolveTableName(String text) {
        return nameResolver.resolve(text);
    }

    @Override
    public final List<String> listTableNames(String schema) {
        return queryTableNames(schema.isEmpty() ? dialect.schema() : schema);
    }

    @Override
    public final void executeOnClose(String statement) {
        cleanupStatements.add(statement);
    }

    @Override
    public final void acquireLock(TableName name) {
        String key =
                ("Landfall " + name.getSchemaOrElse(dialect.schema()) + "." + name.name()).toLowerCase(Locale.ROOT);
        if (!heldLocks.contains(key)) {
            AtomicBoolean isRetry = new AtomicBoolean();
            LockRetryPolicy.acquireLock(
                    session.getMonitor(),
                    name,
                    () -> isRetry.getAndSet(true) ? retryLock(key) : tryLock(key),
                    () -> getLockHolder(key));
            heldLocks.add(key);
        }
    }

    /// Returns the application name that a session reports to the server, which identifies it to runs that wait for
    /// its locks.
    public static String getApplicationName() {
        return "Landfall run by " + MessageFormatter.truncate(System.getProperty("user.name", ""), 40);
    }

    @Override
    public final void close() {
        session.close(() -> {
            try {
                cleanupStatements.forEach(sql::execute);
            } finally {
                releaseLocks(heldLocks);
            }
        });
    }
}
