package landfall.scan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.ProgressMonitor;
import landfall.read.Row;
import landfall.read.RowBlock;
import landfall.read.RowReader;
import landfall.read.RowSource;
import landfall.spec.Answers;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnSpec;

/// Finds the smallest set of identifier columns that is unique and non-null in the whole file. The highest-ranked
/// candidates are checked during the scan; the file is reread for other candidates only if those fail.
final class KeyFinder implements AutoCloseable {
    private static final int MAX_SAMPLE_CHARACTERS = 16 << 20;
    private static final int SAMPLE_CELL_COUNT = 40_000;
    private static final int CANDIDATES_DURING_SCAN = 2;
    private static final int CANDIDATES_PER_EXTRA_PASS = 16;
    private static final int MAX_EXTRA_PASSES = 4;

    private final RowSource source;
    private final Map<Integer, ColumnSpec> columnsByField = new HashMap<>();
    private final KeyCandidates candidates;
    private final List<List<Integer>> initialCandidates;
    private final KeyUniquenessChecker initialChecker;

    KeyFinder(RowSource source, List<HeaderHeuristics> heuristics, boolean enabled) {
        this.source = source;
        List<Row> sampleRows = enabled ? readSampleRows(source) : List.of();
        Profiler profiler = new Profiler(sampleRows.isEmpty() ? List.of() : heuristics, 0);
        profiler.addRows(sampleRows);
        List<ColumnSpec> sampleColumns = inferColumns(profiler.finish());
        IntStream.range(0, sampleColumns.size())
                .forEach(fieldIndex -> columnsByField.put(fieldIndex, sampleColumns.get(fieldIndex)));
        candidates = new KeyCandidates(sampleRows, sampleColumns, heuristics);
        initialCandidates = Stream.concat(
                        candidates.findBestCandidate().stream(),
                        findSmallestUniqueCandidates().stream().limit(CANDIDATES_DURING_SCAN))
                .distinct()
                .toList();
        initialChecker = new KeyUniquenessChecker(initialCandidates, columnsByField);
    }

    private static List<Row> readSampleRows(RowSource source) {
        int maxRows = Math.max(50, Math.min(2000, SAMPLE_CELL_COUNT / source.getColumnCount()));
        List<Row> sampleRows = new ArrayList<>();
        long characterCount = 0;
        try (RowReader reader = source.openReader()) {
            for (int blockCount = 0; sampleRows.size() < maxRows && blockCount < 50; blockCount++) {
                RowBlock block = reader.next();
                if (block == null) {
                    break;
                }
                sampleRows.addAll(block.rows());
                characterCount += block.rows().stream()
                        .mapToLong(KeyFinder::countCharacters)
                        .sum();
                if (characterCount > MAX_SAMPLE_CHARACTERS) {
                    break;
                }
            }
        }
        return List.copyOf(sampleRows.subList(0, Math.min(maxRows, sampleRows.size())));
    }

    private static long countCharacters(Row row) {
        return IntStream.range(0, row.getFieldCount())
                .mapToLong(i -> row.getCellEnd(i) - row.getCellStart(i))
                .sum();
    }

    private List<ColumnSpec> inferColumns(List<ColumnProfile> profiles) {
        ValueFormatResolver formatResolver = new ValueFormatResolver(source.getTableFile(), profiles, Answers.NONE);
        List<String> headers = source.listColumnHeaders();
        return IntStream.range(0, profiles.size())
                .mapToObj(fieldIndex -> {
                    ColumnProfile profile = profiles.get(fieldIndex);
                    ColumnSpec column =
                            new TypeInference(profile, formatResolver).inferNewColumn(headers.get(fieldIndex));
                    return column.with(draft -> draft.nullable |= profile.blanks.hasOccurrences());
                })
                .toList();
    }

    /// Returns up to `CANDIDATES_DURING_SCAN` candidates that are unique in the sample, all with the smallest
    /// column count for which one exists. Empty if there is none.
    private List<List<Integer>> findSmallestUniqueCandidates() {
        for (int columnCount = 1; columnCount <= 3; columnCount++) {
            List<List<Integer>> uniqueCandidates = candidates
                    .findUniqueInSample(columnCount)
                    .limit(CANDIDATES_DURING_SCAN)
                    .toList();
            if (!uniqueCandidates.isEmpty()) {
                return uniqueCandidates;
            }
        }
        return List.of();
    }

    void addRows(List<Row> rows) {
        initialChecker.addRows(rows);
    }

    KeySuggestion findKey(List<ColumnProfile> profiles, ProgressMonitor monitor) {
        if (initialCandidates.isEmpty()) {
            return KeySuggestion.NONE;
        }
        List<ColumnSpec> inferredColumns = inferColumns(profiles);
        Predicate<List<Integer>> isEligible =
                fieldIndexes -> fieldIndexes.stream().map(inferredColumns::get).allMatch(KeyCandidates::canBeKey);
        List<String> nearMisses = new ArrayList<>();
        for (List<Integer> fieldIndexes :
                initialCandidates.stream().filter(isEligible).toList()) {
            DuplicateKeySummary duplicates = initialChecker.findDuplicates(fieldIndexes, monitor.cancelSignal());
            if (duplicates.count() == 0) {
                return new KeySuggestion(fieldIndexes, nearMisses);
            }
            if (KeyCandidates.isNearlyUnique(duplicates.count(), profiles.getFirst().rowCount)) {
                List<String> columnNames = ColumnNames.fromHeaders(source.listColumnHeaders());
                nearMisses.add(fieldIndexes.stream().map(columnNames::get).collect(joining(" + "))
                        + " would be the key but for "
                        + KeyUniquenessChecker.lookUpKeyValue(duplicates, fieldIndexes, source, monitor.cancelSignal())
                                .describe()
                        + ".");
            }
        }
        initialChecker.close();
        List<List<Integer>> remainingCandidates = Stream.of(1, 2, 3)
                .flatMap(candidates::findUniqueInSample)
                .filter(fieldIndexes -> isEligible.test(fieldIndexes) && !initialCandidates.contains(fieldIndexes))
                .limit(CANDIDATES_PER_EXTRA_PASS * MAX_EXTRA_PASSES)
                .toList();
        for (int startIndex = 0; startIndex < remainingCandidates.size(); startIndex += CANDIDATES_PER_EXTRA_PASS) {
            List<List<Integer>> batch = remainingCandidates.subList(
                    startIndex, Math.min(remainingCandidates.size(), startIndex + CANDIDATES_PER_EXTRA_PASS));
            try (KeyUniquenessChecker checker = new KeyUniquenessChecker(batch, columnsByField)) {
                checker.readFile(source, monitor);
                for (List<Integer> fieldIndexes : batch) {
                    if (checker.findDuplicates(fieldIndexes, monitor.cancelSignal())
                                    .count()
                            == 0) {
                        return new KeySuggestion(fieldIndexes, nearMisses);
                    }
                }
            }
        }
        return new KeySuggestion(List.of(), nearMisses);
    }

    @Override
    public void close() {
        initialChecker.close();
    }
}
