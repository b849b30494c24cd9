package landfall.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;

/// Converts header text to column names that are valid and unique in every target database.
public final class ColumnNames {
    public static final String CREATED_ON = "CreatedOn";
    public static final String UPDATED_ON = "UpdatedOn";
    public static final String DELETED_ON = "DeletedOn";
    /// The Import table column that stores each row's line number in the file.
    public static final String LINE_NUMBER = "LandfallLine";

    /// PostgreSQL's identifier limit. It is the lowest of all targets, so a spec is portable between them.
    private static final int MAX_NAME_BYTES = 63;

    private ColumnNames() {}

    public static boolean isAuditColumn(String name) {
        return Stream.of(CREATED_ON, UPDATED_ON, DELETED_ON).anyMatch(name::equalsIgnoreCase);
    }

    private static boolean isReserved(String name) {
        return isAuditColumn(name) || name.equalsIgnoreCase(LINE_NUMBER);
    }

    /// Returns a unique column name for each of `headers`. Headers that are already valid names are assigned first.
    public static List<String> fromHeaders(List<String> headers) {
        Set<String> usedNames = new HashSet<>();
        String[] names = new String[headers.size()];
        for (int i = 0; i < names.length; i++) {
            String header = headers.get(i);
            if (header.equals(sanitizeHeader(header, i)) && usedNames.add(toLowerCase(header))) {
                names[i] = header;
            }
        }
        for (int i = 0; i < names.length; i++) {
            if (names[i] == null) {
                names[i] = reserveUniqueName(sanitizeHeader(headers.get(i), i), usedNames);
            }
        }
        return List.of(names);
    }

    /// Returns `name`, with a numeric suffix if `existingNames` contains it, ignoring case.
    public static String makeUnique(String name, Collection<String> existingNames) {
        return reserveUniqueName(
                name,
                existingNames.stream().map(ColumnNames::toLowerCase).collect(Collectors.toCollection(HashSet::new)));
    }

    public static Optional<String> findNameError(String name) {
        if (name.isBlank()) {
            return Optional.of("A column needs a name.");
        }
        if (isReserved(name)) {
            return Optional.of("Landfall adds a column named " + name + " itself, so choose another name.");
        }
        if (name.getBytes(UTF_8).length > MAX_NAME_BYTES || name.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("The name " + MessageFormatter.quote(name) + " must be one line of at most "
                    + MAX_NAME_BYTES + " bytes.");
        }
        return Optional.empty();
    }

    private static String sanitizeHeader(String header, int columnIndex) {
        String name = header.replaceAll("\\s*\\p{Cc}[\\s\\p{Cc}]*", " ").strip();
        if (name.isEmpty()) {
            return "Column" + (columnIndex + 1);
        }
        return isReserved(name) ? "Source" + name : truncateToBytes(name, MAX_NAME_BYTES);
    }

    private static String reserveUniqueName(String baseName, Set<String> usedNames) {
        String name = baseName;
        for (int suffixNumber = 2; !usedNames.add(toLowerCase(name)); suffixNumber++) {
            String suffix = "_" + suffixNumber;
            name = truncateToBytes(baseName, MAX_NAME_BYTES - suffix.length()) + suffix;
        }
        return name;
    }

    static String truncateToBytes(String text, int maxBytes) {
        String truncated = MessageFormatter.truncate(text, maxBytes);
        while (truncated.getBytes(UTF_8).length > maxBytes) {
            truncated = MessageFormatter.truncate(truncated, truncated.length() - 1);
        }
        return truncated.strip();
    }

    private static String toLowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
