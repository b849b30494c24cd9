package landfall.scan;

import landfall.value.CharSpan;

/// A cell value and its line number, as counted by a [ColumnProfile].
///
/// @param count the number of cells that this instance represents
record ValueOccurrence(CharSpan text, long line, long count) {
    /// The `line` of cells that follow an equivalent cell, which was already counted with its actual line number.
    static final long UNKNOWN_LINE = Long.MAX_VALUE;
}
