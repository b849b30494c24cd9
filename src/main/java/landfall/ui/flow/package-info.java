/// The wizard container and its step interface.
@NullMarked
package landfall.ui.flow;

import org.jspecify.annotations.NullMarked;
