package landfall.cli;

/// A subcommand whose option fields picocli has populated.
interface CliCommand {
    /// Runs the command and returns its exit status.
    int run(Cli cli);
}
