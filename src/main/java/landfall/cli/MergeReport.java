package landfall.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import landfall.base.Json;
import landfall.base.MessageFormatter;
import landfall.catalog.RunCounts;
import landfall.merge.MergeViolation;
import landfall.merge.Plan;
import landfall.task.ImportResult;
import landfall.task.Review;
import org.jspecify.annotations.Nullable;

/// Prints the result or the merge plan of one file or query, as text or as JSON.
record MergeReport(Terminal terminal, String inputName, boolean jsonOutput) {
    private static final int MAX_LISTED_ITEMS = 20;

    static Json countsToJson(RunCounts counts) {
        return new Json()
                .put("read", counts.read())
                .put("loaded", counts.loaded())
                .put("invalid", counts.invalid())
                .put("skipped", counts.skipped())
                .put("corrected", counts.corrected())
                .put("inserted", counts.inserted())
                .put("updated", counts.updated())
                .put("unchanged", counts.unchanged())
                .put("deleted", counts.deleted());
    }

    int printResult(ImportResult result) {
        RunCounts counts = result.counts();
        Plan plan = result.plan();
        String table = plan == null ? result.spec().importTable() : result.run().table();
        terminal.printNotices(result.typedNotices());
        if (jsonOutput) {
            terminal.print(countsToJson(counts)
                    .put("file", inputName)
                    .put("table", table)
                    .put("run", result.run().id())
                    .put("money", plan == null ? null : moneyChangesToJson(plan))
                    .put("notices", result.typedNotices())
                    .put("error", result.laterFailure()));
        } else {
            terminal.print(inputName + " into " + table + ": " + (plan == null ? "" : counts.describeMerge() + ". ")
                    + formatReadCounts(counts));
        }
        if (result.laterFailure() != null) {
            terminal.printDiagnostic(result.laterFailure());
            return Cli.EXIT_FAILED;
        }
        return 0;
    }

    /// Prints `review` and returns the exit status that a real run would have: `EXIT_REFUSED` if it has a violation
    /// outside `allowedViolations`, otherwise 0.
    int printDryRun(Review review, Set<MergeViolation.Kind> allowedViolations) {
        boolean refused = !review.getUnwaivedViolations(allowedViolations).isEmpty();
        terminal.printNotices(review.typedNotices());
        if (jsonOutput) {
            Json output = countsToJson(review.counts())
                    .put("file", inputName)
                    .put("table", review.spec().sourceTable())
                    .put("dryRun", true)
                    .put("columnChanges", review.columnChanges());
            review.plan()
                    .ifPresent(plan -> output.put("money", moneyChangesToJson(plan))
                            .put("changedColumns", plan.changedColumns())
                            .put(
                                    "changedCells",
                                    plan.changedCells().stream()
                                            .map(cell -> new Json()
                                                    .put("line", cell.line())
                                                    .put("key", cell.key())
                                                    .put("column", cell.column())
                                                    .put("old", cell.before())
                                                    .put("new", cell.after()))
                                            .toList())
                            .put("deletedKeys", plan.deletedKeys()));
            terminal.print(output.put("notices", review.typedNotices())
                    .put("error", refused ? review.refusal(allowedViolations) : null));
        } else {
            terminal.print("Dry run of " + inputName + " into " + review.spec().sourceTable() + ". "
                    + formatReadCounts(review.counts()));
            review.plan().ifPresent(plan -> printPlan(review, plan));
        }
        if (refused) {
            terminal.printDiagnostic(review.refusal(allowedViolations));
        }
        return refused ? Cli.EXIT_REFUSED : 0;
    }

    private void printPlan(Review review, Plan plan) {
        terminal.print("It would give " + review.counts().describeMerge() + ".");
        review.columnChanges().forEach(change -> terminal.print(change + "."));
        plan.money()
                .forEach((column, change) -> terminal.print("Net change in " + column + ": " + Plan.signed(change)));
        if (!plan.changedCells().isEmpty()) {
            terminal.print("Changed: "
                    + plan.changedColumns().entrySet().stream()
                            .map(column ->
                                    column.getKey() + " in " + MessageFormatter.formatCount(column.getValue(), "row"))
                            .collect(joining(", ")));
            terminal.printTable(
                    List.of("Line", "Key", "Column", "Old", "New"),
                    plan.changedCells().stream()
                            .limit(MAX_LISTED_ITEMS)
                            .map(cell -> List.of(
                                    String.valueOf(cell.line()),
                                    cell.key(),
                                    cell.column(),
                                    formatValue(cell.before()),
                                    formatValue(cell.after()))));
            long omittedCellCount = plan.changedColumns().values().stream()
                            .mapToLong(Long::longValue)
                            .sum()
                    - MAX_LISTED_ITEMS;
            if (omittedCellCount > 0) {
                terminal.print("And " + MessageFormatter.formatCount(omittedCellCount, "more cell") + ".");
            }
        }
        if (!plan.deletedKeys().isEmpty()) {
            terminal.print("Deleted: "
                    + plan.deletedKeys().stream().limit(MAX_LISTED_ITEMS).collect(joining("; "))
                    + (plan.deleted() > MAX_LISTED_ITEMS ? "; and more" : ""));
        }
    }

    private static String formatValue(@Nullable String value) {
        return value == null
                ? "null"
                : value.isEmpty() || !value.equals(value.strip()) ? MessageFormatter.quote(value) : value;
    }

    private static Json moneyChangesToJson(Plan plan) {
        Json moneyChanges = new Json();
        plan.money().forEach((column, change) -> moneyChanges.put(column, change.toPlainString()));
        return moneyChanges;
    }

    private static String formatReadCounts(RunCounts counts) {
        return "Read " + MessageFormatter.formatCount(counts.read(), "row") + ": "
                + MessageFormatter.formatNumber(counts.loaded())
                + " loaded, " + MessageFormatter.formatNumber(counts.invalid()) + " invalid, "
                + MessageFormatter.formatNumber(counts.skipped()) + " skipped.";
    }
}
