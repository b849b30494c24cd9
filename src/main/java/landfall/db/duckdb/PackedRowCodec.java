package landfall.db.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Packs the text values of a row into one string. The driver makes several JNI calls per string, which dominates the
/// time of a large read.
final class PackedRowCodec {
    private static final char SEPARATOR = 31;
    private static final String ESCAPE = "\u001B";

    private PackedRowCodec() {}

    /// Returns SQL that concatenates `textExpressions`. Each value is prefixed with `.`, so that only NULL produces
    /// an empty field.
    static String buildPackSql(List<String> textExpressions) {
        return textExpressions.stream()
                .map(expression ->
                        "'.' || replace(replace(" + expression + ", chr(27), chr(27) || 'e'), chr(31), chr(27) || 'b')")
                .collect(joining(", chr(31), ", "concat(", ", chr(31))"));
    }

    static List<@Nullable String> unpackRow(String packedRow) {
        List<@Nullable String> values = new ArrayList<>();
        boolean hasEscapes = packedRow.contains(ESCAPE);
        for (int start = 0, end = packedRow.indexOf(SEPARATOR);
                end >= 0;
                start = end + 1, end = packedRow.indexOf(SEPARATOR, start)) {
            String value = start == end ? null : packedRow.substring(start + 1, end);
            values.add(
                    hasEscapes && value != null
                            ? value.replace(ESCAPE + "b", String.valueOf(SEPARATOR))
                                    .replace(ESCAPE + "e", ESCAPE)
                            : value);
        }
        return values;
    }
}
