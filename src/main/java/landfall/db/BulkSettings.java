package landfall.db;

import landfall.base.LandfallException;

/// Options for SQL Server's bulk copy.
///
/// @param timeoutSeconds the timeout for one batch; 0 for no timeout
/// @param tableLock whether to lock the whole Import table, which is faster than row locks
public record BulkSettings(int timeoutSeconds, boolean tableLock) {
    public static final BulkSettings DEFAULT = new BulkSettings(300, true);

    public BulkSettings {
        if (timeoutSeconds < 0) {
            throw LandfallException.usage("The bulk timeout cannot be negative, but it is " + timeoutSeconds + " s.");
        }
    }
}
