/// Table controls in the application's style, which stay responsive with many rows and columns.
@NullMarked
package landfall.ui.table;

import org.jspecify.annotations.NullMarked;
