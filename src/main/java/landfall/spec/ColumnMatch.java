package landfall.spec;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;

/// Maps each column of a spec to a field of a file: by header, ignoring order, case and spacing, or by position if the
/// file has no header.
public final class ColumnMatch {
    public static final int ABSENT = -1;

    private final List<ColumnSpec> columns;
    private final List<String> headers;
    private final int[] fieldIndexes;
    private final boolean[] fieldMatched;

    /// Matches `columns` to `headers`.
    ///
    /// @param mapping maps a header to the name of its column; these entries take precedence
    public ColumnMatch(List<ColumnSpec> columns, List<String> headers, boolean hasHeader, Map<String, String> mapping) {
        this.columns = columns;
        this.headers = headers;
        fieldIndexes = new int[columns.size()];
        fieldMatched = new boolean[headers.size()];
        Arrays.fill(fieldIndexes, ABSENT);
        if (!hasHeader) {
            matchByLabel(_ -> "", _ -> "");
            return;
        }
        Map<String, String> normalizedMapping = new HashMap<>();
        mapping.forEach((header, name) ->
                normalizedMapping.put(MessageFormatter.normalizeName(header), MessageFormatter.normalizeName(name)));
        matchByLabel(
                column -> MessageFormatter.normalizeName(column.name()),
                header -> normalizedMapping.get(MessageFormatter.normalizeName(header)));
        matchByLabel(ColumnSpec::header, header -> header);
        matchByLabel(column -> MessageFormatter.normalizeName(column.header()), MessageFormatter::normalizeName);
        matchByLabel(column -> MessageFormatter.normalizeName(column.name()), MessageFormatter::normalizeName);
    }

    /// Matches, in order, the unmatched columns and fields that have equal labels. A field with a null label is
    /// skipped.
    private void matchByLabel(Function<ColumnSpec, String> columnLabel, Function<String, @Nullable String> fieldLabel) {
        Map<String, Deque<Integer>> unmatchedByLabel = new HashMap<>();
        for (int fieldIndex : getUnmatchedFieldIndexes()) {
            String label = fieldLabel.apply(headers.get(fieldIndex));
            if (label != null) {
                unmatchedByLabel.computeIfAbsent(label, _ -> new ArrayDeque<>()).add(fieldIndex);
            }
        }
        for (int i = 0; i < fieldIndexes.length && !unmatchedByLabel.isEmpty(); i++) {
            Deque<Integer> candidateIndexes =
                    fieldIndexes[i] == ABSENT ? unmatchedByLabel.get(columnLabel.apply(columns.get(i))) : null;
            if (candidateIndexes != null && !candidateIndexes.isEmpty()) {
                fieldIndexes[i] = candidateIndexes.remove();
                fieldMatched[fieldIndexes[i]] = true;
            }
        }
    }

    /// Returns the index of the field for the column at `columnIndex`, or `ABSENT`.
    public int getFieldIndex(int columnIndex) {
        return fieldIndexes[columnIndex];
    }

    /// Returns the indexes of the fields that match no column.
    public List<Integer> getUnmatchedFieldIndexes() {
        return IntStream.range(0, fieldMatched.length)
                .filter(fieldIndex -> !fieldMatched[fieldIndex])
                .boxed()
                .toList();
    }

    /// Returns the loaded columns that have no field and are either required or part of the key.
    public List<ColumnSpec> getMissingColumns() {
        return IntStream.range(0, fieldIndexes.length)
                .filter(i -> fieldIndexes[i] == ABSENT)
                .mapToObj(columns::get)
                .filter(column -> column.load() && (!column.optional() || column.key()))
                .toList();
    }

    /// Returns whether no column is missing and every unmatched field has an empty header.
    public boolean isExact() {
        return getMissingColumns().isEmpty()
                && getUnmatchedFieldIndexes().stream()
                        .allMatch(fieldIndex -> headers.get(fieldIndex).isEmpty());
    }

    public int getMatchedCount() {
        return fieldMatched.length - getUnmatchedFieldIndexes().size();
    }
}
