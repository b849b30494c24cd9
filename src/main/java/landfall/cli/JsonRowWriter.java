package landfall.cli;

import java.io.PrintWriter;
import java.util.List;
import landfall.base.Json;
import org.jspecify.annotations.Nullable;

/// Prints one JSON object and streams its `rows` array, so rows are never held in memory.
final class JsonRowWriter {
    private final PrintWriter out;
    private boolean isFirstRow = true;

    /// Prints the start of the object and opens the `rows` array.
    ///
    /// @param leadingFields the fields before `rows`; must not be empty
    JsonRowWriter(Terminal terminal, Json leadingFields) {
        out = terminal.out();
        String text = leadingFields.toCompactString();
        out.append(text, 0, text.length() - 1).append(",\"rows\":[");
    }

    void writeRow(List<? extends @Nullable String> cells) {
        out.append(isFirstRow ? "" : ",").append(Json.serialize(cells));
        isFirstRow = false;
    }

    /// Closes the `rows` array and the object.
    ///
    /// @param trailingFields the fields after `rows`; may be empty
    void finish(Json trailingFields) {
        String text = trailingFields.toCompactString();
        out.append(text.length() > 2 ? "]," : "]").println(text.substring(1));
    }
}
