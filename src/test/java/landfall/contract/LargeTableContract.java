package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import landfall.storage.DataFile;
import landfall.task.ImportRequest;
import landfall.task.Review;
import landfall.task.TableService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Tests a first import that is large enough to be built as a work table and then renamed, on the databases that do so.
public interface LargeTableContract extends DatabaseFixture {
    int ROW_COUNT = 210_000;

    default ImportRequest.Builder createLargeRequest() {
        return ImportRequest.of(
                        DataFile.of(getWorkspace()
                                .writeFile(
                                        "large.csv", "ID,Fee,Note", ROW_COUNT, i -> i + ",0.25,a note of some length")),
                        getDatabase())
                .baseTable("T");
    }

    default void assertLargeTableIsComplete() {
        assertThat(queryStrings("SELECT COUNT(DISTINCT ID) || ' ' || SUM(Fee) AS Facts FROM {SourceT}", "Facts"))
                .containsExactly("210000 52500.00");
    }

    @Test
    @Tag("integration")
    default void loadsLargeTableWithPrimaryKeyAndSupportsUndo() {

        assertThat(runImport(createLargeRequest()).counts().inserted()).isEqualTo(ROW_COUNT);

        assertLargeTableIsComplete();
        assertThat(new TableService(getDatabase())
                        .findTable("SourceT")
                        .orElseThrow()
                        .hasPrimaryKey(List.of("ID")))
                .isTrue();
        assertThat(importLines("ID,Fee,Note", "1,0.50,x").counts().updated()).isOne();
        undoLastRun();
        assertLargeTableIsComplete();
        assertThat(listWorkTables()).isEmpty();
    }

    @Test
    @Tag("integration")
    default void dropsWorkTableWhenRenameFails() {
        Review review = prepareImport(createLargeRequest());
        executeSql("CREATE VIEW {SourceT} AS SELECT 1 AS Taken");

        assertThatThrownBy(() -> applyReview(review)).hasMessageContaining("already exists");

        assertThat(listWorkTables()).isEmpty();
        executeSql("DROP VIEW {SourceT}");
    }
}
