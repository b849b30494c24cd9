package landfall.ui.wizard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import landfall.read.InvalidRow;
import landfall.ui.run.InvalidRowsPane;
import org.jspecify.annotations.Nullable;

/// The user's corrections to invalid rows. They replace the file's rows during the load; the file is not modified.
final class RowCorrections implements InvalidRowsPane.Corrections {
    /// The number of rows corrected since the last load.
    final IntegerProperty pendingCount = new SimpleIntegerProperty();

    private final FileState fileState;
    private final Map<Long, List<@Nullable String>> cellsByLine = new HashMap<>();
    private final Map<Long, String> pendingTextByLine = new HashMap<>();

    RowCorrections(FileState fileState) {
        this.fileState = fileState;
        // A new scan may use another format, which invalidates the line numbers and field indexes.
        fileState.scan.addListener((_, _, _) -> {
            cellsByLine.clear();
            collectForLoad();
        });
    }

    @Override
    public void correctRow(InvalidRow row, String text) {
        List<@Nullable String> cells = new ArrayList<>(
                row.fieldIndex() < 0
                        ? requireNonNull(fileState.scan.get()).getFile().splitRow(text)
                        : row.cells());
        if (row.fieldIndex() >= 0) {
            cells.set(row.fieldIndex(), text.isBlank() ? null : text.strip());
        }
        cellsByLine.put(row.line(), cells);
        pendingTextByLine.put(row.line(), text);
        pendingCount.set(pendingTextByLine.size());
    }

    @Override
    public Optional<String> getCorrectedText(InvalidRow row) {
        return Optional.ofNullable(pendingTextByLine.get(row.line()));
    }

    /// Returns the cells of every corrected row by line number, including those of earlier loads, and resets
    /// `pendingCount`.
    Map<Long, List<@Nullable String>> collectForLoad() {
        pendingTextByLine.clear();
        pendingCount.set(0);
        return Map.copyOf(cellsByLine);
    }
}
