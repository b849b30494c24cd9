/// Support for DuckDB, the embedded database.
@NullMarked
package landfall.db.duckdb;

import org.jspecify.annotations.NullMarked;
