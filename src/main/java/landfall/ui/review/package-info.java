/// The Review and Done steps, which are the last two steps of every merge flow.
@NullMarked
package landfall.ui.review;

import org.jspecify.annotations.NullMarked;
