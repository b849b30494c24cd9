package landfall.db;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Parses the table names that users type, and looks them up in one session's database.
public final class TableNameResolver {
    private static final Pattern QUALIFIED_NAME = Pattern.compile("(\\[[^]]+]|\"[^\"]+\"|[^.]+)\\.(.+)");

    /// Queries the database's own catalog.
    @FunctionalInterface
    public interface TableFinder {
        /// Returns the tables that match `schema` and `name`, ignoring case, as the database spells them.
        List<TableName> findTables(String schema, String name);
    }

    private final Dialect dialect;
    private final TableFinder finder;
    private final Map<String, TableName> canonicalNames = new HashMap<>();

    public TableNameResolver(Dialect dialect, TableFinder finder) {
        this.dialect = dialect;
        this.finder = finder;
    }

    /// Returns the schema and name of the table `text` as the database spells them, or empty if it does not exist.
    /// A table in the session's schema whose own name contains the dot takes precedence over a qualified name.
    public Optional<TableName> findStoredName(String text) {
        List<TableName> tablesInSchema = finder.findTables(dialect.schema(), text).stream()
                .filter(table -> table.schema().equals(dialect.schema()))
                .toList();
        return findByName(tablesInSchema, TableName::name, dialect.normalizeIdentifier(text))
                .or(() -> parseQualifiedName(text).flatMap(this::findQualifiedName));
    }

    /// Prefers a table whose name has the exact letter case, and then one whose schema has too.
    private Optional<TableName> findQualifiedName(TableName name) {
        return finder.findTables(name.schema(), name.name()).stream()
                .max(Comparator.comparing((TableName table) -> table.name().equals(name.name()))
                        .thenComparing(table -> table.schema().equals(name.schema())));
    }

    /// Returns the shortest name that denotes the same table as `text`. Only a qualified name needs a query, and
    /// only the first time.
    public TableName resolve(String text) {
        return parseQualifiedName(text)
                .map(name -> canonicalNames.computeIfAbsent(text, _ -> canonicalize(text, name)))
                .orElse(TableName.of(text));
    }

    private TableName canonicalize(String text, TableName parsedName) {
        Optional<TableName> storedName = findStoredName(text);
        if (storedName.isEmpty()) {
            return TableName.of(parsedName.schema().equalsIgnoreCase(dialect.schema()) ? parsedName.name() : text);
        }
        // A shorter name can denote another table: on PostgreSQL, Orders is orders, but public.Orders is "Orders".
        return Stream.of(
                        TableName.of(parsedName.name()),
                        TableName.of(storedName.get().name()),
                        storedName.get())
                .filter(candidate -> findStoredName(candidate.toString()).equals(storedName))
                .findFirst()
                .orElse(TableName.of(text));
    }

    private static Optional<TableName> parseQualifiedName(String text) {
        Matcher matcher = QUALIFIED_NAME.matcher(text);
        return matcher.matches()
                ? Optional.of(new TableName(unquote(matcher.group(1)), unquote(matcher.group(2))))
                : Optional.empty();
    }

    private static String unquote(String identifier) {
        return identifier.replaceFirst("^[\\[\"](.*)[]\"]$", "$1");
    }

    /// Returns the lookup keys of the texts that may resolve to `table`: its own, and its qualified name with each
    /// kind of quoting. Format version 1 stores a table under the text that the user typed.
    public static List<String> listLookupKeys(TableName table, String sessionSchema) {
        Stream<String> qualifiedNames = streamQuotings(table.getSchemaOrElse(sessionSchema))
                .flatMap(schema -> streamQuotings(table.name()).map(name -> schema + "." + name));
        return Stream.concat(Stream.of(table.toString()), qualifiedNames)
                .map(text -> TableName.of(text).toLookupKey())
                .distinct()
                .toList();
    }

    private static Stream<String> streamQuotings(String identifier) {
        return Stream.of(identifier, "[" + identifier + "]", '"' + identifier + '"');
    }

    /// Returns the candidate whose name equals `requestedName`, or else the first that equals it ignoring case.
    public static <T> Optional<T> findByName(
            List<T> candidates, Function<T, String> nameExtractor, String requestedName) {
        return candidates.stream()
                .filter(candidate -> nameExtractor.apply(candidate).equals(requestedName))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(candidate -> nameExtractor.apply(candidate).equalsIgnoreCase(requestedName))
                        .findFirst());
    }
}
