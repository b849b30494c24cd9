package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.spec.MergeMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Tests undo, both directly and in random sequences compared with [MergeModel].
public interface UndoContract extends DatabaseFixture {
    /// Returns the number of random sequences to run. Tests of slow databases override it with a lower count.
    default int getSequenceCount() {
        return 6;
    }

    @Test
    default void rejectsUndoAfterRowsAreModified() {
        importLines("ID,V", "1,a", "2,b", "3,c");
        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,V", "1,x", "2,b", "4,d"));
        executeSql("UPDATE {SourceT} SET V = 'X' WHERE ID = 1");
        executeSql("INSERT INTO {SourceT} (ID, V) VALUES (3, 'back')");
        List<String> rowsBefore = readRowsWithAudit();

        assertThatThrownBy(this::undoLastRun)
                .hasMessageContaining("something else has changed")
                .hasMessageEndingWith(" 1; 3.");
        assertThat(readRowsWithAudit()).isEqualTo(rowsBefore);

        executeSql("UPDATE {SourceT} SET V = 'x' WHERE ID = 1");
        executeSql("DELETE FROM {SourceT} WHERE ID = 3");
        executeSql("UPDATE {SourceT} SET V = 'mine' WHERE ID = 2");
        undoLastRun();
        assertThat(readRows()).containsExactly("1|a", "2|mine", "3|c");
        assertThatThrownBy(this::undoLastRun).hasMessageEndingWith(" 2.");
    }

    @Test
    default void retainsUndoDataForLastThreeMerges() {
        IntStream.rangeClosed(1, 5).forEach(i -> importLines("ID,V", "1,v" + i));
        IntStream.range(0, 3).forEach(_ -> undoLastRun());
        assertThatThrownBy(this::undoLastRun).hasMessageContaining("undo data is gone");
        assertThat(readRows()).containsExactly("1|v2");
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            assertThat(db.listTableNames())
                    .noneMatch(name -> name.matches("(?i)Landfall(Before|After|Keep|New|Diff).*"));
        }
    }

    @Test
    @Tag("integration")
    default void matchesModelForRandomImportsAndUndos() {
        for (int seed = 0; seed < getSequenceCount(); seed++) {
            new MergeModel(this, "M" + seed, new Random(seed), seed % 3 != 2).runRandomSteps(22);
        }
    }
}
