package landfall.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.catalog.Run;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.export.SpecExport;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecDiff;
import landfall.spec.SpecJson;
import landfall.task.SpecLibrary;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The `spec` command and its subcommands.
@Command(
        description = "Lists, compares, approves, checks, exports and imports saved specs.",
        footer = {
            "  landfall spec diff Claims 1 2",
            "  landfall spec approve Claims --spec-version 2",
            "  landfall spec export Claims > claims.json"
        },
        subcommands = {
            SpecCommand.ListCommand.class,
            SpecCommand.ShowCommand.class,
            SpecCommand.DiffCommand.class,
            SpecCommand.ApproveCommand.class,
            SpecCommand.RestoreCommand.class,
            SpecCommand.RequireApprovalCommand.class,
            SpecCheckCommand.class,
            SpecCommand.ExportSpecCommand.class,
            SpecCommand.ImportSpecCommand.class
        })
final class SpecCommand implements CliCommand {
    @Override
    public int run(Cli cli) {
        throw LandfallException.usage("Say what to do, such as: landfall spec list. See landfall spec --help.");
    }
    /// Base class of the `spec` subcommands.
    abstract static class AbstractSpecCommand extends DatabaseCommand {
        abstract int run(Cli cli, SpecLibrary library);

        @Override
        public int run(Cli cli) {
            return run(cli, new SpecLibrary(database.resolveAddress(cli)));
        }

        int printResult(Cli cli, SavedSpec savedSpec, String text) {
            cli.terminal.print(jsonOutput ? toJson(savedSpec).toCompactString() : text);
            return 0;
        }
    }

    /// Base class of the subcommands that operate on one version of one spec.
    abstract static class AbstractVersionCommand extends AbstractSpecCommand {
        @Parameters(index = "0", paramLabel = "KEY", description = "The name that the spec is saved under.")
        String key = "";

        @Option(names = "--spec-version", paramLabel = "N", description = "The version. Default: the latest.")
        int version = SpecStore.LATEST;
    }

    private static Json toJson(SavedSpec savedSpec) {
        return new Json()
                .put("key", savedSpec.spec().key())
                .put("version", savedSpec.version())
                .put("table", savedSpec.spec().sourceTable())
                .put("status", savedSpec.getStatusLabel())
                .put("savedBy", savedSpec.savedBy())
                .put("savedOn", savedSpec.savedOn())
                .put("comment", savedSpec.comment())
                .put("approvedBy", savedSpec.approvedBy())
                .put("approvedOn", savedSpec.approvedOn());
    }

    @Command(
            name = "list",
            description = "Lists the specs, each with the version that imports use.",
            footer = "  landfall spec list")
    static final class ListCommand extends AbstractSpecCommand {
        @Override
        int run(Cli cli, SpecLibrary library) {
            List<SpecLibrary.Entry> entries = library.listEntries();
            if (jsonOutput) {
                entries.forEach(entry -> cli.terminal.print(toJson(entry.activeVersion())
                        .put("latestVersion", entry.latestVersion().version())
                        .put("approvedOnly", entry.approvedOnly())
                        .put("lastRun", entry.lastRun().map(Run::time).orElse(null))));
            } else if (entries.isEmpty()) {
                cli.terminal.printDiagnostic("No specs are saved yet. An import saves one, and so does scan --save.");
            } else {
                cli.terminal.printTable(
                        List.of("Key", "Table", "In use", "Latest", "Status", "Last run"),
                        entries.stream()
                                .map(entry -> List.of(
                                        entry.activeVersion().spec().key(),
                                        entry.activeVersion().spec().sourceTable(),
                                        String.valueOf(entry.activeVersion().version()),
                                        String.valueOf(entry.latestVersion().version()),
                                        entry.formatStatus(),
                                        entry.formatLastRun())));
            }
            return 0;
        }
    }

    @Command(
            name = "show",
            description = "Shows a spec's columns and its versions.",
            footer = "  landfall spec show Claims --spec-version 1")
    static final class ShowCommand extends AbstractVersionCommand {
        @Override
        int run(Cli cli, SpecLibrary library) {
            SavedSpec savedSpec = library.getVersion(key, version);
            DataFileSpec spec = savedSpec.spec();
            List<SavedSpec> versions = library.listVersions(key);
            if (jsonOutput) {
                cli.terminal.print(toJson(savedSpec)
                        .put("format", SpecJson.toJson(spec.format()))
                        .put(
                                "columns",
                                spec.columns().stream().map(SpecJson::toJson).toList())
                        .put(
                                "versions",
                                versions.stream().map(SpecCommand::toJson).toList()));
                return 0;
            }
            cli.terminal.print(spec.key() + ", version " + savedSpec.version() + ", fills " + spec.sourceTable() + ". "
                    + spec.settings().mode().label() + ".");
            cli.terminal.print(spec.keyReason() + "\n");
            cli.terminal.printTable(ColumnTableFormatter.formatRows(
                    spec,
                    column -> Stream.of(column.description(), column.rules().describe(), column.reason())
                            .filter(part -> !part.isEmpty())
                            .collect(joining(" · "))));
            cli.terminal.print("");
            cli.terminal.printTable(
                    List.of("Version", "Saved", "By", "Status", "Comment"),
                    versions.stream()
                            .map(savedVersion -> List.of(
                                    String.valueOf(savedVersion.version()),
                                    Run.localTime(savedVersion.savedOn()),
                                    savedVersion.savedBy(),
                                    savedVersion.describeStatus(),
                                    savedVersion.comment())));
            return 0;
        }
    }

    @Command(
            name = "diff",
            description = "Says what changed between two versions, and marks the risky changes.",
            footer = "  landfall spec diff Claims 1 2")
    static final class DiffCommand extends AbstractSpecCommand {
        @Parameters(index = "0", paramLabel = "KEY", description = "The name that the spec is saved under.")
        String key = "";

        @Parameters(index = "1", paramLabel = "V1", description = "The earlier version, counted from 1.")
        int fromVersion;

        @Parameters(index = "2", paramLabel = "V2", description = "The later version.")
        int toVersion;

        @Override
        int run(Cli cli, SpecLibrary library) {
            List<SpecDiff.Change> changes = SpecDiff.compareSpecs(
                    library.getVersion(key, fromVersion).spec(),
                    library.getVersion(key, toVersion).spec());
            if (jsonOutput) {
                cli.terminal.print(new Json()
                        .put("key", key)
                        .put("from", fromVersion)
                        .put("to", toVersion)
                        .put("changes", toJson(changes)));
            } else {
                cli.terminal.print(changes.isEmpty() ? "The versions are the same." : formatChanges(changes));
            }
            return 0;
        }

        static String formatChanges(List<SpecDiff.Change> changes) {
            return changes.stream()
                    .map(change -> change.describe() + (change.isRisky() ? "  [Risky. " + change.risk() + "]" : ""))
                    .collect(joining("\n"));
        }

        static List<Json> toJson(List<SpecDiff.Change> changes) {
            return changes.stream()
                    .map(change -> new Json()
                            .put("subject", change.subject())
                            .put("before", change.before())
                            .put("after", change.after())
                            .put("text", change.describe())
                            .put("risky", change.isRisky()))
                    .toList();
        }
    }

    @Command(
            name = "approve",
            description = "Approves one exact version. Imports use it from then on.",
            footer = "  landfall spec approve Claims --spec-version 2")
    static final class ApproveCommand extends AbstractVersionCommand {
        @Override
        int run(Cli cli, SpecLibrary library) {
            SavedSpec savedSpec = library.approveVersion(key, version);
            return printResult(
                    cli,
                    savedSpec,
                    "Version " + savedSpec.version() + " of " + savedSpec.spec().key() + ": "
                            + savedSpec.describeStatus() + ".");
        }
    }

    @Command(
            name = "restore",
            description = "Saves an earlier version again, as the latest.",
            footer = "  landfall spec restore Claims 1")
    static final class RestoreCommand extends AbstractSpecCommand {
        @Parameters(index = "0", paramLabel = "KEY", description = "The name that the spec is saved under.")
        String key = "";

        @Parameters(index = "1", paramLabel = "VERSION", description = "The version to restore, counted from 1.")
        int version;

        @Override
        int run(Cli cli, SpecLibrary library) {
            SavedSpec savedSpec = library.restoreVersion(key, version);
            return printResult(
                    cli,
                    savedSpec,
                    "Version " + savedSpec.version() + " of " + savedSpec.spec().key() + " is the same as version "
                            + version + ".");
        }
    }

    @Command(
            name = "require-approval",
            description = "Makes the spec's table accept approved specs only.",
            footer = "  landfall spec require-approval Claims")
    static final class RequireApprovalCommand extends AbstractSpecCommand {
        @Parameters(paramLabel = "KEY", description = "The name that the spec is saved under.")
        String key = "";

        @Option(names = "--off", description = "Accept drafts again.")
        boolean off;

        @Override
        int run(Cli cli, SpecLibrary library) {
            String table = library.setApprovedOnly(key, !off);
            cli.terminal.print(
                    jsonOutput
                            ? new Json()
                                    .put("table", table)
                                    .put("approvedOnly", !off)
                                    .toCompactString()
                            : table + (off ? " accepts any spec." : " accepts approved specs only."));
            return 0;
        }
    }

    @Command(
            name = "export",
            description = "Writes a spec to standard output.",
            footer = "  landfall spec export Claims --format html > claims.html")
    static final class ExportSpecCommand extends AbstractVersionCommand {
        @Option(
                names = "--format",
                paramLabel = "FORMAT",
                completionCandidates = FormatCandidates.class,
                description =
                        "json (default), html, frictionless, or the CREATE TABLE for duckdb, sqlserver, snowflake or postgresql.")
        String format = "json";

        static final class FormatCandidates implements Iterable<String> {
            @Override
            public Iterator<String> iterator() {
                return SpecExport.listFormats().stream().map(SpecExport::option).iterator();
            }
        }

        @Override
        int run(Cli cli, SpecLibrary library) {
            cli.terminal
                    .out()
                    .print(SpecExport.requireByOption(format).renderer().apply(library.getVersion(key, version)));
            return 0;
        }
    }

    @Command(
            name = "import",
            description = "Saves a JSON spec as a new version under its key.",
            footer = "  landfall spec import claims.json --db Warehouse")
    static final class ImportSpecCommand extends AbstractSpecCommand {
        @Parameters(paramLabel = "FILE.json", description = "As spec export writes it.")
        Path file = Path.of("");

        @Option(names = "--comment", paramLabel = "TEXT", description = "A note to keep with the version.")
        @Nullable String comment;

        @Override
        int run(Cli cli, SpecLibrary library) {
            SavedSpec savedSpec = library.saveSpec(
                    SpecLibrary.readSpecFile(file),
                    SpecStore.LATEST,
                    requireNonNullElse(comment, "Imported from " + file.getFileName()));
            return printResult(
                    cli,
                    savedSpec,
                    "The file is version " + savedSpec.version() + " of the spec "
                            + savedSpec.spec().key() + ".");
        }
    }
}
