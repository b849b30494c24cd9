/// Lists the supported databases, and selects one from a connection string. Only this package imports their drivers.
@NullMarked
package landfall.db.registry;

import org.jspecify.annotations.NullMarked;
