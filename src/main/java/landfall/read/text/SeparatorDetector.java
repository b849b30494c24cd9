package landfall.read.text;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.read.Row;
import landfall.spec.FileFormat;
import org.jspecify.annotations.Nullable;

/// Detects the separator and quoting of a text file. It lists the candidate formats for a sample and selects the one
/// with the highest [SeparatorScore].
final class SeparatorDetector {

    static final List<String> COMMON_SEPARATORS = List.of(",", "\t", ";", "|");
    private static final List<String> RARE_SEPARATORS = List.of("\u001F", "\u0001", "^", "~", "¦", "§", ":", "#", " ");
    private static final Pattern MULTI_CHAR_SEPARATOR =
            Pattern.compile("(?![;\t]+(?![|~^:#*@¦§;\t]))[|~^;:#*@¦§\t]{2,5}");

    private SeparatorDetector() {}

    static FileFormat detect(String text, FileFormat requestedFormat, @Nullable FileFormat savedFormat) {
        LineIndex lines = new LineIndex(text, requestedFormat.rowTerminator());
        int skippedLineCount = requestedFormat.isChosen(FileFormat.Setting.SKIP_LINES)
                ? Math.min(requestedFormat.skipLines(), lines.getLineCount() - 1)
                : 0;
        String sample = text.substring(lines.getLineStart(skippedLineCount));
        FileFormat bestFormat = requestedFormat;
        double bestScore = -1;
        for (FileFormat candidate : listCandidateFormats(text, sample, requestedFormat, savedFormat)) {
            double score = SeparatorScore.getUpperBound(candidate) > bestScore
                    ? SeparatorScore.computeScore(sample, candidate)
                    : 0;
            // More common formats come first, so the earlier candidate is kept in a tie.
            if (score > bestScore + 1e-9) {
                bestFormat = candidate;
                bestScore = score;
            }
        }
        // A writer that quotes values would quote any value with a comma, so an unquoted comma in such a file is a
        // separator.
        boolean isSingleQuotedColumn = bestFormat.columnSeparator().isEmpty()
                && !bestFormat.isFixedWidth()
                && bestFormat.textQualified()
                && (sample.startsWith("\"") || sample.contains("\n\""));
        FileFormat commaFormat = bestFormat.detect(f -> f.columnSeparator(","));
        return isSingleQuotedColumn && SeparatorScore.isSingleColumn(sample, commaFormat) ? commaFormat : bestFormat;
    }

    private static Set<FileFormat> listCandidateFormats(
            String text, String sample, FileFormat requestedFormat, @Nullable FileFormat savedFormat) {
        Set<FileFormat> candidates = new LinkedHashSet<>();
        if (requestedFormat.isChosen(FileFormat.Setting.COLUMN_BREAKS)) {
            candidates.add(requestedFormat);
            return candidates;
        }
        Matcher hint = Row.SEPARATOR_HINT.matcher(text);
        boolean separatorKnown = true;
        List<String> separators;
        if (requestedFormat.isChosen(FileFormat.Setting.COLUMN_SEPARATOR)) {
            separators = List.of(requestedFormat.columnSeparator());
        } else if (hint.lookingAt()) {
            separators = List.of(hint.group(1));
        } else if (savedFormat != null
                && !savedFormat.isFixedWidth()
                && occursInMostLines(savedFormat.columnSeparator(), sample)) {
            separators = List.of(savedFormat.columnSeparator());
        } else {
            separators = findCandidateSeparators(sample);
            separatorKnown = false;
        }
        for (String separator : separators) {
            FileFormat baseFormat = requestedFormat.detect(f -> f.columnSeparator(separator));
            if (savedFormat != null) {
                candidates.add(baseFormat.detect(f -> f.textQualified(savedFormat.textQualified())
                        .quote(savedFormat.quote())
                        .escape(savedFormat.escape())));
            }
            addQuotingVariants(baseFormat, sample, candidates);
        }
        if (!separatorKnown) {
            Stream.of(
                            ColumnBoundaryDetector.detectBreaks(sample, requestedFormat.rowTerminator()),
                            savedFormat == null ? List.<Integer>of() : savedFormat.columnBreaks())
                    .filter(breaks -> !breaks.isEmpty())
                    .forEach(breaks -> candidates.add(
                            requestedFormat.detect(f -> f.columnBreaks(breaks).textQualified(false))));
        }
        return candidates;
    }

    /// Returns whether more than half of the non-blank lines contain `separator`. If not, the file was probably
    /// exported in another format, and the saved separator no longer applies.
    private static boolean occursInMostLines(String separator, String sample) {
        return sample.lines().filter(line -> line.contains(separator)).count() * 2
                > sample.lines().filter(line -> !line.isBlank()).count();
    }

    private static List<String> findCandidateSeparators(String sample) {
        Stream<String> multiCharSeparators = MULTI_CHAR_SEPARATOR
                .matcher(MessageFormatter.truncate(sample, 4096))
                .results()
                .collect(Collectors.groupingBy(MatchResult::group, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(2)
                .map(Map.Entry::getKey);
        // The empty separator is also a candidate. It represents a single-column file.
        return Stream.of(multiCharSeparators, COMMON_SEPARATORS.stream(), Stream.of(""), RARE_SEPARATORS.stream())
                .flatMap(Function.identity())
                .filter(sample::contains)
                .toList();
    }

    private static void addQuotingVariants(FileFormat baseFormat, String sample, Set<FileFormat> candidates) {
        for (char quote : new char[] {'"', '\''}) {
            boolean startsField = sample.charAt(0) == quote
                    || sample.contains("\n" + quote)
                    || (!baseFormat.columnSeparator().isEmpty()
                            && sample.contains(baseFormat.columnSeparator() + quote));
            if (quote == '"' || startsField) {
                FileFormat quotedFormat = baseFormat.detect(
                        f -> f.textQualified(true).quote(quote).escape(quote));
                FileFormat doubledQuoteFormat = quotedFormat.detect(f -> f.escape(quotedFormat.quote()));
                candidates.add(doubledQuoteFormat);
                if (sample.contains("\\" + doubledQuoteFormat.quote())) {
                    candidates.add(doubledQuoteFormat.detect(f -> f.escape('\\')));
                }
            }
            if (quote == '"' && startsField) {
                candidates.add(baseFormat.detect(f -> f.textQualified(false)));
            }
        }
    }
}
