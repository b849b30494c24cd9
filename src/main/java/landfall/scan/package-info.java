/// Column profiling, type inference, key discovery, and fitting a saved spec to a new file.
@NullMarked
package landfall.scan;

import org.jspecify.annotations.NullMarked;
