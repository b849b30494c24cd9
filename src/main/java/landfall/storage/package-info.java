/// Opens, lists and moves local and S3 files, and decompresses gzip and zip.
@NullMarked
package landfall.storage;

import org.jspecify.annotations.NullMarked;
