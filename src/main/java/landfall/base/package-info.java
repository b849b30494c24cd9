/// Utilities shared by all layers: exceptions, progress, cancellation, message formatting, JSON and the data directory.
@NullMarked
package landfall.base;

import org.jspecify.annotations.NullMarked;
