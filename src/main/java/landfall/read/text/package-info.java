/// Reads delimited and fixed-width text: decoding, chunking, separator detection and tokenizing.
@NullMarked
package landfall.read.text;

import org.jspecify.annotations.NullMarked;
