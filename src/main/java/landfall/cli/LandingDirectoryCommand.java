package landfall.cli;

import java.util.List;
import java.util.SortedMap;
import landfall.base.Json;
import landfall.base.MessageFormatter;
import landfall.task.landing.LandingDirectory;
import landfall.task.landing.LandingDirectoryStore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Saves a landing folder's settings under a name, for collect and the Folders screen.",
        footer = {"  landfall folder save Acme /data/acme --table Claims --suffix .csv,.txt", "  landfall folder list"},
        subcommands = {
            LandingDirectoryCommand.SaveCommand.class,
            LandingDirectoryCommand.ListCommand.class,
            LandingDirectoryCommand.ShowCommand.class,
            LandingDirectoryCommand.RemoveCommand.class
        })
final class LandingDirectoryCommand implements CliCommand {
    @Override
    public int run(Cli cli) {
        return new ListCommand().run(cli);
    }

    @Command(
            name = "save",
            description = "Saves a folder. With no FOLDER it changes only the options given.",
            footer = {
                "  landfall folder save Acme /data/acme --table Claims --suffix .csv,.txt",
                "  landfall folder save Acme --after keep"
            },
            abbreviateSynopsis = true,
            sortOptions = false)
    static final class SaveCommand implements CliCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The name that the folder is saved under.")
        String name = "";

        @Parameters(index = "1", arity = "0..1", paramLabel = "FOLDER", description = "A path or an s3:// address.")
        @Nullable String location;

        @Option(names = "--all-text", negatable = true, description = "Load every column as text.")
        @Nullable Boolean allText;

        @Option(names = "--max-invalid-rows", paramLabel = "N", description = "How many may be left out of each file.")
        @Nullable Long maxInvalidRows;

        @Mixin
        LandingDirectoryOptions directoryOptions = new LandingDirectoryOptions();

        @Mixin
        SpecOptions spec = new SpecOptions();

        @Mixin
        MergeOptions merge = new MergeOptions();

        @Mixin
        DatabaseOption database = new DatabaseOption();

        @Override
        public int run(Cli cli) {
            LandingDirectoryStore store = new LandingDirectoryStore(cli.dataDirectory);
            Json baseSettings =
                    location == null ? store.requireByName(name).toJson() : new Json().put("location", location);
            store.save(
                    name,
                    LandingDirectory.of(directoryOptions
                            .applyTo(baseSettings, spec, merge)
                            .put(
                                    "database",
                                    database.nameOrAddress.isEmpty()
                                            ? null
                                            : database.resolveAddress(cli).toOptionValue())
                            .put("allText", allText)
                            .put("maxInvalidRows", maxInvalidRows)));
            cli.terminal.print(
                    "Saved. Collect its files with: landfall collect " + MessageFormatter.quoteShellArgument(name));
            return 0;
        }
    }

    @Command(name = "list", description = "Lists the saved folders.", footer = "  landfall folder list")
    static final class ListCommand extends JsonCommand {
        @Override
        public int run(Cli cli) {
            SortedMap<String, LandingDirectory> directoriesByName =
                    new LandingDirectoryStore(cli.dataDirectory).loadAll();
            if (jsonOutput) {
                directoriesByName.forEach((name, landingDirectory) ->
                        cli.terminal.print(landingDirectory.toJson().put("name", name)));
            } else if (directoriesByName.isEmpty()) {
                cli.terminal.printDiagnostic("No folders are saved yet. See landfall folder save --help.");
            } else {
                cli.terminal.printTable(
                        List.of("Name", "Folder", "Into", "Afterwards"),
                        directoriesByName.entrySet().stream()
                                .map(entry -> List.of(
                                        entry.getKey(),
                                        entry.getValue().location(),
                                        entry.getValue().target().getLabel(),
                                        entry.getValue().postImportAction().toString())));
            }
            return 0;
        }
    }

    @Command(
            name = "show",
            description = "Prints a saved folder's settings as JSON.",
            footer = "  landfall folder show Acme")
    static final class ShowCommand implements CliCommand {
        @Parameters(paramLabel = "NAME", description = "The name that the folder is saved under.")
        String name = "";

        @Override
        public int run(Cli cli) {
            cli.terminal.print(new LandingDirectoryStore(cli.dataDirectory)
                    .requireByName(name)
                    .toJson()
                    .toIndentedString()
                    .strip());
            return 0;
        }
    }

    @Command(
            name = "remove",
            description = "Forgets a saved folder. Its files and its table stay.",
            footer = "  landfall folder remove Acme")
    static final class RemoveCommand implements CliCommand {
        @Parameters(paramLabel = "NAME", description = "The name that the folder is saved under.")
        String name = "";

        @Override
        public int run(Cli cli) {
            new LandingDirectoryStore(cli.dataDirectory).remove(name);
            cli.terminal.print("Removed " + name + ".");
            return 0;
        }
    }
}
