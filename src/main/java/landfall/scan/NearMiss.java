package landfall.scan;

import landfall.spec.ColumnType;

/// A type that fits all but a few of a column's values.
///
/// @param description a message such as "Integer but for 3 values, first on line 4,812"
/// @param firstInvalidValue the first value that does not parse as `type`
public record NearMiss(ColumnType type, String description, String firstInvalidValue) {}
