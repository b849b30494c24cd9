package landfall.cli;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import landfall.base.BuildInfo;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.Log;
import landfall.base.ParallelTasks;
import landfall.base.ProgressListener;
import landfall.db.duckdb.DuckDbFile;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/// The top-level `landfall` command. Parses the arguments, runs the subcommand and maps failures to exit statuses.
@Command(
        name = "landfall",
        description =
                "Gets a delimited file into a database, correctly, the first time. With no command it opens the wizard.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Cli.VersionProvider.class,
        usageHelpAutoWidth = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  landfall preview claims.csv",
            "  landfall import claims.csv --table Claims",
            "  landfall import day2.csv --table Claims --dry-run",
            "  landfall undo --table Claims",
            "%nExit status: 0 done, 1 the data was refused, 2 wrong usage, 3 a file, network or database failure."
        })
public final class Cli {
    static final int EXIT_REFUSED = 1;
    static final int EXIT_USAGE = 2;
    static final int EXIT_FAILED = 3;

    private static final String HELP_COMMAND = "help";

    private static final List<Map.Entry<String, Supplier<CliCommand>>> COMMANDS = List.of(
            Map.entry("preview", PreviewCommand::new),
            Map.entry("scan", ScanCommand::new),
            Map.entry("load", LoadCommand::new),
            Map.entry("import", ImportCommand::new),
            Map.entry("merge", MergeCommand::new),
            Map.entry("collect", CollectCommand::new),
            Map.entry("export", ExportCommand::new),
            Map.entry("history", HistoryCommand::new),
            Map.entry("undo", UndoCommand::new),
            Map.entry("spec", SpecCommand::new),
            Map.entry("connection", ConnectionCommand::new),
            Map.entry("folder", LandingDirectoryCommand::new),
            Map.entry("s3", S3Command::new),
            Map.entry("completion", CompletionCommand::new));

    static {
        // Reduces startup time: picocli skips its java.sql and java.time converters and its closure support, which no
        // option uses.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
    }

    final Terminal terminal;
    final DataFolder dataDirectory;
    final CancelSignal cancelSignal;

    public Cli(Terminal terminal, DataFolder dataDirectory, CancelSignal cancelSignal) {
        this.terminal = terminal;
        this.dataDirectory = dataDirectory;
        this.cancelSignal = cancelSignal;
    }

    public static boolean isCommand(String argument) {
        return argument.equals(HELP_COMMAND)
                || COMMANDS.stream().anyMatch(command -> command.getKey().equals(argument));
    }

    /// Creates the picocli parser.
    ///
    /// @param commandName the only subcommand to register, because reading a command's annotations is slow; empty
    ///     registers all
    CommandLine createCommandLine(String commandName) {
        CommandLine commandLine = new CommandLine(this);
        COMMANDS.stream()
                .filter(command -> commandName.isEmpty() || command.getKey().equals(commandName))
                .forEach(command -> commandLine.addSubcommand(
                        command.getKey(), command.getValue().get()));
        return commandLine;
    }

    /// Runs the command in `args` and returns its exit status.
    public int run(String... args) {
        if (args.length > 0 && args[0].equals(HELP_COMMAND)) {
            return run(
                    Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new));
        }
        // Extracting DuckDB's native library takes as long as the rest of a small run, so it starts first, in parallel.
        boolean usesEmbeddedDatabase = args.length > 1
                && Set.of("import", "load", "export", "undo").contains(args[0])
                && Stream.of(args).noneMatch(arg -> arg.startsWith("--db") || arg.matches("-h|--help"));
        Future<?> libraryLoad = usesEmbeddedDatabase
                ? ParallelTasks.startTask(DuckDbFile::loadLibrary)
                : CompletableFuture.completedFuture(true);
        CommandLine commandLine = createCommandLine(args.length > 0 && isCommand(args[0]) ? args[0] : "");
        commandLine
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(this::reportUsageError)
                .setExecutionStrategy(this::execute);
        try {
            return commandLine.execute(args);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
            // Exiting during the extraction would leave the library's temporary file on disk.
            ParallelTasks.awaitResult(libraryLoad);
        }
    }

    private int execute(CommandLine.ParseResult parseResult) {
        if (CommandLine.printHelpIfRequested(parseResult)) {
            return 0;
        }
        List<CommandLine> commands = parseResult.asCommandLineList();
        CommandLine subcommand = commands.getLast();
        if (!(subcommand.getCommand() instanceof CliCommand command)) {
            subcommand.usage(terminal.err());
            return EXIT_USAGE;
        }
        try {
            int exitStatus = command.run(this);
            if (terminal.out().checkError()) {
                throw LandfallException.failed("Writing to standard output failed, so the output is incomplete.");
            }
            return exitStatus;
        } catch (LandfallException e) {
            return reportFailure(e);
        } catch (RuntimeException | Error e) {
            terminal.printDiagnostic("An unexpected error occurred. Please report it with the following stack trace.");
            e.printStackTrace(terminal.err());
            Log.writeUnexpectedError(dataDirectory, e);
            return EXIT_FAILED;
        }
    }

    private int reportUsageError(CommandLine.ParameterException e, String[] args) {
        terminal.printDiagnostic(String.valueOf(e.getMessage()));
        CommandLine.UnmatchedArgumentException.printSuggestions(e, terminal.err());
        terminal.printDiagnostic("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
        return EXIT_USAGE;
    }

    /// Prints the message of `failure` to standard error and returns the exit status for its kind.
    int reportFailure(LandfallException failure) {
        terminal.printDiagnostic(failure.getMessage());
        return switch (failure.kind()) {
            case REFUSED -> EXIT_REFUSED;
            case USAGE -> EXIT_USAGE;
            case FAILED, CANCELLED -> EXIT_FAILED;
        };
    }

    /// Like `reportFailure(failure)`. If `jsonOutput` is true, first prints a JSON object with `file` and the error
    /// message.
    int reportFailure(LandfallException failure, String file, boolean jsonOutput) {
        if (jsonOutput) {
            terminal.print(new Json().put("file", file).put("error", failure.getMessage()));
        }
        return reportFailure(failure);
    }

    <T> T runWithProgress(Function<ProgressListener, T> task) {
        try (TerminalProgress progress = new TerminalProgress(terminal)) {
            return task.apply(progress);
        }
    }

    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Landfall " + BuildInfo.getVersion()};
        }
    }
}
