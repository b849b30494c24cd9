package landfall.task;

import java.util.function.Function;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.db.Database;
import landfall.db.DatabaseAddress;

/// Opens a database, passes its [Catalog] to a callback, and closes the database.
final class CatalogAccess {
    private CatalogAccess() {}

    /// Returns the result of `callback`, or `defaultValue` if the database does not exist. Opening it would create
    /// it.
    static <T> T readOrDefault(DatabaseAddress address, T defaultValue, Function<Catalog, T> callback) {
        return address.exists() ? callForReading(address, ProgressMonitor.createSilent(), callback) : defaultValue;
    }

    static <T> T callForReading(DatabaseAddress address, ProgressMonitor monitor, Function<Catalog, T> callback) {
        try (Database db = address.open(monitor)) {
            return callback.apply(new Catalog(db));
        }
    }

    static <T> T callForWriting(DatabaseAddress address, ProgressMonitor monitor, Function<Catalog, T> callback) {
        try (Database db = address.open(monitor)) {
            return callback.apply(Catalog.openForWriting(address, db, monitor));
        }
    }
}
