package landfall.value;

/// What the file states about a cell in addition to its text.
public enum CellKind {
    TEXT,
    /// A standard null marker in quotes, in a file that quotes selectively. It is a value in a String column.
    QUOTED_NULL_MARKER,
    /// A workbook number. Its text has a decimal point, whatever the column's decimal mark.
    NUMBER,
    /// A workbook number that is displayed as a percentage. Its text is the displayed one, such as `12.5%`.
    PERCENTAGE,
    /// A workbook time of day or duration. Its text is the displayed one, such as `8:30 AM`.
    TIME,
    /// A workbook formula with no stored result. Its text is the formula, and it is invalid in every column.
    UNCALCULATED_FORMULA;

    /// Returns whether the cell is stored as a number, so that no decimal mark applies to it.
    public boolean isTypedNumber() {
        return this == NUMBER || this == PERCENTAGE;
    }

    /// Returns whether the displayed text of the cell can differ from its stored value.
    public boolean hasDisplayFormat() {
        return this == PERCENTAGE || this == TIME;
    }
}
