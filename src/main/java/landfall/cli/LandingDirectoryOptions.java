package landfall.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import landfall.base.Json;
import landfall.spec.DateOrder;
import landfall.task.ImportRequest;
import landfall.task.landing.LandingDirectory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Options that configure a landing directory. Each specified option overrides the saved setting.
final class LandingDirectoryOptions {
    @Option(names = "--pattern", paramLabel = "GLOB", description = "Take the files that fit, as in claims_*.csv.")
    @Nullable List<String> patterns;

    @Option(names = "--suffix", paramLabel = "TEXT", description = "Take the files that end so, as in .csv,.txt.")
    @Nullable List<String> suffixes;

    @Option(
            names = "--list-file",
            paramLabel = "NAME",
            description = "Take the files that this file in the folder lists.")
    @Nullable String listFile;

    @Option(names = "--wait-seconds", paramLabel = "N", description = "How long a file must stay as it is. Default: 5.")
    @Nullable Integer waitSeconds;

    @Option(names = "--flag-suffix", paramLabel = "TEXT", description = "Wait for a flag file instead, such as .done.")
    @Nullable String flagSuffix;

    @Option(names = "--day-offset", paramLabel = "N", description = "Days to add to each file's time.")
    @Nullable Integer dayOffset;

    @Option(
            names = "--name-date-order",
            paramLabel = "mdy|dmy|ymd",
            description = "How to read a date such as 01022024 in a file's name.")
    @Nullable DateOrder nameDateOrder;

    @Option(names = "--require-files", negatable = true, description = "Fail if no file is ready.")
    @Nullable Boolean requireFiles;

    @Option(
            names = "--control-totals",
            paramLabel = "optional|required|off",
            description = "Default: optional, which checks those that are there.")
    LandingDirectory.@Nullable ControlTotalsMode controlTotalsPolicy;

    @Option(names = "--control-file", paramLabel = "NAME", description = "A control file that does not end in .ctl.")
    @Nullable String controlFile;

    @Option(
            names = "--after",
            paramLabel = "keep|archive|delete",
            description = "What becomes of a file after the commit. Default: archive.")
    LandingDirectory.@Nullable PostImportAction postImportAction;

    @Option(names = "--archive", paramLabel = "DIR", description = "Default: archive, inside the landing folder.")
    @Nullable String archiveDirectory;

    @Mixin
    S3Options s3 = new S3Options();

    /// Writes the specified options, including those of `spec` and `merge`, into `json` and returns it.
    ///
    /// @param json the saved settings, or an object with at least `location`
    Json applyTo(Json json, SpecOptions spec, MergeOptions merge) {
        if (patterns != null || suffixes != null || listFile != null) {
            json.put("patterns", List.of()).put("suffixes", List.of()).put("listFile", "");
        }
        if (spec.hasTarget()) {
            json.put("table", "").put("spec", "").put("into", "");
        }
        if (merge.parentKey != null || merge.wholeTable) {
            json.put("parentKey", List.of()).put("wholeTable", merge.wholeTable);
        }
        return s3.applyTo(json)
                .put("patterns", patterns)
                .put("suffixes", suffixes)
                .put("listFile", listFile)
                .put("waitSeconds", waitSeconds)
                .put("flagSuffix", flagSuffix)
                .put("dayOffset", dayOffset)
                .put("nameDateOrder", Objects.toString(nameDateOrder, null))
                .put("requireFiles", requireFiles)
                .put("controlTotals", Objects.toString(controlTotalsPolicy, null))
                .put("controlFile", controlFile)
                .put("after", Objects.toString(postImportAction, null))
                .put("archive", archiveDirectory)
                .put("table", spec.table)
                .put(
                        "spec",
                        spec.spec != null && ImportRequest.isSpecFile(spec.spec)
                                ? Path.of(spec.spec).toAbsolutePath()
                                : spec.spec)
                .put("into", spec.existingTable)
                .put("mode", Objects.toString(merge.mode, null))
                .put("key", merge.getKeyColumns())
                .put("parentKey", merge.parentKey);
    }
}
