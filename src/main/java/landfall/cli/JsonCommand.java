package landfall.cli;

import picocli.CommandLine.Option;

/// Base class of the commands that can print their result as JSON.
abstract class JsonCommand implements CliCommand {
    @Option(names = "--json", order = 2, description = "Print the result as JSON, one object a line.")
    boolean jsonOutput;
}
