/// Controls for a run that several screens share: settings, row counts, invalid rows and the Undo action.
@NullMarked
package landfall.ui.run;

import org.jspecify.annotations.NullMarked;
