package landfall.scan;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.Question;
import landfall.spec.TextForm;
import landfall.spec.ValueFormat;
import landfall.value.DateParser;
import landfall.value.NumberParser;
import org.jspecify.annotations.Nullable;

/// Resolves the decimal mark and date order of each column from, in order: the user's answer, the column's values, and
/// the file's other columns. If none decides, the result is ambiguous and needs a [Question].
final class ValueFormatResolver {
    /// A resolved decimal mark or date order. `ambiguous` is true if no evidence favors `value` over the
    /// alternatives.
    record Resolution<T>(T value, boolean ambiguous) {}

    private final Answers answers;
    private final TableFile file;
    private final Set<DecimalMark> provenMarks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> provenOrders = EnumSet.noneOf(DateOrder.class);

    /// The date forms for which a value of the file excludes every order but one.
    private final Map<DateOrder, Set<TextForm>> provenDateForms = new EnumMap<>(DateOrder.class);

    ValueFormatResolver(TableFile file, List<ColumnProfile> profiles, Answers answers) {
        this.file = file;
        this.answers = answers;
        for (ColumnProfile profile : profiles) {
            List<DecimalMark> marks = profile.findBestMarks();
            if (marks.size() == 1
                    && !profile.heuristics.isCode()
                    && hasFewFailures(profile.getNumberStatistics(marks.getFirst()).failures, profile)) {
                provenMarks.add(marks.getFirst());
            }
            List<DateOrder> orders = profile.findBestOrders();
            if (orders.size() == 1 && hasFewFailures(profile.getDateStatistics(orders.getFirst()).failures, profile)) {
                provenOrders.add(orders.getFirst());
                provenDateForms
                        .computeIfAbsent(orders.getFirst(), _ -> EnumSet.noneOf(TextForm.class))
                        .addAll(listProvenDateForms(profile, orders.getFirst()));
            }
        }
    }

    private static Set<TextForm> listProvenDateForms(ColumnProfile profile, DateOrder order) {
        return profile.getDateStatistics(order == DateOrder.DMY ? DateOrder.MDY : DateOrder.DMY).failedForms;
    }

    /// Returns the forms of the values in `profile` that depend on the decimal mark or date order of `format`.
    Set<TextForm> listForms(ColumnProfile profile, ValueFormat format) {
        if (format.dateOrder() != null) {
            return profile.getDateStatistics(format.dateOrder()).countersByForm.keySet();
        }
        return format.decimalMark() == null
                ? Set.of()
                : profile.getNumberStatistics(format.decimalMark())
                        .listForms(file.getFormat().columnSeparator());
    }

    /// Returns a form of the values in `profile` for which neither an earlier file nor this one proves the decimal
    /// mark or date order of `format`. Returns empty if there is none, or if the user has answered.
    Optional<TextForm> findUnprovenForm(ColumnProfile profile, ValueFormat format) {
        return listForms(profile, format).stream()
                .filter(form -> !answers.keptFormats() && !format.appliesTo(form) && !isProven(profile, format, form))
                .findFirst();
    }

    private boolean isProven(ColumnProfile profile, ValueFormat format, TextForm form) {
        DateOrder order = format.dateOrder();
        if (order != null) {
            return answers.dateOrder() != null
                    || (profile.findBestOrders().equals(List.of(order))
                            && listProvenDateForms(profile, order).contains(form))
                    || (provenOrders.size() == 1
                            && provenDateForms.getOrDefault(order, Set.of()).contains(form));
        }
        return answers.decimalMark() != null
                || findUnambiguousFormat(profile.findBestMarks(), null, provenMarks)
                        .equals(Optional.ofNullable(format.decimalMark()))
                || (format.decimalMark() == DecimalMark.POINT && hasPointCurrency(profile));
    }

    /// Returns whether the values have the symbol of a currency that is written with a decimal point.
    private static boolean hasPointCurrency(ColumnProfile profile) {
        return profile.getNumberStatistics(DecimalMark.POINT)
                .findMostFrequentUnit()
                .matches("[$£¥₹]");
    }

    /// Returns whether a value such as `1.000` in an Integer column could be either 1 or 1000.
    boolean hasAmbiguousZeroFractions(ColumnProfile profile) {
        return findUnambiguousFormat(profile.findBestMarks(), answers.decimalMark(), provenMarks)
                        .isEmpty()
                && !file.getFormat().columnSeparator().equals(",")
                && profile.pointStatistics.nonIntegers.hasOccurrences()
                && profile.pointStatistics.markDependent.hasOccurrences()
                && !profile.pointStatistics.countIntegerFailures().hasOccurrences();
    }

    private static boolean hasFewFailures(OccurrenceCounter failures, ColumnProfile profile) {
        return !failures.hasOccurrences() || TypeInference.isNearMiss(failures, profile.valueCount);
    }

    Resolution<DecimalMark> resolveDecimalMark(ColumnProfile profile) {
        List<DecimalMark> bestFormats = profile.findBestMarks();
        Optional<DecimalMark> resolvedMark = findUnambiguousFormat(bestFormats, answers.decimalMark(), provenMarks);
        if (resolvedMark.isPresent()) {
            return new Resolution<>(resolvedMark.get(), false);
        }
        // The remaining values have the form 1.234 or 1,234. Files with decimal commas usually use semicolon
        // separators.
        NumberStatistics statistics = profile.getNumberStatistics(DecimalMark.POINT);
        String separator = file.getFormat().columnSeparator();
        boolean pointIsLikely = hasPointCurrency(profile)
                || separator.equals(",")
                || file.hasTypedNumbers()
                || (!separator.equals(";")
                        && !statistics.markDependent.getFirstValue().contains(","));
        return new Resolution<>(
                DecimalMark.POINT,
                statistics.markDependent.hasOccurrences() && (!pointIsLikely || provenMarks.size() > 1));
    }

    Resolution<DateOrder> resolveDateOrder(ColumnProfile profile) {
        List<DateOrder> bestFormats = profile.findBestOrders();
        return findUnambiguousFormat(bestFormats, answers.dateOrder(), provenOrders)
                .map(order -> new Resolution<>(order, false))
                .orElse(new Resolution<>(
                        bestFormats.getFirst(),
                        profile.getDateStatistics(bestFormats.getFirst())
                                .orderDependent
                                .hasOccurrences()));
    }

    /// Returns `answer` if it is non-null, unless the file's columns prove several formats and this column has a
    /// single best one. Otherwise returns the only best format, or the only best format in `provenFormats`, or
    /// empty.
    private static <T> Optional<T> findUnambiguousFormat(
            List<T> bestFormats, @Nullable T answer, Set<T> provenFormats) {
        if (answer != null && (bestFormats.size() > 1 || provenFormats.size() < 2)) {
            return Optional.of(answer);
        }
        List<T> candidates = bestFormats.size() == 1
                ? bestFormats
                : bestFormats.stream().filter(provenFormats::contains).toList();
        return candidates.size() == 1 ? Optional.of(candidates.getFirst()) : Optional.empty();
    }

    static Question createMarkQuestion(String text, String example) {
        NumberParser parser = new NumberParser();
        return new Question(
                text,
                Stream.of(DecimalMark.values())
                        .map(mark -> new Question.Choice(
                                capitalize(mark.label()) + ": " + example + " is "
                                        + (parser.parse(example, mark)
                                                ? parser.getValue().toPlainString()
                                                : "invalid"),
                                "--decimal-mark " + mark,
                                answers -> answers.withDecimalMark(mark)))
                        .toList());
    }

    static Question createOrderQuestion(String text, String example, List<DateOrder> orders, int firstYear) {
        DateParser parser = new DateParser(firstYear);
        return new Question(
                text,
                orders.stream()
                        .map(order -> new Question.Choice(
                                capitalize(order.label()) + ": " + example + " is "
                                        + (parser.parse(example, order) ? formatLongDate(parser) : "invalid"),
                                "--date-order " + order,
                                answers -> answers.withDateOrder(order)))
                        .toList());
    }

    static String formatLongDate(DateParser parser) {
        return DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH)
                .format(LocalDate.ofEpochDay(parser.getEpochDay()));
    }

    private static String capitalize(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
