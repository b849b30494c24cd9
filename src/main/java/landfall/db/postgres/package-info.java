/// Support for PostgreSQL 14 and later.
@NullMarked
package landfall.db.postgres;

import org.jspecify.annotations.NullMarked;
