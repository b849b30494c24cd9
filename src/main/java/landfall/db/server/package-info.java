/// Code shared by the three server databases: addresses, authentication, connection pooling and error translation.
@NullMarked
package landfall.db.server;

import org.jspecify.annotations.NullMarked;
