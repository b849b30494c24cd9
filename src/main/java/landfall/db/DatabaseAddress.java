package landfall.db;

import landfall.base.ProgressMonitor;

/// Identifies a database. An address holds no open resources.
public interface DatabaseAddress {
    /// Returns the display name for messages and screens. It contains no secret.
    String getLabel();

    /// Returns the `--db` value for this database; empty for the default database. It contains no secret.
    String toOptionValue();

    /// Returns false if `open` would create the database, so that read-only callers can avoid creating it.
    default boolean exists() {
        return true;
    }

    /// Opens a session whose statements are cancelled when `monitor` is cancelled.
    Database open(ProgressMonitor monitor);
}
