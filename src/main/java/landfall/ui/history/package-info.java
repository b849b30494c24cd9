/// The History screen, which lists runs and undoes them.
@NullMarked
package landfall.ui.history;

import org.jspecify.annotations.NullMarked;
