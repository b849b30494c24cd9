package landfall.read;

import java.util.List;

/// Column headers and blocks of rows, which can be read any number of times. The preview, the scan, the key search,
/// the key check and the load all read a `RowSource`, so they see the same rows if it is decorated.
public interface RowSource {
    /// Returns one header per column, with the empty string for a column that has none.
    List<String> listColumnHeaders();

    default int getColumnCount() {
        return listColumnHeaders().size();
    }

    /// Returns whether columns are matched to a spec by header. If not, they are matched by position.
    default boolean hasHeader() {
        return getTableFile().getFormat().hasHeader();
    }

    /// Opens a new reader at the first row.
    RowReader openReader();

    /// Returns a view that ends after approximately `rowLimit` rows of the file.
    RowSource withRowLimit(int rowLimit);

    /// Returns the undecorated file, which has the format and the control totals.
    TableFile getTableFile();
}
