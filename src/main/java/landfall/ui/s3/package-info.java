/// The S3 settings form and the bucket browser.
@NullMarked
package landfall.ui.s3;

import org.jspecify.annotations.NullMarked;
