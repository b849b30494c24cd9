/// The application's use cases. Each task takes a request, a progress listener and a cancel signal, and returns a
/// result.
@NullMarked
package landfall.task;

import org.jspecify.annotations.NullMarked;
