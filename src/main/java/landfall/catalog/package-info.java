/// Persistent metadata: saved specs and run history in the target database, and saved connections.
@NullMarked
package landfall.catalog;

import org.jspecify.annotations.NullMarked;
