package landfall.task;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.TableName;
import landfall.merge.MergeOperation;
import landfall.merge.MergeViolation;
import landfall.merge.Plan;
import landfall.spec.FileFormat;
import landfall.spec.MergeMode;
import landfall.task.landing.FileTimeResolver;
import landfall.task.landing.FileTimeResolver.RelativeAge;

/// Checks a file's merge against the files that are already in the table: an older file must not revert a newer
/// one, and an append must not repeat a file.
final class HistoryValidator {
    private final Catalog catalog;
    private final TableName table;
    private final MergeInput input;
    private final StagedImport stagedImport;
    private final MergeOperation operation;
    private final FileTimeResolver timeResolver;

    /// The merges that are not undone, newest first.
    private final List<Run> mergedRuns;

    /// The earlier files of the same dry run, which a real run would have merged by now.
    private final List<StagedImport> plannedImports;

    private final List<MergeViolation> violations = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();

    private HistoryValidator(
            Catalog catalog,
            TableName table,
            MergeInput input,
            StagedImport stagedImport,
            MergeOperation operation,
            List<StagedImport> plannedImports) {
        this.catalog = catalog;
        this.table = table;
        this.input = input;
        this.stagedImport = stagedImport;
        this.operation = operation;
        this.plannedImports = plannedImports;
        timeResolver = input.getTimeResolver();
        mergedRuns = catalog.getRunHistory().listByTable(table).stream()
                .filter(run -> run.outcome() == Run.Outcome.MERGED)
                .toList();
    }

    record Result(List<MergeViolation> violations, List<Notice> notices) {}

    static Result validate(
            Catalog catalog,
            TableName table,
            MergeInput input,
            StagedImport stagedImport,
            MergeOperation operation,
            List<StagedImport> plannedImports) {
        if (!isFile(stagedImport.input())) {
            return new Result(List.of(), List.of());
        }
        HistoryValidator validator =
                new HistoryValidator(catalog, table, input, stagedImport, operation, plannedImports);
        validator.checkDuplicateFile();
        validator.checkOlderFile();
        return new Result(validator.violations, validator.notices);
    }

    private static boolean isFile(Run.Input runInput) {
        return !runInput.sha256().isEmpty();
    }

    private MergeMode getMode() {
        return stagedImport.spec().settings().mode();
    }

    /// Returns the merges of files whose effect the table may still have, newest first. A full dump supersedes all
    /// that precede it.
    private List<Run> listEffectiveRuns() {
        Plan plan = operation.getPlan();
        if (plan != null && plan.tableRows() == 0) {
            return List.of();
        }
        long laterRunCount =
                mergedRuns.stream().takeWhile(run -> !isFullDump(run)).count();
        return mergedRuns.stream()
                .limit(laterRunCount + 1)
                .filter(run -> isFile(run.input()))
                .toList();
    }

    /// A composite key may have limited the deletes to some parents, and an invalid row may have prevented them.
    private static boolean isFullDump(Run run) {
        return run.counts().invalid() == 0
                && (run.mode() == MergeMode.REPLACE
                        || (run.mode().deletes() && run.keys().size() == 1));
    }

    private void checkDuplicateFile() {
        if (getMode() == MergeMode.APPEND) {
            Stream.concat(
                            listEffectiveRuns().stream()
                                    .filter(this::hasSameRows)
                                    .map(HistoryValidator::describeRun),
                            plannedImports.stream()
                                    .filter(planned -> hasSameBytes(planned.input()))
                                    .map(HistoryValidator::describePlannedImport))
                    .findFirst()
                    .ifPresent(description -> violations.add(new MergeViolation(
                            MergeViolation.Kind.DUPLICATE_FILE,
                            stagedImport.input().name() + " has the same bytes as " + description
                                    + ". Appending it would add "
                                    + MessageFormatter.formatCount(
                                            stagedImport.counts().loaded(), "row") + " to "
                                    + table + " again. Confirm that this is meant.")));
        }
        if (violations.isEmpty()) {
            mergedRuns.stream()
                    .filter(this::hasSameRows)
                    .findFirst()
                    .ifPresent(run -> notices.add(Notice.of("This same file was already imported into " + run.table()
                            + " on " + Run.localTime(run.time()) + ", by " + run.user() + ".")));
        }
    }

    private boolean hasSameBytes(Run.Input otherInput) {
        return otherInput.sha256().equals(stagedImport.input().sha256());
    }

    /// Returns whether `run` read the same file, and not another sheet or zip entry of it.
    private boolean hasSameRows(Run run) {
        if (!hasSameBytes(run.input())) {
            return false;
        }
        FileFormat format = stagedImport.spec().format();
        Optional<FileFormat> runFormat = catalog.getSpecStore().listVersions(run.specKey()).stream()
                .filter(savedSpec -> savedSpec.version() == run.specVersion())
                .findFirst()
                .map(savedSpec -> savedSpec.spec().format());
        return runFormat.isEmpty()
                || (isSamePart(format.sheet(), runFormat.get().sheet(), run)
                        && isSamePart(format.entry(), runFormat.get().entry(), run));
    }

    /// An empty name stands for the automatic choice, which only the row count can distinguish from a named one.
    private boolean isSamePart(String partName, String runPartName, Run run) {
        return partName.equalsIgnoreCase(runPartName)
                || ((partName.isEmpty() || runPartName.isEmpty())
                        && run.counts().read() == stagedImport.counts().read());
    }

    private void checkOlderFile() {
        Plan plan = operation.getPlan();
        if (plan == null) {
            return;
        }
        Stream.concat(
                        mergedRuns.stream().map(Run::input),
                        plannedImports.stream().map(StagedImport::input))
                .forEach(otherInput -> timeResolver.addName(otherInput.name()));
        List<Run> newerRuns =
                listEffectiveRuns().stream().filter(run -> isNewer(run.input())).toList();
        if (!newerRuns.isEmpty()) {
            Run newerRun = newerRuns.getFirst();
            if (canRevert(plan, newerRuns)) {
                addOlderFileViolation(newerRun.input(), describeRun(newerRun));
                return;
            }
            if (compareAge(newerRun.input()) == RelativeAge.OLDER) {
                notices.add(Notice.of(
                        "This file has come late: the newer " + newerRun.input().name() + " is already in " + table
                                + ". It changes none of that file's rows."));
            }
        }
        // The rows of a planned file are not in the table, so a conflict with them cannot be excluded.
        plannedImports.stream()
                .filter(planned -> getMode() != MergeMode.APPEND && isNewer(planned.input()))
                .findFirst()
                .ifPresent(planned -> addOlderFileViolation(planned.input(), describePlannedImport(planned)));
    }

    private boolean isNewer(Run.Input otherInput) {
        return compareAge(otherInput) != RelativeAge.NOT_OLDER;
    }

    /// Returns the age of this file relative to `otherInput`. A zip archive with an undated name is as old as its
    /// oldest entry, but only against a dated name, because the history does not have the entries
    /// of other archives.
    private RelativeAge compareAge(Run.Input otherInput) {
        Stream<Run.Input> entries =
                timeResolver.findNameTime(stagedImport.input().name()).isEmpty()
                                && timeResolver.findNameTime(otherInput.name()).isPresent()
                        ? input.listDataFileNames().stream().map(name -> new Run.Input(name, "", null))
                        : Stream.empty();
        return Stream.concat(Stream.of(stagedImport.input()), entries)
                .map(candidate -> timeResolver.compareAge(candidate, otherInput))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /// Returns whether `plan` may change a row that one of `newerRuns` wrote, confirmed or deleted.
    private boolean canRevert(Plan plan, List<Run> newerRuns) {
        if (plan.deleted() > 0) {
            return true;
        }
        if (newerRuns.stream().anyMatch(run -> run.mode().deletes())) {
            return getMode() != MergeMode.APPEND && plan.inserted() + plan.updated() > 0;
        }
        // A row that a newer file left unchanged keeps its earlier UpdatedOn, which then proves nothing.
        boolean hasUnchangedRows =
                newerRuns.stream().anyMatch(run -> run.counts().unchanged() > 0);
        return plan.updated() > 0
                && operation.updatesRowsExcept(
                        newerRuns.getFirst().time(),
                        hasUnchangedRows ? Instant.EPOCH : newerRuns.getLast().time());
    }

    private void addOlderFileViolation(Run.Input newerInput, String newerDescription) {
        boolean isCertain = compareAge(newerInput) == RelativeAge.OLDER;
        violations.add(new MergeViolation(
                MergeViolation.Kind.OLDER_FILE,
                stagedImport.input().name() + (isCertain ? " is" : " may be") + " older than " + newerDescription
                        + (isCertain ? "" : ": the dates in the names have more than one reading")
                        + ". Merging it could revert newer data in " + table + ". Confirm that this is meant."));
    }

    private static String describeRun(Run run) {
        return run.input().name() + ", which was imported on " + Run.localTime(run.time()) + " by " + run.user();
    }

    private static String describePlannedImport(StagedImport plannedImport) {
        return plannedImport.input().name() + ", which would be imported before it";
    }
}
