/// The database abstraction: sessions, SQL dialects and table metadata. Each product's sub-package implements only what
/// is specific to that database.
@NullMarked
package landfall.db;

import org.jspecify.annotations.NullMarked;
