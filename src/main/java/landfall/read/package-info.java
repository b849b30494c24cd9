/// Converts file bytes to rows of text: format detection, delimited text, fixed-width text and workbooks. Text files
/// are tokenized in parallel chunks.
@NullMarked
package landfall.read;

import org.jspecify.annotations.NullMarked;
