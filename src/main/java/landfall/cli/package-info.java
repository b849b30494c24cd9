/// The command-line interface. Each command builds a request, runs a task and prints the result.
@NullMarked
package landfall.cli;

import org.jspecify.annotations.NullMarked;
