/// Reads Excel workbooks.
@NullMarked
package landfall.read.excel;

import org.jspecify.annotations.NullMarked;
