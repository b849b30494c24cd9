package landfall.db;

import java.util.Locale;
import java.util.Optional;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;

/// A column's metadata, as the database reports it.
///
/// @param sqlType the type as written in `CREATE TABLE`
/// @param spec the closest Landfall type, with the column's sizes, range and nullability. Its width is pinned if the
///     database enforces one.
/// @param exactType whether `sqlType` corresponds exactly to `spec`. If not, as for a float or a UUID, values are cast
///     to `sqlType`.
/// @param collation the column's collation; empty if it compares text in the database's default way
public record TableColumn(
        String sqlType, ColumnSpec spec, boolean exactType, ValueSource valueSource, String collation) {
    public TableColumn(String sqlType, ColumnSpec spec, boolean exactType, ValueSource valueSource) {
        this(sqlType, spec, exactType, valueSource, "");
    }

    /// The source of a column's values.
    public enum ValueSource {
        USER,
        /// Supplied by the user, or else by the column's default.
        DEFAULT,
        IDENTITY,
        COMPUTED
    }

    /// Creates a column from metadata that every database catalog provides. If `knownSpec` is empty, a non-integer
    /// numeric type maps to `MEASURE` and any other type to `STRING`.
    public static TableColumn of(
            String name, String sqlType, Optional<ColumnSpec> knownSpec, boolean nullable, ValueSource valueSource) {
        boolean isFloatingPoint = sqlType.toLowerCase(Locale.ROOT).matches("(float|double|real|numeric|decfloat).*");
        ColumnSpec spec = knownSpec.orElse(ColumnSpec.of("", isFloatingPoint ? ColumnType.MEASURE : ColumnType.STRING));
        return new TableColumn(
                sqlType,
                spec.with(c -> {
                    c.name = c.header = name;
                    c.nullable = nullable;
                }),
                knownSpec.isPresent(),
                valueSource);
    }

    /// Returns the spec of a text column.
    ///
    /// @param width the maximum length; 0 if the database sets no limit
    public static ColumnSpec createTextSpec(int width) {
        ColumnSpec textSpec = ColumnSpec.of("", ColumnType.STRING);
        return width <= 0 ? textSpec : pinWidth(textSpec.with(c -> c.width = width));
    }

    public static ColumnSpec createIntegerSpec(long minValue, long maxValue) {
        ColumnRules range = ColumnRules.NONE.withRange(
                minValue == Long.MIN_VALUE ? null : String.valueOf(minValue),
                maxValue == Long.MAX_VALUE ? null : String.valueOf(maxValue));
        return ColumnSpec.of("", ColumnType.INTEGER).with(c -> c.rules = range);
    }

    public static ColumnSpec createDecimalSpec(int precision, int scale) {
        return pinWidth(ColumnSpec.of("", scale == 2 ? ColumnType.MONEY : ColumnType.MEASURE)
                .with(c -> {
                    c.precision = precision;
                    c.scale = scale;
                }));
    }

    public static ColumnSpec createTimestampSpec(int fractionDigits, boolean zoned) {
        return pinWidth(ColumnSpec.of("", ColumnType.DATE_TIME).with(c -> {
            c.scale = fractionDigits;
            c.format = c.format.withZoned(zoned);
        }));
    }

    private static ColumnSpec pinWidth(ColumnSpec spec) {
        return spec.with(c -> c.pinned.add(ColumnSpec.Pin.WIDTH));
    }

    /// Returns a copy with `exactType` false, for a type that has the sizes of `spec` but alters stored values, as
    /// `CHAR` does by padding.
    public TableColumn withInexactType() {
        return new TableColumn(sqlType, spec, false, valueSource, collation);
    }

    public TableColumn withCollation(String collationName) {
        return new TableColumn(sqlType, spec, exactType, valueSource, collationName);
    }

    /// Returns false for types such as float and UUID, whose `spec` is only an approximation.
    public boolean hasKnownType() {
        return exactType || hasSizeLimit();
    }

    public String getName() {
        return spec.name();
    }

    public boolean isWritable() {
        return valueSource == ValueSource.USER || valueSource == ValueSource.DEFAULT;
    }

    /// Returns true if an `INSERT` must supply a value for this column.
    public boolean isRequired() {
        return valueSource == ValueSource.USER && !spec.nullable();
    }

    public boolean hasSizeLimit() {
        return spec.pinned().contains(ColumnSpec.Pin.WIDTH);
    }

    /// Returns true if this column and `column` store the same category of value, ignoring sizes.
    public boolean isSameKind(ColumnSpec column) {
        ColumnType type = spec.type();
        return (type.isText() && column.type().isText())
                || (type.isDecimal() && column.type().isDecimal())
                || (type == column.type()
                        && spec.format().zoned() == column.format().zoned());
    }
}
