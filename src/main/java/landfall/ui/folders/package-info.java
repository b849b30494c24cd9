/// The Folders screen, which configures landing directories and collects their files.
@NullMarked
package landfall.ui.folders;

import org.jspecify.annotations.NullMarked;
