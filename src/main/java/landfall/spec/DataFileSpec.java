package landfall.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;

/// The complete definition of how to import one kind of file.
///
/// @param key the name under which the spec is saved
/// @param baseTable the base of the table names `Import<Base>` and `Source<Base>`
/// @param existingTable a table to merge into instead of `Source<Base>`, or null
/// @param keyConfirmed whether the key columns are confirmed to identify a row, which updates and deletes require
public record DataFileSpec(
        String key,
        String baseTable,
        @Nullable String existingTable,
        FileFormat format,
        LoadSettings settings,
        List<ColumnSpec> columns,
        boolean keyConfirmed) {
    /// Reserves space for table name prefixes and suffixes within the lowest identifier limit, PostgreSQL's 63
    /// bytes.
    private static final int MAX_BASE_TABLE_BYTES = 50;

    public DataFileSpec {
        columns = List.copyOf(columns);
        keyConfirmed &= columns.stream().anyMatch(column -> column.key() && column.load());
    }

    /// Returns a spec with default settings. Its key columns, if any, are treated as confirmed.
    public static DataFileSpec of(String name, FileFormat format, List<ColumnSpec> columns) {
        return new DataFileSpec(name, name, null, format, LoadSettings.DEFAULT, columns, true);
    }

    public String importTable() {
        return importTableOf(baseTable);
    }

    public static String importTableOf(String baseTable) {
        return "Import" + baseTable;
    }

    public String sourceTable() {
        return existingTable == null ? "Source" + baseTable : existingTable;
    }

    public List<ColumnSpec> loadedColumns() {
        return columns.stream().filter(ColumnSpec::load).toList();
    }

    public List<String> keyNames() {
        return loadedColumns().stream()
                .filter(ColumnSpec::key)
                .map(ColumnSpec::name)
                .toList();
    }

    /// Describes the key columns and whether and how they were confirmed.
    public String keyReason() {
        if (keyNames().isEmpty()) {
            return "There is no key, so rows can be added but not updated.";
        }
        return "The key is " + String.join(" + ", keyNames())
                + (!keyConfirmed
                        ? ". It was suggested, as the smallest identifier that was unique in the scanned file, and is not confirmed."
                        : hasSelfEvidentKey()
                                ? ". Its name confirms that it identifies a row."
                                : ". A person confirmed that it identifies a row.");
    }

    /// Returns whether the key is a single column with a conventional identifier name: ID, Key, or ClaimID for the
    /// table Claims.
    public boolean hasSelfEvidentKey() {
        String base = MessageFormatter.normalizeName(baseTable);
        Set<String> identifierNames = new HashSet<>(List.of("id", "key"));
        Stream.of(base, base.replaceFirst("s$", ""), base.replaceFirst("es$", ""), base.replaceFirst("ies$", "y"))
                .forEach(noun -> identifierNames.add(noun + "id"));
        return keyNames().size() == 1
                && identifierNames.contains(
                        MessageFormatter.normalizeName(keyNames().getFirst()));
    }

    public Optional<ColumnSpec> column(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> MessageFormatter.normalizeName(column.header())
                                .equals(MessageFormatter.normalizeName(name)))
                        .findFirst());
    }

    /// Returns the column whose name or header matches `name`. Throws if there is none.
    public ColumnSpec requireColumn(String name) {
        return column(name)
                .orElseThrow(() -> LandfallException.usage("There is no column " + MessageFormatter.quote(name)
                        + ". The columns are "
                        + MessageFormatter.formatList(
                                columns.stream().map(ColumnSpec::name).toList()) + "."));
    }

    public DataFileSpec withNames(String newKey, String newBaseTable) {
        return new DataFileSpec(newKey, newBaseTable, existingTable, format, settings, columns, keyConfirmed);
    }

    public DataFileSpec withExistingTable(@Nullable String table) {
        return new DataFileSpec(key, baseTable, table, format, settings, columns, keyConfirmed);
    }

    public DataFileSpec withFormat(FileFormat newFormat) {
        return new DataFileSpec(key, baseTable, existingTable, newFormat, settings, columns, keyConfirmed);
    }

    public DataFileSpec withSettings(LoadSettings newSettings) {
        return new DataFileSpec(key, baseTable, existingTable, format, newSettings, columns, keyConfirmed);
    }

    public DataFileSpec withColumns(List<ColumnSpec> newColumns) {
        return new DataFileSpec(key, baseTable, existingTable, format, settings, newColumns, keyConfirmed);
    }

    public DataFileSpec withEachColumn(UnaryOperator<ColumnSpec> mapper) {
        return withColumns(columns.stream().map(mapper).toList());
    }

    public DataFileSpec withKeyConfirmed(boolean confirmed) {
        return new DataFileSpec(key, baseTable, existingTable, format, settings, columns, confirmed);
    }

    /// Returns a copy whose null decimal marks and date orders are taken from `fitted`, as are its proven forms and
    /// minimum code lengths. Resolving an unset format or recording what a scan observed is not schema drift.
    public DataFileSpec withOpenFormatsFrom(DataFileSpec fitted) {
        Map<String, ValueFormat> fittedFormats = fitted.columns.stream()
                .collect(Collectors.toMap(ColumnSpec::name, ColumnSpec::format, (first, _) -> first));
        return withEachColumn(column -> column.with(c -> {
            ValueFormat fittedFormat = fittedFormats.getOrDefault(c.name, c.format);
            c.format = c.format
                    .withNumbers(
                            c.format.decimalMark() == null ? fittedFormat.decimalMark() : c.format.decimalMark(),
                            c.format.unit())
                    .withDateOrder(c.format.dateOrder() == null ? fittedFormat.dateOrder() : c.format.dateOrder());
            if (c.format.decimalMark() == fittedFormat.decimalMark()
                    && c.format.dateOrder() == fittedFormat.dateOrder()) {
                c.format = c.format.withProvenForms(fittedFormat.provenForms());
            }
            if (!c.format.zeroPadding().restored()
                    && !fittedFormat.zeroPadding().restored()) {
                c.format = c.format.withZeroPadding(fittedFormat.zeroPadding());
            }
        }));
    }

    /// Returns a copy whose key is exactly the columns in `names`, marked as confirmed.
    public DataFileSpec withKeyColumns(List<String> names) {
        List<ColumnSpec> keys = names.stream().map(this::requireColumn).toList();
        return withEachColumn(column -> column.with(c -> {
                    c.key = keys.contains(column);
                    c.load |= c.key;
                }))
                .withKeyConfirmed(true);
    }

    /// Returns the reason why the columns cannot form a table, or empty if they are valid.
    public Optional<String> columnFault() {
        if (loadedColumns().isEmpty()) {
            return Optional.of("At least one column must be loaded.");
        }
        Set<String> names = new HashSet<>();
        for (ColumnSpec column : columns) {
            Optional<String> error = ColumnNames.findNameError(column.name());
            if (error.isPresent()) {
                return error;
            }
            if (!names.add(column.name().toLowerCase(Locale.ROOT))) {
                return Optional.of("Two columns are named " + column.name() + ".");
            }
        }
        return Optional.empty();
    }

    /// Returns the reason why `name` is not a valid base table name, or empty if it is valid.
    public static Optional<String> baseTableFault(String name) {
        if (name.isBlank()) {
            return Optional.of("Give the table a name.");
        }
        if (name.getBytes(UTF_8).length > MAX_BASE_TABLE_BYTES || name.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("The base table name " + MessageFormatter.quote(name) + " must be one line of at most "
                    + MAX_BASE_TABLE_BYTES + " bytes.");
        }
        return Optional.empty();
    }

    /// Returns this spec. Throws if its key, base table or columns are invalid.
    public DataFileSpec validated() {
        Optional<String> error = key.isBlank() || key.length() > 200
                ? Optional.of("The spec name must be 1 to 200 characters and not blank, got "
                        + MessageFormatter.quote(key) + ".")
                : baseTableFault(baseTable).or(this::columnFault);
        if (error.isPresent()) {
            throw LandfallException.usage(error.get());
        }
        return this;
    }

    /// Derives a base table name from an existing `table` and appends `suffix`: "staging.claims_2024" gives
    /// "staging_claims_2024".
    public static String baseTableAfter(String table, String suffix) {
        return ColumnNames.truncateToBytes(
                        table.replaceAll("[^\\p{L}\\p{N}]+", "_"), MAX_BASE_TABLE_BYTES - suffix.length())
                + suffix;
    }

    /// Derives a base table name from `fileName`: "claims_2026-03.csv" gives "Claims".
    public static String baseTableFor(String fileName) {
        String stem = fileName.replaceFirst("(?i)(\\.[a-z]{2,4})?(\\.gz|\\.zip)?$", "");
        String name = Pattern.compile("[^\\p{L}\\p{N}]+")
                .splitAsStream(stem)
                .filter(word -> word.codePoints().anyMatch(Character::isLetter))
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(joining());
        return name.isEmpty() ? "Data" : ColumnNames.truncateToBytes(name, MAX_BASE_TABLE_BYTES);
    }
}
