package landfall.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.read.InvalidRow;
import landfall.read.ReadStatistics;
import landfall.read.Row;
import landfall.read.RowReader;
import landfall.read.RowSource;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import org.jspecify.annotations.Nullable;

/// The result of scanning every row of a file. Proposes specs and validates column edits without rereading the file.
public final class FileScan {
    private static final int MAX_RETAINED_INVALID_ROWS = 20;
    /// Maximum number of distinct values, summed over all columns, that are counted exactly for [ColumnSummary].
    private static final int MAX_DISTINCT_VALUES = 100_000;

    private final RowSource source;
    private final List<ColumnProfile> profiles;
    private final ReadStatistics statistics;
    private final List<InvalidRow> firstInvalidRows;
    private final KeySuggestion keySuggestion;
    private final Map<Answers, ValueFormatResolver> formatResolvers = new ConcurrentHashMap<>();

    private final Set<Option> options;

    /// The profiles with workbook percentages and times read as stored, or null until a column needs them.
    private @Nullable List<ColumnProfile> storedValueProfiles;

    /// Optional results to compute in addition to the column types.
    public enum Option {
        KEYS,
        /// Value ranges, histograms and most frequent values.
        SUMMARIES
    }

    private FileScan(
            RowSource source,
            List<ColumnProfile> profiles,
            ReadStatistics statistics,
            List<InvalidRow> firstInvalidRows,
            KeySuggestion keySuggestion,
            Set<Option> options) {
        this.options = options;
        this.source = source;
        this.profiles = profiles;
        this.statistics = statistics;
        this.firstInvalidRows = firstInvalidRows;
        this.keySuggestion = keySuggestion;
    }

    public static FileScan of(RowSource source, Set<Option> options, ProgressMonitor monitor) {
        ProgressMonitor.RowCounter progress = monitor.beginCountedStage(Progress.Stage.SCANNING);
        int maxDistinctValues = computeMaxDistinctValues(source, options);
        List<HeaderHeuristics> heuristics =
                source.listColumnHeaders().stream().map(HeaderHeuristics::new).toList();
        List<InvalidRow> invalidRows = new ArrayList<>();
        try (RowReader reader = source.openReader();
                KeyFinder keyFinder = new KeyFinder(source, heuristics, options.contains(Option.KEYS))) {
            List<Profiler> profilers =
                    reader.readAll(progress, () -> new Profiler(heuristics, maxDistinctValues), (profiler, block) -> {
                        profiler.addRows(block.rows());
                        keyFinder.addRows(block.rows());
                        retainFirstRows(invalidRows, block.invalidRows());
                    });
            source.getTableFile().requireRows(reader.getStatistics());
            List<ColumnProfile> mergedProfiles = mergeProfiles(profilers);
            return new FileScan(
                    source,
                    mergedProfiles,
                    reader.getStatistics(),
                    invalidRows,
                    keyFinder.findKey(mergedProfiles, monitor),
                    options);
        }
    }

    private static int computeMaxDistinctValues(RowSource source, Set<Option> options) {
        return options.contains(Option.SUMMARIES) ? Math.min(2000, MAX_DISTINCT_VALUES / source.getColumnCount()) : 0;
    }

    private static List<ColumnProfile> mergeProfiles(List<Profiler> profilers) {
        List<ColumnProfile> mergedProfiles = profilers.getFirst().finish();
        profilers.stream()
                .skip(1)
                .map(Profiler::finish)
                .forEach(partialProfiles -> IntStream.range(0, partialProfiles.size())
                        .forEach(i -> mergedProfiles.get(i).addAll(partialProfiles.get(i))));
        return mergedProfiles;
    }

    private static void retainFirstRows(List<InvalidRow> retainedRows, List<InvalidRow> newRows) {
        synchronized (retainedRows) {
            retainedRows.addAll(newRows);
            retainedRows.sort(Comparator.comparingLong(InvalidRow::line));
            retainedRows
                    .subList(Math.min(retainedRows.size(), MAX_RETAINED_INVALID_ROWS), retainedRows.size())
                    .clear();
        }
    }

    /// Proposes a new spec for the file.
    public Proposal proposeSpec(String baseTable, Answers answers) {
        return new SpecProposalBuilder(this, answers).buildNew(baseTable);
    }

    /// Proposes `savedSpec` with its columns widened where this file requires it and the spec allows it.
    public Proposal fitSpec(DataFileSpec savedSpec, Answers answers) {
        return new SpecProposalBuilder(this, answers).buildFromSaved(savedSpec);
    }

    /// Returns `column` changed to the user-selected `type`, sized and formatted for the values at `fieldIndex`.
    public ColumnSpec retypeColumn(int fieldIndex, ColumnSpec column, ColumnType type, Answers answers) {
        return new SpecProposalBuilder(this, answers).retypeColumn(fieldIndex, column, type);
    }

    public Optional<NearMiss> findNearMiss(int fieldIndex, ColumnSpec column, Answers answers) {
        return column.pinned().contains(ColumnSpec.Pin.TYPE) || !column.load()
                ? Optional.empty()
                : new TypeInference(getProfile(fieldIndex, column), getFormatResolver(answers)).findNearMiss(column);
    }

    /// Returns the near misses by column name. `proposedSpec` must have been proposed by this scan, so that its
    /// column indexes equal the field indexes.
    public Map<String, NearMiss> findNearMisses(DataFileSpec proposedSpec, Answers answers) {
        Map<String, NearMiss> nearMissesByColumn = new LinkedHashMap<>();
        for (int fieldIndex = 0; fieldIndex < proposedSpec.columns().size(); fieldIndex++) {
            ColumnSpec column = proposedSpec.columns().get(fieldIndex);
            findNearMiss(fieldIndex, column, answers)
                    .ifPresent(nearMiss -> nearMissesByColumn.put(column.name(), nearMiss));
        }
        return nearMissesByColumn;
    }

    /// Returns one message for each way in which the values at `fieldIndex` violate `column`, such as "12 values
    /// are longer than 50". The list is empty if there is no violation.
    public List<String> validateColumn(int fieldIndex, ColumnSpec column) {
        ColumnProfile profile = getProfile(fieldIndex, column);
        List<String> violations = new ArrayList<>();
        if (profile.uncalculatedFormulas.hasOccurrences()) {
            violations.add(MessageFormatter.formatCount(
                            profile.uncalculatedFormulas.getCount(), "formula has", "formulas have")
                    + " no stored result, " + profile.uncalculatedFormulas.describeLocation());
        }
        OccurrenceCounter failures = profile.countFailures(column);
        if (failures.hasOccurrences()) {
            violations.add(column.type() + " does not fit " + failures.describeFailures() + " ("
                    + MessageFormatter.quote(failures.getFirstValue()) + ")");
        }
        long tooLongCount = column.type().isText() ? profile.countLongerThan(column.width()) : 0;
        if (tooLongCount > 0) {
            violations.add(MessageFormatter.formatCount(tooLongCount, "value is", "values are") + " longer than "
                    + MessageFormatter.formatNumber(column.width()));
        }
        NumberStatistics numberStatistics =
                profile.getNumberStatistics(column.format().decimalMark());
        if (column.type().isDecimal()
                && (numberStatistics.requiredScale > column.scale()
                        || numberStatistics.maxIntegerDigits > column.wholeDigits())) {
            violations.add("Values need " + MessageFormatter.formatCount(numberStatistics.maxIntegerDigits, "digit")
                    + " before the point and " + numberStatistics.requiredScale + " after it");
        }
        OccurrenceCounter nulls = profile.countNulls(column);
        if (!column.nullable() && nulls.hasOccurrences()) {
            violations.add(MessageFormatter.formatCount(nulls.getCount(), "value is", "values are") + " empty, "
                    + nulls.describeLocation());
        }
        return violations;
    }

    public ColumnSummary summarizeColumn(int fieldIndex, ColumnSpec column) {
        return getProfile(fieldIndex, column).buildSummary(column);
    }

    /// Finds the rows that duplicate an earlier row in the fields of `keyColumnsByField`. Rereads the file.
    public DuplicateKeySummary findDuplicates(Map<Integer, ColumnSpec> keyColumnsByField, ProgressMonitor monitor) {
        return KeyUniquenessChecker.findDuplicatesInFile(source, keyColumnsByField, monitor);
    }

    /// Returns whether the field at `fieldIndex` has a value other than nulls, blanks and missing-value tokens.
    public boolean hasValues(int fieldIndex) {
        return getProfile(fieldIndex).valueCount > 0;
    }

    public boolean hasNullMarker(int fieldIndex, ColumnSpec column, String marker) {
        return getProfile(fieldIndex).streamNullMarkers(column.type()).anyMatch(marker::equals);
    }

    public boolean hasTwoDigitYears(int fieldIndex, ColumnSpec column) {
        return getProfile(fieldIndex)
                .getDateStatistics(column.format().dateOrder())
                .twoDigitYears
                .hasOccurrences();
    }

    public RowSource getSource() {
        return source;
    }

    public TableFile getFile() {
        return source.getTableFile();
    }

    public ReadStatistics getStatistics() {
        return statistics;
    }

    /// Returns the first `MAX_RETAINED_INVALID_ROWS` rows that have malformed quoting or the wrong number of
    /// fields.
    public List<InvalidRow> getFirstInvalidRows() {
        return List.copyOf(firstInvalidRows);
    }

    public KeySuggestion getKeySuggestion() {
        return keySuggestion;
    }

    ColumnProfile getProfile(int fieldIndex) {
        return profiles.get(fieldIndex);
    }

    /// Returns the profile of the values as `column` reads them. If it reads workbook percentages or times as
    /// stored, the first call rereads the file.
    ColumnProfile getProfile(int fieldIndex, ColumnSpec column) {
        return column.format().readsStoredValues() && getProfile(fieldIndex).hasDisplayFormats
                ? getStoredValueProfiles().get(fieldIndex)
                : getProfile(fieldIndex);
    }

    private synchronized List<ColumnProfile> getStoredValueProfiles() {
        if (storedValueProfiles == null) {
            List<HeaderHeuristics> heuristics =
                    profiles.stream().map(profile -> profile.heuristics).toList();
            try (RowReader reader = source.openReader()) {
                storedValueProfiles = mergeProfiles(reader.readAll(
                        ProgressMonitor.createSilent().beginCountedStage(Progress.Stage.SCANNING),
                        () -> new Profiler(heuristics, computeMaxDistinctValues(source, options)),
                        (profiler, block) -> profiler.addRows(
                                block.rows().stream().map(Row::toStoredValues).toList())));
            }
        }
        return storedValueProfiles;
    }

    ValueFormatResolver getFormatResolver(Answers answers) {
        return formatResolvers.computeIfAbsent(
                answers, currentAnswers -> new ValueFormatResolver(getFile(), profiles, currentAnswers));
    }
}
