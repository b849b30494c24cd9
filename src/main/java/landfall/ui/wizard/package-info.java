/// The Import wizard. Its steps share their view models and are independent of the step order.
@NullMarked
package landfall.ui.wizard;

import org.jspecify.annotations.NullMarked;
