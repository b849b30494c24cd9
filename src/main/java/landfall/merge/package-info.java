/// Plans, applies and undoes the merge of an Import table into a Source table, in SQL that every target accepts.
@NullMarked
package landfall.merge;

import org.jspecify.annotations.NullMarked;
