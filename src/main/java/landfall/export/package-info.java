/// Writes specs in other formats.
@NullMarked
package landfall.export;

import org.jspecify.annotations.NullMarked;
