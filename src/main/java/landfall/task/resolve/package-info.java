/// Determines the spec that a run loads with, from the request, the catalog, the target table and the file.
@NullMarked
package landfall.task.resolve;

import org.jspecify.annotations.NullMarked;
