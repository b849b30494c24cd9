package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import landfall.catalog.Run;
import landfall.storage.DataFile;
import landfall.task.History;
import landfall.task.ImportRequest;
import landfall.testing.InterceptingAddress;
import org.junit.jupiter.api.Test;

/// An unexpected failure in the middle of a merge leaves the table unchanged, and is recorded in the history.
public interface FailureContract extends DatabaseFixture {
    @Test
    default void rollsBackAndRecordsRunAfterError() {
        assertRollsBack(OutOfMemoryError.class, () -> {
            throw new OutOfMemoryError("secret cell value");
        });
    }

    @Test
    default void rollsBackAndRecordsRunAfterUnexpectedException() {
        assertRollsBack(IllegalStateException.class, () -> {
            throw new IllegalStateException("secret cell value");
        });
    }

    private void assertRollsBack(Class<? extends Throwable> expectedType, Runnable failure) {
        importLines("ID,State", "1,old", "2,old");
        List<String> expectedRows = readRowsWithAudit();
        ImportRequest.Builder request = ImportRequest.of(
                        DataFile.of(getWorkspace().writeFile("new.csv", "ID,State", "1,new", "3,new")),
                        new InterceptingAddress(getDatabase(), failure))
                .baseTable("T");

        assertThatThrownBy(() -> runImport(request)).isInstanceOf(expectedType);

        assertThat(readRowsWithAudit()).isEqualTo(expectedRows);
        List<Run> runs = new History(getDatabase()).listRuns("T");
        assertThat(runs).extracting(Run::outcome).containsExactly(Run.Outcome.FAILED, Run.Outcome.MERGED);
        assertThat(runs.getFirst().detail()).isEqualTo("An unexpected error");
    }
}
