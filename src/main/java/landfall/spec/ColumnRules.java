package landfall.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Constraints on a column's values in addition to its type. A violation makes the row invalid.
///
/// @param allowed the permitted values, or empty to permit any value
/// @param min the inclusive minimum, as a plain decimal or an ISO date; null for no minimum
/// @param pattern a regular expression that the whole value must match; null for no pattern
public record ColumnRules(
        List<String> allowed,
        @Nullable String min,
        @Nullable String max,
        @Nullable String pattern) {
    public static final ColumnRules NONE = new ColumnRules(List.of(), null, null, null);

    public ColumnRules {
        allowed = List.copyOf(allowed);
    }

    public ColumnRules withRange(@Nullable String newMin, @Nullable String newMax) {
        return new ColumnRules(allowed, newMin, newMax, pattern);
    }

    /// Describes the rules, such as "one of A, B; at least 0". Returns an empty string if there are none.
    public String describe() {
        return Stream.of(
                        allowed.isEmpty() ? "" : "one of " + String.join(", ", allowed),
                        min == null ? "" : "at least " + min,
                        max == null ? "" : "at most " + max,
                        pattern == null ? "" : "matches " + pattern)
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
    }
}
