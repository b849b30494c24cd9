/// The Query screen, which merges a query's result rows into a table.
@NullMarked
package landfall.ui.query;

import org.jspecify.annotations.NullMarked;
