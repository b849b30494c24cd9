package landfall.db.snowflake;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import landfall.db.server.ServerDatabase;
import landfall.db.server.ServerSession;

/// Implements locks as lease rows in a table, because Snowflake has no application locks. A lease is renewed every
/// `RENEWAL_INTERVAL` and expires within `LEASE_DURATION` if the run is killed. The rows are written on a separate
/// connection, outside the run's transaction.
final class LeaseLockTable {
    private static final Duration LEASE_DURATION = Duration.ofMinutes(3);
    private static final Duration RENEWAL_INTERVAL = Duration.ofSeconds(45);
    /// The current time in epoch seconds, from the server's clock, which all runs share.
    private static final String NOW_SQL = "DATE_PART(EPOCH_SECOND, CURRENT_TIMESTAMP())";

    private static final String EXPIRY_SQL = NOW_SQL + " + " + LEASE_DURATION.toSeconds();

    private final ServerSession session;
    private final CancelSignal cancelSignal;
    private final String tableRef;
    private final String token = UUID.randomUUID().toString();
    private final Timer timer = new Timer("landfall-leases", true);
    private long heldLeaseCount;
    private boolean tableCreated;

    LeaseLockTable(ServerSession owner, String tableRef) {
        session = owner.openIndependentSession();
        cancelSignal = owner.getMonitor().cancelSignal();
        this.tableRef = tableRef;
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        renewLeases();
                    }
                },
                RENEWAL_INTERVAL.toMillis(),
                RENEWAL_INTERVAL.toMillis());
    }

    /// Tries to acquire the lease on `key`. Uses `MERGE`, which locks the table and so serializes concurrent runs;
    /// `INSERT` would not.
    synchronized boolean tryAcquireLease(String key) {
        if (!tableCreated) {
            session.getSqlExecutor()
                    .execute("CREATE TRANSIENT TABLE IF NOT EXISTS " + tableRef
                            + " (LockName VARCHAR, Token VARCHAR, Holder VARCHAR, Expires NUMBER(19,0))");
            tableCreated = true;
        }
        long acquiredCount = session.getSqlExecutor()
                .execute(
                        "MERGE INTO " + tableRef
                                + " l USING (SELECT ? AS LockName, ? AS Token, ? || ', signed in as ' || CURRENT_USER() AS Holder, "
                                + EXPIRY_SQL + " AS Expires) w"
                                + " ON l.LockName = w.LockName WHEN MATCHED AND l.Expires < " + NOW_SQL
                                + " THEN UPDATE SET Token = w.Token, Holder = w.Holder, Expires = w.Expires"
                                + " WHEN NOT MATCHED THEN INSERT (LockName, Token, Holder, Expires) VALUES (w.LockName, w.Token, w.Holder, w.Expires)",
                        key,
                        token,
                        ServerDatabase.getApplicationName());
        if (acquiredCount > 0 && hasOtherHolder(key)) {
            session.getSqlExecutor()
                    .execute("DELETE FROM " + tableRef + " WHERE LockName = ? AND Token = ?", key, token);
            return false;
        }
        heldLeaseCount += acquiredCount;
        return acquiredCount > 0;
    }

    /// Returns true if another run also has a row for `key`. Snowflake does not guarantee that `MERGE` statements
    /// are serialized; if two overlap, the later one sees both rows.
    private boolean hasOtherHolder(String key) {
        String otherHoldersQuery = "SELECT COUNT(*) FROM " + tableRef + " WHERE LockName = ? AND Token <> ?";
        return session.getSqlExecutor().queryLong(otherHoldersQuery, key, token) > 0;
    }

    synchronized String getLockHolder(String key) {
        return session
                .getSqlExecutor()
                .queryList("SELECT Holder FROM " + tableRef + " WHERE LockName = ?", row -> row.getString(1), key)
                .stream()
                .findFirst()
                .orElse("another run");
    }

    /// Extends all held leases. Cancels the run if a lease was lost or the update fails, because it must not
    /// continue without its locks.
    private synchronized void renewLeases() {
        try {
            if (heldLeaseCount > 0
                    && session.getSqlExecutor()
                                    .execute(
                                            "UPDATE " + tableRef + " SET Expires = " + EXPIRY_SQL + " WHERE Token = ?",
                                            token)
                            < heldLeaseCount) {
                cancelSignal.cancel();
            }
        } catch (LandfallException _) {
            cancelSignal.cancel();
        }
    }

    synchronized void close() {
        timer.cancel();
        session.close(() -> {
            if (heldLeaseCount > 0) {
                heldLeaseCount = 0;
                session.getSqlExecutor().execute("DELETE FROM " + tableRef + " WHERE Token = ?", token);
            }
        });
    }
}
