/// Controls, services and state shared by all screens.
@NullMarked
package landfall.ui.common;

import org.jspecify.annotations.NullMarked;
