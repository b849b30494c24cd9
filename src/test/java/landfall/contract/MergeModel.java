package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.ProgressListener;
import landfall.catalog.RunCounts;
import landfall.merge.MergeViolation;
import landfall.merge.UndoData;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.MergeMode;
import landfall.task.History;
import landfall.testing.TestWorkspace;

/// An in-memory model of a table, compared with the real table after each random import or undo. If `keyed` is false,
/// only Append and Replace are used.
final class MergeModel {
    private record ModelRow(int id, String value, boolean deleted) {}

    private record TableSnapshot(List<ModelRow> modelRows, List<String> rowsWithAudit) {}

    private final DatabaseFixture fixture;
    private final String baseName;
    private final Random random;
    private final boolean keyed;
    private final Deque<TableSnapshot> undoStack = new ArrayDeque<>();
    private List<ModelRow> expectedRows = List.of();
    private boolean tableExists;

    MergeModel(DatabaseFixture fixture, String baseName, Random random, boolean keyed) {
        this.fixture = fixture;
        this.baseName = baseName;
        this.random = random;
        this.keyed = keyed;
    }

    void runRandomSteps(int stepCount) {
        for (int step = 0; step < stepCount; step++) {
            if (!undoStack.isEmpty() && random.nextInt(3) == 0) {
                new History(fixture.getDatabase())
                        .undoLatestMerge(baseName, "", ProgressListener.NONE, new CancelSignal());
                expectedRows = undoStack.peek().modelRows;
                assertThat(readActualRows()).as(baseName + " step " + step).isEqualTo(undoStack.pop().rowsWithAudit);
            } else {
                importRandomRows();
            }
            assertThat(readActualRows().stream().map(MergeModel::parseRow))
                    .as(baseName + " step " + step)
                    .containsExactlyInAnyOrderElementsOf(expectedRows);
        }
    }

    /// Returns the table's rows with their audit columns, padded with a null `DeletedOn` until the table has that
    /// column. Empty before the first import.
    private List<String> readActualRows() {
        return !tableExists
                ? List.of()
                : TestWorkspace.readRows(fixture.getDatabase(), "Source" + baseName, true).stream()
                        .map(row -> row.split("\\|", -1).length == 4 ? row + "|null" : row)
                        .toList();
    }

    private static ModelRow parseRow(String row) {
        String[] cells = row.split("\\|", -1);
        return new ModelRow(Integer.parseInt(cells[0]), cells[1], !cells[4].equals("null"));
    }

    private void importRandomRows() {
        MergeMode mode = keyed
                ? List.of(MergeMode.values()).get(random.nextInt(5))
                : random.nextBoolean() ? MergeMode.APPEND : MergeMode.REPLACE;
        List<ModelRow> incomingRows = random.ints(1 + random.nextInt(8), 2, 12)
                .boxed()
                .filter(id -> !keyed
                        || mode != MergeMode.APPEND
                        || findRowById(expectedRows, id).isEmpty())
                .distinct()
                .map(id -> new ModelRow(id, List.of("a", "A", "a ", "", "null").get(random.nextInt(5)), false))
                .toList();
        if (incomingRows.isEmpty()) {
            return;
        }
        // The ID of an optional invalid row, or -1. The target row with that key must not be deleted.
        int invalidRowId = keyed && random.nextInt(3) == 0 ? 2 + random.nextInt(10) : -1;
        String[] fileLines = Stream.of(
                        Stream.of("ID,V"),
                        incomingRows.stream()
                                .map(row -> row.id + "," + (row.value.equals("null") ? "" : '"' + row.value + '"')),
                        Stream.of(invalidRowId + ",too long").filter(_ -> invalidRowId > 0))
                .flatMap(Function.identity())
                .toArray(String[]::new);
        ColumnSpec id = ColumnSpec.of("ID", ColumnType.INTEGER).with(c -> c.key = keyed);
        ColumnSpec valueColumn = ColumnSpec.of("V", ColumnType.STRING).with(c -> {
            c.width = 2;
            c.pinned.add(ColumnSpec.Pin.WIDTH);
        });
        undoStack.push(new TableSnapshot(expectedRows, readActualRows()));
        if (undoStack.size() > UndoData.MAX_RETAINED_RUNS) {
            undoStack.removeLast();
        }
        RunCounts counts = fixture.runImport(fixture.createRequest(mode, fileLines)
                        .baseTable(baseName)
                        .columns(List.of(id, valueColumn))
                        .allowViolations(Set.of(MergeViolation.Kind.MASS_DELETE, MergeViolation.Kind.DUPLICATE_FILE)))
                .counts();
        tableExists = true;
        assertThat(List.of(counts.inserted(), counts.updated(), counts.deleted()))
                .as(baseName + " " + mode)
                .isEqualTo(applyToModel(mode, incomingRows, invalidRowId));
    }

    private List<Long> applyToModel(MergeMode mode, List<ModelRow> incomingRows, int invalidRowId) {
        List<ModelRow> nextRows = new ArrayList<>(incomingRows);
        long matchedCount = 0;
        long updatedCount = 0;
        long deletedCount = 0;
        for (ModelRow existingRow : expectedRows) {
            Optional<ModelRow> match = keyed ? findRowById(incomingRows, existingRow.id) : Optional.empty();
            if (mode.matchesByKey() && match.isPresent()) {
                matchedCount++;
                updatedCount += match.get().equals(existingRow) ? 0 : 1;
            } else if (!mode.deletes()
                    || (existingRow.id == invalidRowId && match.isEmpty())
                    || (existingRow.deleted && mode == MergeMode.INSERT_UPDATE_SOFT_DELETE)) {
                nextRows.add(existingRow);
            } else {
                deletedCount++;
                if (mode == MergeMode.INSERT_UPDATE_SOFT_DELETE) {
                    nextRows.add(new ModelRow(existingRow.id, existingRow.value, true));
                }
            }
        }
        expectedRows = nextRows;
        return List.of(incomingRows.size() - matchedCount, updatedCount, deletedCount);
    }

    private static Optional<ModelRow> findRowById(List<ModelRow> rows, int id) {
        return rows.stream().filter(row -> row.id == id).findFirst();
    }
}
