package landfall.load;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import landfall.db.Dialect;
import landfall.read.RowSource;
import landfall.spec.ColumnMatch;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;

/// The columns that a run loads, and the field index of each in the input rows.
///
/// @param unmappedFieldIndexes the fields that match no column of the spec; a value in one must not be dropped silently
/// @param supportsNul false if text that contains U+0000 is invalid
public record FieldMapping(
        List<ColumnSpec> columns, List<Integer> fieldIndexes, List<Integer> unmappedFieldIndexes, boolean supportsNul) {
    public FieldMapping(List<ColumnSpec> columns, List<Integer> fieldIndexes, List<Integer> unmappedFieldIndexes) {
        this(columns, fieldIndexes, unmappedFieldIndexes, true);
    }

    public static FieldMapping of(DataFileSpec spec, RowSource source) {
        ColumnMatch match = new ColumnMatch(spec.columns(), source.listColumnHeaders(), source.hasHeader(), Map.of());
        List<Integer> loadedColumnIndexes = IntStream.range(0, spec.columns().size())
                .filter(i -> spec.columns().get(i).load() && match.getFieldIndex(i) != ColumnMatch.ABSENT)
                .boxed()
                .toList();
        return new FieldMapping(
                loadedColumnIndexes.stream().map(spec.columns()::get).toList(),
                loadedColumnIndexes.stream().map(match::getFieldIndex).toList(),
                match.getUnmatchedFieldIndexes());
    }

    /// Returns a copy with `supportsNul` taken from `dialect`, so that text the database cannot store is invalid.
    public FieldMapping withDialect(Dialect dialect) {
        return new FieldMapping(columns, fieldIndexes, unmappedFieldIndexes, dialect.supportsNulCharacter());
    }

    public FieldMapping withKeyColumnsOnly() {
        List<Integer> keyIndexes = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).key())
                .boxed()
                .toList();
        return new FieldMapping(
                keyIndexes.stream().map(columns::get).toList(),
                keyIndexes.stream().map(fieldIndexes::get).toList(),
                List.of(),
                supportsNul);
    }

    public RowConverter createConverter() {
        return new RowConverter(this, null);
    }
}
