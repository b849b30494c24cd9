package landfall.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Prints a completion script for bash and zsh.", footer = "  source <(landfall completion)")
final class CompletionCommand implements CliCommand {
    @Override
    public int run(Cli cli) {
        // Picocli disables the shell's default completion and completes file names only for Path arguments. File
        // arguments here are strings, because they may be s3:// addresses, so default completion is re-enabled.
        cli.terminal
                .out()
                .print(AutoComplete.bash("landfall", cli.createCommandLine(""))
                        .replace("compopt +o default", "compopt -o default"));
        return 0;
    }
}
