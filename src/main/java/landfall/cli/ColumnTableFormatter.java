package landfall.cli;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;

/// Formats a spec's columns as terminal table rows: a header row, then one row per column.
final class ColumnTableFormatter {
    private ColumnTableFormatter() {}

    static List<List<String>> formatRows(DataFileSpec spec, Function<ColumnSpec, String> remarkProvider) {
        return Stream.concat(
                        Stream.of(List.of("Column", "Type", "Null", "Key", "Format", "Why")),
                        spec.columns().stream()
                                .map(column -> List.of(
                                        column.name(),
                                        column.load() ? column.typeAndSize() : "not loaded",
                                        column.nullable() ? "yes" : "no",
                                        !column.key() ? "" : spec.keyConfirmed() ? "yes" : "suggested",
                                        column.format().describe(),
                                        remarkProvider.apply(column))))
                .toList();
    }
}
