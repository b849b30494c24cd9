/// The Connections screen, which edits and tests saved database connections.
@NullMarked
package landfall.ui.connections;

import org.jspecify.annotations.NullMarked;
