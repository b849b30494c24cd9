package landfall.scan;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.read.Row;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;

/// Ranks sets of up to three columns as key candidates, and discards those with duplicates in the file's first rows.
final class KeyCandidates {
    private static final int MAX_CANDIDATE_COLUMNS = 12;
    private static final int MAX_CODE_LENGTH = 64;

    /// The likelihood that a column is an identifier. A key needs at least one column ranked above `KEY_PART`.
    private enum IdentifierRank {
        NONE(0),
        KEY_PART(1),
        LEADING_NUMBER(2),
        CODE_PATTERN(3),
        RECORD_NAME(4),
        IDENTIFIER_NAME(5),
        ID(7);

        final int score;

        IdentifierRank(int score) {
            this.score = score;
        }
    }

    private final List<Row> sampleRows;
    private final Map<Integer, IdentifierRank> ranksByField = new LinkedHashMap<>();
    private final Map<Integer, long[]> hashesByField = new HashMap<>();

    KeyCandidates(List<Row> sampleRows, List<ColumnSpec> columns, List<HeaderHeuristics> heuristics) {
        this.sampleRows = sampleRows;
        Map<Integer, IdentifierRank> allRanks = new HashMap<>();
        IntStream.range(0, columns.size())
                .forEach(fieldIndex -> allRanks.put(
                        fieldIndex, rankColumn(fieldIndex, columns.get(fieldIndex), heuristics.get(fieldIndex))));
        allRanks.entrySet().stream()
                .filter(entry -> entry.getValue() != IdentifierRank.NONE)
                .sorted(Comparator.<Map.Entry<Integer, IdentifierRank>>comparingInt(entry -> -entry.getValue().score)
                        .thenComparing(Map.Entry::getKey))
                .limit(MAX_CANDIDATE_COLUMNS)
                .forEach(entry -> {
                    ranksByField.put(entry.getKey(), entry.getValue());
                    hashesByField.put(
                            entry.getKey(),
                            KeyUniquenessChecker.hashColumn(sampleRows, entry.getKey(), columns.get(entry.getKey())));
                });
    }

    static boolean canBeKey(ColumnSpec column) {
        return !column.nullable()
                && column.type() != ColumnType.BOOLEAN
                && !column.type().isDecimal();
    }

    private IdentifierRank rankColumn(int fieldIndex, ColumnSpec column, HeaderHeuristics heuristics) {
        if (!canBeKey(column)
                || heuristics.isQuantity()
                || (heuristics.isRowNumberName() && isRowNumberSequence(fieldIndex))) {
            return IdentifierRank.NONE;
        }
        if (column.type().isTemporal()) {
            return IdentifierRank.KEY_PART;
        }
        boolean isFreeText = streamCells(fieldIndex).anyMatch(cell -> cell.length() > MAX_CODE_LENGTH)
                || streamCells(fieldIndex).filter(cell -> cell.contains(" ")).count() * 2 > sampleRows.size();
        if (heuristics.isNamedIdentifier() && !isFreeText) {
            return Set.of("id", "key").contains(MessageFormatter.normalizeName(column.header()))
                    ? IdentifierRank.ID
                    : IdentifierRank.IDENTIFIER_NAME;
        }
        if (heuristics.isRecordName() && !isFreeText) {
            return IdentifierRank.RECORD_NAME;
        }
        if (heuristics.isKeyPart()) {
            return isFreeText ? IdentifierRank.NONE : IdentifierRank.KEY_PART;
        }
        if (column.type().isText()) {
            // The pattern excludes times of day and number-like text, even though they contain digits.
            boolean allMatchCodePattern = streamCells(fieldIndex)
                    .allMatch(cell -> cell.matches("[\\w/-]*\\d[\\w/-]*") && cell.length() <= MAX_CODE_LENGTH);
            return allMatchCodePattern ? IdentifierRank.CODE_PATTERN : IdentifierRank.NONE;
        }
        return fieldIndex == 0 ? IdentifierRank.LEADING_NUMBER : IdentifierRank.NONE;
    }

    private Stream<String> streamCells(int fieldIndex) {
        return sampleRows.stream().limit(200).map(row -> requireNonNullElse(row.getCell(fieldIndex), ""));
    }

    private boolean isRowNumberSequence(int fieldIndex) {
        List<String> cells = streamCells(fieldIndex).toList();
        return IntStream.of(0, 1)
                .anyMatch(firstNumber -> IntStream.range(0, cells.size())
                        .allMatch(i -> cells.get(i).equals(String.valueOf(firstNumber + i))));
    }

    /// Returns the sets of `columnCount` field indexes that are unique in `sampleRows`, highest score first.
    Stream<List<Integer>> findUniqueInSample(int columnCount) {
        return streamSubsets(ranksByField.keySet().stream().sorted().toList(), columnCount)
                .filter(fieldIndexes -> fieldIndexes.stream()
                        .anyMatch(fieldIndex -> getScore(fieldIndex) > IdentifierRank.KEY_PART.score))
                .sorted(Comparator.<List<Integer>>comparingInt(fieldIndexes ->
                                -fieldIndexes.stream().mapToInt(this::getScore).sum())
                        .thenComparingInt(fieldIndexes -> fieldIndexes.stream()
                                .mapToInt(fieldIndex -> fieldIndex)
                                .sum()))
                .filter(fieldIndexes -> countSampleDuplicates(fieldIndexes) == 0);
    }

    /// Returns the highest-ranked column if its rank is at least `RECORD_NAME` and it is unique or nearly unique in
    /// `sampleRows`; otherwise empty.
    Optional<List<Integer>> findBestCandidate() {
        return ranksByField.keySet().stream()
                .limit(1)
                .filter(fieldIndex -> getScore(fieldIndex) >= IdentifierRank.RECORD_NAME.score)
                .map(List::of)
                .filter(fieldIndexes -> isNearlyUnique(countSampleDuplicates(fieldIndexes), sampleRows.size()))
                .findFirst();
    }

    static boolean isNearlyUnique(long duplicateCount, long rowCount) {
        return duplicateCount <= Math.max(2, rowCount / 10) && duplicateCount * 2 <= rowCount;
    }

    private int getScore(int fieldIndex) {
        return ranksByField.getOrDefault(fieldIndex, IdentifierRank.NONE).score;
    }

    private long countSampleDuplicates(List<Integer> fieldIndexes) {
        long[] sortedHashes = KeyUniquenessChecker.combineHashes(
                        fieldIndexes.stream().map(hashesByField::get).toList())
                .clone();
        Arrays.sort(sortedHashes);
        return IntStream.range(1, sortedHashes.length)
                .filter(i -> sortedHashes[i] == sortedHashes[i - 1])
                .count();
    }

    private static Stream<List<Integer>> streamSubsets(List<Integer> items, int subsetSize) {
        return subsetSize == 0
                ? Stream.of(List.of())
                : IntStream.range(0, items.size())
                        .boxed()
                        .flatMap(i -> streamSubsets(items.subList(i + 1, items.size()), subsetSize - 1)
                                .map(rest -> Stream.concat(Stream.of(items.get(i)), rest.stream())
                                        .toList()));
    }
}
