/// Parses text into typed values. The scan and the load use the same parsers, so their results agree.
@NullMarked
package landfall.value;

import org.jspecify.annotations.NullMarked;
