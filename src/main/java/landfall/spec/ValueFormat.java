package landfall.spec;

import static java.util.stream.Collectors.joining;

import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The textual format of a column's values. `decimalMark` and `dateOrder` are null until a value requires them.
///
/// @param unit the currency symbol, `%`, or empty
/// @param firstYear the start of the 100-year window for two-digit years, or `NEVER_FUTURE`
/// @param zoned whether times have a UTC offset and therefore denote instants
/// @param provenForms the forms of text for which `decimalMark` or `dateOrder` was proven, or null if it applies to
///     every form
/// @param cellsAsDisplayed whether a workbook's percentages and times are read as displayed (`12.5%`, `8:30`); if
///     false, and `unit` is not `%`, they are read as stored (`0.125`, `08:30:00`)
public record ValueFormat(
        @Nullable DecimalMark decimalMark,
        String unit,
        @Nullable DateOrder dateOrder,
        int firstYear,
        boolean zoned,
        @Nullable Set<TextForm> provenForms,
        boolean cellsAsDisplayed,
        ZeroPadding zeroPadding) {
    /// A `firstYear` value that resolves a two-digit year to the latest year that does not make the date a future
    /// one. Intended for birth dates.
    public static final int NEVER_FUTURE = 0;

    public static final ValueFormat PLAIN = new ValueFormat(null, "", null, 1950, false);

    public ValueFormat {
        provenForms = provenForms == null ? null : Set.copyOf(provenForms);
    }

    public ValueFormat(
            @Nullable DecimalMark decimalMark,
            String unit,
            @Nullable DateOrder dateOrder,
            int firstYear,
            boolean zoned) {
        this(decimalMark, unit, dateOrder, firstYear, zoned, null, false, ZeroPadding.NONE);
    }

    /// Returns a copy with `mark` and `newUnit`. A different mark resets `provenForms` to null.
    public ValueFormat withNumbers(@Nullable DecimalMark mark, String newUnit) {
        Set<TextForm> forms = mark == decimalMark ? provenForms : null;
        return new ValueFormat(mark, newUnit, dateOrder, firstYear, zoned, forms, cellsAsDisplayed, zeroPadding);
    }

    /// Returns a copy with `order`. A different order resets `provenForms` to null.
    public ValueFormat withDateOrder(@Nullable DateOrder order) {
        Set<TextForm> forms = order == dateOrder ? provenForms : null;
        return new ValueFormat(decimalMark, unit, order, firstYear, zoned, forms, cellsAsDisplayed, zeroPadding);
    }

    public ValueFormat withFirstYear(int year) {
        return new ValueFormat(decimalMark, unit, dateOrder, year, zoned, provenForms, cellsAsDisplayed, zeroPadding);
    }

    public ValueFormat withZoned(boolean withOffset) {
        return new ValueFormat(
                decimalMark, unit, dateOrder, firstYear, withOffset, provenForms, cellsAsDisplayed, zeroPadding);
    }

    public ValueFormat withProvenForms(@Nullable Set<TextForm> forms) {
        return new ValueFormat(decimalMark, unit, dateOrder, firstYear, zoned, forms, cellsAsDisplayed, zeroPadding);
    }

    public ValueFormat withCellsAsDisplayed(boolean asDisplayed) {
        return new ValueFormat(decimalMark, unit, dateOrder, firstYear, zoned, provenForms, asDisplayed, zeroPadding);
    }

    public ValueFormat withZeroPadding(ZeroPadding padding) {
        return new ValueFormat(decimalMark, unit, dateOrder, firstYear, zoned, provenForms, cellsAsDisplayed, padding);
    }

    /// Returns whether the decimal mark or date order applies to text of `form` without further proof.
    public boolean appliesTo(TextForm form) {
        return provenForms == null
                || provenForms.contains(form)
                || (decimalMark != null && form.isImpliedBy(decimalMark, provenForms));
    }

    /// Returns whether a workbook's percentages and times are read as stored, not as displayed.
    public boolean readsStoredValues() {
        return !cellsAsDisplayed && !isPercent();
    }

    public boolean isPercent() {
        return unit.equals("%");
    }

    /// Describes the format, such as "$, decimal point". Returns an empty string if it has no unit, decimal mark,
    /// date order or offset.
    public String describe() {
        return Stream.of(
                        unit,
                        decimalMark == null ? "" : decimalMark.label(),
                        dateOrder == null ? "" : dateOrder.label(),
                        zoned ? "with offset" : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }
}
