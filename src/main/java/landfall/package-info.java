/// The application entry point and the AOT training run.
@NullMarked
package landfall;

import org.jspecify.annotations.NullMarked;
