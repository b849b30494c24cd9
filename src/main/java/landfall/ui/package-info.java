/// The JavaFX desktop application. It builds requests, runs tasks on background services and shows their results.
@NullMarked
package landfall.ui;

import org.jspecify.annotations.NullMarked;
