package landfall.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.WorkTables;

/// Wraps a database address so that a test can act in the middle of a merge's transaction.
///
/// @param afterUpdate called on the run's thread after each bulk `UPDATE`, before the commit
/// @param workTables replaces the session's own
public record InterceptingAddress(DatabaseAddress delegate, Runnable afterUpdate, WorkTables workTables)
        implements DatabaseAddress {
    public InterceptingAddress(DatabaseAddress delegate, Runnable afterUpdate) {
        this(delegate, afterUpdate, WorkTables.DEFAULT);
    }

    @Override
    public String getLabel() {
        return delegate.getLabel();
    }

    @Override
    public String toOptionValue() {
        return delegate.toOptionValue();
    }

    @Override
    public boolean exists() {
        return delegate.exists();
    }

    @Override
    public Database open(ProgressMonitor monitor) {
        Database db = delegate.open(monitor);
        return (Database) Proxy.newProxyInstance(
                Database.class.getClassLoader(), new Class<?>[] {Database.class}, (_, method, args) -> {
                    if (method.getName().equals("getWorkTables")) {
                        return workTables;
                    }
                    try {
                        Object result = method.invoke(db, args);
                        if (method.getName().equals("executeBulkUpdate")
                                && args[0].toString().startsWith("UPDATE")) {
                            afterUpdate.run();
                        }
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
