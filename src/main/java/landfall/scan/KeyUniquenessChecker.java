package landfall.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import landfall.base.CancelSignal;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.read.Row;
import landfall.read.RowBlock;
import landfall.read.RowReader;
import landfall.read.RowSource;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.value.CanonicalFormats;
import landfall.value.CharSpan;
import landfall.value.FastPathParser;
import landfall.value.ValueParser;

/// Checks several candidate keys for duplicates in one pass, using hashes of their parsed values. A hash collision can
/// cause a false duplicate, but never a missed one.
final class KeyUniquenessChecker implements AutoCloseable {
    /// Maximum number of hashes held in memory, summed over all candidates. Each takes 16 bytes with its line
    /// number.
    static final int MAX_HASHES_IN_MEMORY = 1 << 21;

    private final Map<Integer, ColumnSpec> columnsByField;
    private final Map<List<Integer>, ExternalDuplicateFinder> findersByCandidate = new LinkedHashMap<>();

    KeyUniquenessChecker(List<List<Integer>> candidates, Map<Integer, ColumnSpec> columnsByField) {
        this.columnsByField = columnsByField;
        candidates.forEach(fieldIndexes -> findersByCandidate.put(
                fieldIndexes, new ExternalDuplicateFinder(MAX_HASHES_IN_MEMORY / candidates.size())));
    }

    static DuplicateKeySummary findDuplicatesInFile(
            RowSource source, Map<Integer, ColumnSpec> keyColumnsByField, ProgressMonitor monitor) {
        List<Integer> fieldIndexes =
                keyColumnsByField.keySet().stream().sorted().toList();
        try (KeyUniquenessChecker checker = new KeyUniquenessChecker(List.of(fieldIndexes), keyColumnsByField)) {
            checker.readFile(source, monitor);
            return lookUpKeyValue(
                    checker.findDuplicates(fieldIndexes, monitor.cancelSignal()),
                    fieldIndexes,
                    source,
                    monitor.cancelSignal());
        }
    }

    void readFile(RowSource source, ProgressMonitor monitor) {
        try (RowReader reader = source.openReader()) {
            reader.readAll(
                    monitor.beginCountedStage(Progress.Stage.CHECKING_KEYS),
                    () -> this,
                    (checker, block) -> checker.addRows(block.rows()));
        }
    }

    void addRows(List<Row> rows) {
        Map<Integer, long[]> hashesByField = new HashMap<>();
        long[] lines = new long[rows.size()];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = rows.get(i).getLineNumber();
        }
        findersByCandidate.forEach((fieldIndexes, finder) -> finder.add(
                combineHashes(fieldIndexes.stream()
                        .map(fieldIndex -> hashesByField.computeIfAbsent(
                                fieldIndex,
                                _ -> hashColumn(rows, fieldIndex, requireNonNull(columnsByField.get(fieldIndex)))))
                        .toList()),
                lines));
    }

    DuplicateKeySummary findDuplicates(List<Integer> fieldIndexes, CancelSignal cancelSignal) {
        return requireNonNull(findersByCandidate.get(fieldIndexes)).findDuplicates(cancelSignal);
    }

    static long[] hashColumn(List<Row> rows, int fieldIndex, ColumnSpec column) {
        ValueParser parser = new ValueParser(column);
        boolean storedAsLong = ValueParser.Storage.of(column) == ValueParser.Storage.LONG;
        long[] hashes = new long[rows.size()];
        FastPathParser fastPathParser = new FastPathParser(column);
        for (int i = 0; i < hashes.length; i++) {
            Row row = rows.get(i);
            long number = storedAsLong && row.getCellStart(fieldIndex) < row.getCellEnd(fieldIndex)
                    ? fastPathParser.parseLong(row.getChars(), row.getCellStart(fieldIndex), row.getCellEnd(fieldIndex))
                    : CanonicalFormats.NO_MATCH;
            if (number != CanonicalFormats.NO_MATCH) {
                hashes[i] = HashFunctions.mix(number);
                continue;
            }
            CharSpan cell = requireNonNullElseGet(row.getCellSpan(fieldIndex), () -> CharSpan.of(""));
            hashes[i] = storedAsLong && parser.parse(cell) == null && !parser.isNull()
                    ? HashFunctions.mix(parser.getLong())
                    : HashFunctions.of(column.type() == ColumnType.STRING ? cell : cell.trim());
        }
        return hashes;
    }

    static long[] combineHashes(List<long[]> columnHashes) {
        long[] combined = columnHashes.size() == 1
                ? columnHashes.getFirst()
                : columnHashes.getFirst().clone();
        for (long[] hashes : columnHashes.subList(1, columnHashes.size())) {
            Arrays.setAll(combined, i -> HashFunctions.combine(combined[i], hashes[i]));
        }
        return combined;
    }

    /// Returns `duplicates` with its key value set, by reading `source` up to `duplicates.firstLine()`. Returns it
    /// unchanged if its count is 0.
    static DuplicateKeySummary lookUpKeyValue(
            DuplicateKeySummary duplicates, List<Integer> fieldIndexes, RowSource source, CancelSignal cancelSignal) {
        try (RowReader reader = source.openReader()) {
            for (RowBlock block = duplicates.count() == 0 ? null : reader.next();
                    block != null;
                    block = reader.next()) {
                cancelSignal.check();
                for (Row row : block.rows()) {
                    if (row.getLineNumber() == duplicates.firstLine()) {
                        String keyValue = fieldIndexes.stream()
                                .map(fieldIndex -> requireNonNullElse(row.getCell(fieldIndex), ""))
                                .collect(joining(", "));
                        return new DuplicateKeySummary(
                                duplicates.count(), duplicates.firstLine(), duplicates.duplicateLine(), keyValue);
                    }
                }
            }
        }
        return duplicates;
    }

    @Override
    public void close() {
        findersByCandidate.values().forEach(ExternalDuplicateFinder::close);
    }
}
