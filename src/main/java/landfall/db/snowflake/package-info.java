/// Snowflake support. Rows are uploaded as staged files, and the merge runs in the warehouse.
@NullMarked
package landfall.db.snowflake;

import org.jspecify.annotations.NullMarked;
