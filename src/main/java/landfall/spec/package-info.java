/// The immutable records that make up a [DataFileSpec], and their JSON serialization.
@NullMarked
package landfall.spec;

import org.jspecify.annotations.NullMarked;
