package landfall.ui.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.TableCell;
import landfall.ui.AbstractWindowTest;
import landfall.ui.common.PageStack;
import org.junit.jupiter.api.Test;

/// [DataGrid] reuses cells across rows and columns. Verifies that a reused cell never shows a stale value.
class DataGridTest extends AbstractWindowTest {
    private DataGrid<Integer> grid;

    private void populateGrid(int rowCount, int columnCount, String valuePrefix) {
        grid.showRows(
                IntStream.range(0, rowCount).boxed().toList(),
                List.of(),
                columnCount,
                columnIndex -> new DataGrid.Column<>(
                        "C" + columnIndex, 60, "words", row -> valuePrefix + row + "." + columnIndex));
    }

    private void assertGridContent(int rowCount, int columnCount, String valuePrefix) {
        waitForNode("#grid .table-cell");
        assertThat(callOnFxThread(() -> grid.table.getItems().size())).isEqualTo(rowCount);
        assertThat(callOnFxThread(() -> grid.lookupAll(".table-cell").stream()
                        .filter(cell -> PageStack.isShown(cell) && !((TableCell<?, ?>) cell).isEmpty())
                        .map(cell -> ((TableCell<?, ?>) cell).getText())
                        .toList()))
                .contains(valuePrefix + "0.0", valuePrefix + "2." + (columnCount - 1))
                .doesNotContain(valuePrefix + "0." + columnCount)
                .allMatch(text -> text.startsWith(valuePrefix));
    }

    @Test
    void showsNewValuesWhenColumnsChangeForSameRows() {
        robot.interact(() -> {
            grid = new DataGrid<>("grid", "Grid", "Empty");
            stage.getScene().setRoot(grid);
            populateGrid(100, 20, "a");
        });
        assertGridContent(100, 20, "a");

        robot.interact(() -> populateGrid(100, 20, "b"));
        assertGridContent(100, 20, "b");

        robot.interact(() -> {
            populateGrid(100, 20, "c");
            grid.clear();
            populateGrid(3, 2, "d");
        });
        assertGridContent(3, 2, "d");

        robot.interact(() -> populateGrid(100, 8, "e"));
        assertGridContent(100, 8, "e");
    }
}
