package landfall.cli;

import java.util.List;
import landfall.base.Json;
import landfall.base.MessageFormatter;
import landfall.catalog.Run;
import landfall.storage.S3Address;
import landfall.storage.S3Listing;
import landfall.storage.S3Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows the settings for s3:// addresses. Its commands change them, try them, and browse.",
        footer = {"  landfall s3 set --profile claims --region us-east-2", "  landfall s3 list s3://drop/acme/"},
        subcommands = {S3Command.SetCommand.class, S3Command.TestCommand.class, S3Command.ListCommand.class})
final class S3Command implements CliCommand {
    @Override
    public int run(Cli cli) {
        return printSettings(cli, S3Settings.loadSaved());
    }

    private static int printSettings(Cli cli, S3Settings settings) {
        cli.terminal.printTable(List.of(
                formatRow("Profile", settings.profile()),
                formatRow("Region", settings.region()),
                formatRow("Endpoint", settings.endpoint())));
        return 0;
    }

    private static List<String> formatRow(String name, String value) {
        return List.of(name, value.isEmpty() ? "(AWS's default)" : value);
    }

    @Command(
            name = "set",
            description = "Saves the settings that are given. An empty value clears one.",
            footer = "  landfall s3 set --profile claims --region us-east-2")
    static final class SetCommand implements CliCommand {
        @Mixin
        S3Options options = new S3Options();

        @Override
        public int run(Cli cli) {
            S3Settings settings = options.mergeWithSavedSettings();
            settings.save();
            return printSettings(cli, settings);
        }
    }

    @Command(
            name = "test",
            description = "Tries the settings on the list of buckets, or on one address.",
            footer = "  landfall s3 test s3://drop/acme/")
    static final class TestCommand implements CliCommand {
        @Parameters(arity = "0..1", paramLabel = "ADDRESS", description = "Default: the list of buckets.")
        String address = "s3://";

        @Mixin
        S3Options options = new S3Options();

        @Override
        public int run(Cli cli) {
            cli.terminal.print(S3Listing.testConnection(options.mergeWithSavedSettings(), S3Address.parse(address)));
            return 0;
        }
    }

    @Command(
            name = "list",
            description = "Lists the buckets, or the folders and objects that start with an address.",
            footer = "  landfall s3 list s3://drop/acme/")
    static final class ListCommand extends JsonCommand {
        private static final int MAX_ENTRIES = 100_000;

        @Parameters(arity = "0..1", paramLabel = "ADDRESS", description = "Default: the list of buckets.")
        String address = "s3://";

        @Mixin
        S3Options options = new S3Options();

        @Override
        public int run(Cli cli) {
            S3Listing listing = S3Listing.of(options.mergeWithSavedSettings(), S3Address.parse(address), MAX_ENTRIES);
            for (S3Listing.Entry entry : listing.entries()) {
                cli.terminal.print(
                        jsonOutput
                                ? new Json()
                                        .put("address", entry.address().toString())
                                        .put("size", entry.modified() == null ? null : entry.size())
                                        .put("modified", entry.modified())
                                        .toCompactString()
                                : "%-16s %15s  %s"
                                        .formatted(
                                                entry.modified() == null ? "" : Run.localTime(entry.modified()),
                                                entry.modified() == null
                                                        ? ""
                                                        : MessageFormatter.formatNumber(entry.size()),
                                                MessageFormatter.toSingleLine(
                                                        entry.address().toString(), 2000)));
            }
            if (listing.truncated()) {
                cli.terminal.printDiagnostic("Only the first " + MessageFormatter.formatNumber(MAX_ENTRIES)
                        + " are listed. Give more of the address.");
            }
            return 0;
        }
    }
}
