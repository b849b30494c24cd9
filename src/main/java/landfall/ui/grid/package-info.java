/// The editable grid of a spec's columns, shared by the Import wizard and the Specs screen.
@NullMarked
package landfall.ui.grid;

import org.jspecify.annotations.NullMarked;
