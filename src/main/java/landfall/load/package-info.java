/// Converts text rows to typed batches for an Import table, and stores the rows that are invalid.
@NullMarked
package landfall.load;

import org.jspecify.annotations.NullMarked;
