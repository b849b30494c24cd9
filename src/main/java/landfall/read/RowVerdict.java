package landfall.read;

/// The classification of a row that may be a total or part of the trailer.
sealed interface RowVerdict {
    Row row();

    /// A row that is processed like any other.
    record Data(Row row) implements RowVerdict {}

    record Skipped(Row row, SkippedRow.Reason reason) implements RowVerdict {}

    /// An apparent totals row that cannot be verified, so that the user decides whether it is skipped.
    ///
    /// @param explanation a clause that says why, such as `states 45, and the file has 2 rows that add up to 30`
    /// @param loadable false if the row lacks the structure of a data row, so that it is invalid unless skipped
    record Unverified(Row row, String explanation, boolean loadable) implements RowVerdict {
        String describe() {
            return "Looks like a totals row, but " + explanation;
        }

        /// Returns `row`, with a parse error unless it is `loadable`.
        Row toRetainedRow() {
            return loadable ? row : row.withParseError(describe());
        }
    }
}
