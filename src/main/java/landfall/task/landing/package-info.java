/// The settings and contents of a landing directory: file selection, order, control totals and archiving.
@NullMarked
package landfall.task.landing;

import org.jspecify.annotations.NullMarked;
