package landfall.ui.wizard;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.scan.ColumnSummary;
import landfall.scan.FileScan;
import landfall.scan.NearMiss;
import landfall.spec.Answers;
import landfall.spec.ColumnMatch;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.task.PreviewDataFile;
import landfall.ui.grid.ColumnProfileProvider;

/// A [ColumnProfileProvider] backed by a [FileScan].
final class ScanProfileProvider implements ColumnProfileProvider {
    private record ColumnValidationResult(ColumnSpec column, List<String> errors, Optional<NearMiss> nearMiss) {}

    private final FileScan scan;
    private final ColumnMatch columnMatch;
    private final Answers answers;
    private final List<PreviewDataFile.PreviewRow> previewLines;

    /// Results by column index. Cached because every column is queried after each edit, and few of them have
    /// changed.
    private final Map<Integer, ColumnValidationResult> validationCache = new HashMap<>();

    /// Validates every column, so call it on a background thread.
    ScanProfileProvider(
            FileScan scan, List<ColumnSpec> columns, Answers answers, List<PreviewDataFile.PreviewRow> previewLines) {
        this.scan = scan;
        this.answers = answers;
        this.previewLines = previewLines;
        columnMatch = matchColumns(scan, columns);
        IntStream.range(0, columns.size())
                .forEach(columnIndex -> getValidationResult(columnIndex, columns.get(columnIndex)));
    }

    static ColumnMatch matchColumns(FileScan scan, List<ColumnSpec> columns) {
        return new ColumnMatch(
                columns, scan.getSource().listColumnHeaders(), scan.getSource().hasHeader(), Map.of());
    }

    private ColumnValidationResult getValidationResult(int columnIndex, ColumnSpec column) {
        return validationCache.compute(
                columnIndex,
                (_, cached) -> cached != null && cached.column.equals(column)
                        ? cached
                        : new ColumnValidationResult(
                                column,
                                findFieldIndex(columnIndex)
                                        .filter(_ -> column.load())
                                        .map(fieldIndex -> scan.validateColumn(fieldIndex, column))
                                        .orElse(List.of()),
                                findFieldIndex(columnIndex)
                                        .flatMap(fieldIndex -> scan.findNearMiss(fieldIndex, column, answers))));
    }

    private Optional<Integer> findFieldIndex(int columnIndex) {
        return Optional.of(columnMatch.getFieldIndex(columnIndex))
                .filter(fieldIndex -> fieldIndex != ColumnMatch.ABSENT);
    }

    @Override
    public ColumnSpec changeType(int columnIndex, ColumnSpec column, ColumnType type) {
        return findFieldIndex(columnIndex)
                .map(fieldIndex -> scan.retypeColumn(fieldIndex, column, type, answers))
                .orElseGet(() -> ColumnProfileProvider.super.changeType(columnIndex, column, type));
    }

    @Override
    public List<String> getValidationErrors(int columnIndex, ColumnSpec column) {
        return getValidationResult(columnIndex, column).errors;
    }

    @Override
    public Optional<NearMiss> findNearMiss(int columnIndex, ColumnSpec column) {
        return getValidationResult(columnIndex, column).nearMiss;
    }

    @Override
    public Optional<ColumnSummary> getSummary(int columnIndex, ColumnSpec column) {
        return findFieldIndex(columnIndex).map(fieldIndex -> scan.summarizeColumn(fieldIndex, column));
    }

    @Override
    public String formatSamples(int columnIndex, ColumnSpec column) {
        return findFieldIndex(columnIndex)
                .map(fieldIndex -> previewLines.stream()
                        .filter(line -> line.kind() == PreviewDataFile.Kind.DATA
                                && fieldIndex < line.cells().size())
                        .map(line -> requireNonNullElse(line.cells().get(fieldIndex), ""))
                        .filter(cell -> !cell.isBlank())
                        .distinct()
                        .limit(4)
                        .map(cell -> MessageFormatter.toSingleLine(cell, 40))
                        .collect(joining("  ·  ")))
                .orElse("not in this file");
    }
}
