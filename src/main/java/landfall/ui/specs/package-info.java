/// The Specs screen: the spec list, and one spec's columns, versions, approval and file validation.
@NullMarked
package landfall.ui.specs;

import org.jspecify.annotations.NullMarked;
