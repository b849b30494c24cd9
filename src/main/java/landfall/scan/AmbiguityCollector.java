package landfall.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.Question;
import landfall.spec.TextForm;
import org.jspecify.annotations.Nullable;

/// Collects the questions of one [Proposal]. Columns with the same kind of ambiguity share one question.
final class AmbiguityCollector {
    private static final int MAX_RENAME_CANDIDATES = 5;

    private record AmbiguousColumn(ColumnSpec column, ColumnProfile profile) {}

    private final List<Question> questions = new ArrayList<>();
    private final List<AmbiguousColumn> ambiguousMarkColumns = new ArrayList<>();
    private final List<AmbiguousColumn> ambiguousOrderColumns = new ArrayList<>();
    private @Nullable Question markConflictQuestion;
    private @Nullable Question orderConflictQuestion;

    void addAmbiguousFormats(ColumnSpec column, ColumnProfile profile, boolean markAmbiguous, boolean orderAmbiguous) {
        if (markAmbiguous && column.type().isNumber()) {
            ambiguousMarkColumns.add(new AmbiguousColumn(column, profile));
        }
        if (orderAmbiguous && column.type().isTemporal()) {
            ambiguousOrderColumns.add(new AmbiguousColumn(column, profile));
        }
    }

    void addFormatConflicts(ColumnSpec column, ColumnProfile profile, Answers answers) {
        DecimalMark mark = column.format().decimalMark();
        if (mark != null
                && answers.decimalMark() == null
                && markConflictQuestion == null
                && !profile.findBestMarks().contains(mark)) {
            OccurrenceCounter failures = profile.getNumberStatistics(mark).failures;
            markConflictQuestion = ValueFormatResolver.createMarkQuestion(
                    describeConflict(column, "a " + mark.label(), failures), failures.getFirstValue());
        }
        DateOrder order = column.format().dateOrder();
        if (order != null && answers.dateOrder() == null && orderConflictQuestion == null) {
            OccurrenceCounter failures = profile.getDateStatistics(order).failures;
            DateOrder bestOrder = profile.findBestOrders().getFirst();
            if (failures.getCount()
                    > profile.getDateStatistics(bestOrder).failures.getCount()) {
                orderConflictQuestion = ValueFormatResolver.createOrderQuestion(
                        describeConflict(column, "the " + order.label(), failures),
                        failures.getFirstValue(),
                        List.of(bestOrder, order),
                        column.format().firstYear());
            }
        }
    }

    /// Adds a question about the values of `form`, to which the saved decimal mark or date order of `column` may
    /// not apply. A conflict that was added earlier takes precedence.
    void addUnprovenForm(ColumnSpec column, ColumnProfile profile, TextForm form) {
        DecimalMark mark = column.format().decimalMark();
        DateOrder order = column.format().dateOrder();
        if (order != null && orderConflictQuestion == null) {
            OccurrenceCounter dates = requireNonNull(
                    profile.getDateStatistics(order).countersByForm.get(form));
            orderConflictQuestion = ValueFormatResolver.createOrderQuestion(
                    describeUnprovenForm(column, "the " + order.label(), dates),
                    dates.getFirstValue(),
                    Stream.of(DateOrder.values())
                            .filter(candidate -> candidate != DateOrder.YMD
                                    || order == DateOrder.YMD
                                    || form == TextForm.SHORT_DASH_DATE)
                            .toList(),
                    column.format().firstYear());
        } else if (order == null && mark != null && markConflictQuestion == null) {
            OccurrenceCounter numbers = profile.getNumberStatistics(mark).markDependent;
            markConflictQuestion = ValueFormatResolver.createMarkQuestion(
                    describeUnprovenForm(column, "a " + mark.label(), numbers), numbers.getFirstValue());
        }
    }

    private static String describeUnprovenForm(ColumnSpec column, String savedFormatLabel, OccurrenceCounter values) {
        return "The spec reads " + column.name() + " with " + savedFormatLabel + ", but earlier files were written"
                + " differently, and nothing in this file confirms it for " + values.getFirstValue() + " ("
                + values.describeLocation() + "). How is this file written?";
    }

    /// Adds a question if `column` would store identifiers that have lost digits, and its type was not chosen.
    void addRoundedIdentifiers(ColumnSpec column, ColumnProfile profile) {
        OccurrenceCounter identifiers = profile.countRoundedIdentifiers();
        boolean acceptsExponents =
                column.type() == ColumnType.STRING || column.type().isDecimal();
        if (identifiers.hasOccurrences() && acceptsExponents && !column.pinned().contains(ColumnSpec.Pin.TYPE)) {
            questions.add(new Question(
                    column.name() + " has " + identifiers.getFirstValue() + " (" + identifiers.describeLocation()
                            + "). A spreadsheet rounds long identifiers to that form, and their digits are lost."
                            + " Use the original file if you can.",
                    List.of(new Question.Choice(
                            "Load the values as written",
                            "--type " + MessageFormatter.quoteShellArgument(column.name() + "=" + ColumnType.STRING),
                            answers -> answers.withType(column.name(), ColumnType.STRING)))));
        }
    }

    void addQuestion(Question question) {
        questions.add(question);
    }

    private static String describeConflict(ColumnSpec column, String savedFormatLabel, OccurrenceCounter failures) {
        return "The spec reads " + column.name() + " with " + savedFormatLabel + ", which does not fit "
                + failures.describeFailures() + ". How is this file written?";
    }

    /// Adds one question per column in `missingColumns`. Throws if `matchedColumnCount` is 0, the spec has no
    /// existing table, and more than `MAX_RENAME_CANDIDATES` columns are missing.
    ///
    /// @param unmatchedHeaders the headers that match no column of `spec`; each may be the new name of a missing
    ///     column
    void addMissingColumns(
            TableFile file,
            DataFileSpec spec,
            int matchedColumnCount,
            List<ColumnSpec> missingColumns,
            List<String> unmatchedHeaders) {
        if (matchedColumnCount == 0 && spec.existingTable() == null && missingColumns.size() > MAX_RENAME_CANDIDATES) {
            throw LandfallException.refused(
                    "The file has none of the spec's columns",
                    file.getName() + " has none of the columns of the spec " + spec.key() + ". It has "
                            + MessageFormatter.formatList(file.getHeader()) + ". Import it under another name.");
        }
        for (ColumnSpec column : missingColumns) {
            String columnName = column.name();
            List<Question.Choice> choices = new ArrayList<>();
            unmatchedHeaders.stream()
                    .filter(header -> !header.isEmpty())
                    .sorted(Comparator.comparingLong(header -> -countSharedBigrams(header, columnName)))
                    .limit(MAX_RENAME_CANDIDATES)
                    .forEach(header -> choices.add(new Question.Choice(
                            header + " is its new name",
                            "--map " + MessageFormatter.quoteShellArgument(header + "=" + columnName),
                            answers -> answers.withMapping(header, columnName))));
            if (!column.key()) {
                choices.add(new Question.Choice(
                        "Go on without it, and keep the values the table has",
                        "--absent " + MessageFormatter.quoteShellArgument(columnName),
                        answers -> answers.withAbsent(columnName)));
            }
            questions.add(new Question(
                    file.getName() + " has no column " + columnName
                            + (column.key() ? ", which is part of the key." : ".")
                            + (unmatchedHeaders.isEmpty() ? "" : " Was it renamed?"),
                    choices));
        }
    }

    private static long countSharedBigrams(String first, String second) {
        String foldedFirst = MessageFormatter.normalizeName(first);
        String foldedSecond = MessageFormatter.normalizeName(second);
        return IntStream.range(1, foldedFirst.length())
                .filter(i -> foldedSecond.contains(foldedFirst.substring(i - 1, i + 1)))
                .count();
    }

    List<Question> buildQuestions() {
        List<Question> allQuestions = new ArrayList<>(questions);
        if (markConflictQuestion != null) {
            allQuestions.add(markConflictQuestion);
        } else if (!ambiguousMarkColumns.isEmpty()) {
            allQuestions.add(ValueFormatResolver.createMarkQuestion(
                    "Nothing in the file shows whether " + formatSubjectAndVerb(ambiguousMarkColumns)
                            + " a decimal point or a decimal comma.",
                    ambiguousMarkColumns
                            .getFirst()
                            .profile
                            .getNumberStatistics(DecimalMark.POINT)
                            .markDependent
                            .getFirstValue()));
        }
        if (orderConflictQuestion != null) {
            allQuestions.add(orderConflictQuestion);
        } else if (!ambiguousOrderColumns.isEmpty()) {
            AmbiguousColumn firstColumn = ambiguousOrderColumns.getFirst();
            List<DateOrder> candidateOrders = firstColumn.profile.findBestOrders();
            allQuestions.add(ValueFormatResolver.createOrderQuestion(
                    "Nothing in the file shows whether " + formatSubjectAndVerb(ambiguousOrderColumns) + " "
                            + candidateOrders.stream()
                                    .map(order -> "the " + order.label())
                                    .collect(joining(" or ")) + ".",
                    firstColumn
                            .profile
                            .getDateStatistics(candidateOrders.getFirst())
                            .getOrderExample(),
                    candidateOrders,
                    firstColumn.column.format().firstYear()));
        }
        return allQuestions;
    }

    private static String formatSubjectAndVerb(List<AmbiguousColumn> ambiguousColumns) {
        return MessageFormatter.formatList(ambiguousColumns.stream()
                        .map(ambiguousColumn -> ambiguousColumn.column.name())
                        .toList())
                + (ambiguousColumns.size() == 1 ? " has" : " have");
    }
}
