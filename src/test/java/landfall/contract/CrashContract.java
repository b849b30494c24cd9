package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.Progress;
import landfall.base.ProgressListener;
import landfall.catalog.ConnectionStore;
import landfall.db.DatabaseAddress;
import landfall.storage.DataFile;
import landfall.task.History;
import landfall.task.ImportRequest;
import landfall.task.ProcessDataFile;
import landfall.testing.InterceptingAddress;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// A process that is killed during a run leaves the table and the history unchanged, and blocks no later run.
public interface CrashContract extends DatabaseFixture {
    int HALT_EXIT_CODE = 9;

    enum HaltPoint {
        DURING_LOAD,
        /// Inside the merge's transaction, after the existing rows were updated and before the new ones are
        /// inserted.
        AFTER_UPDATE
    }

    /// Imports the file `args[0]` into the database `args[1]`, and halts the JVM without cleanup at the
    /// [HaltPoint] `args[2]`.
    final class CrashingImport {
        private CrashingImport() {}

        public static void main(String[] args) {
            DataFolder dataDirectory = DataFolder.standard();
            Runnable halt = () -> Runtime.getRuntime().halt(HALT_EXIT_CODE);
            DatabaseAddress database =
                    new InterceptingAddress(new ConnectionStore(dataDirectory).resolve(args[1]), halt);
            ProgressListener listener = progress -> {
                if (HaltPoint.valueOf(args[2]) == HaltPoint.DURING_LOAD
                        && progress.stage() == Progress.Stage.LOADING
                        && progress.rows() == 20_000) {
                    halt.run();
                }
            };
            new ProcessDataFile(dataDirectory)
                    .run(
                            ImportRequest.of(DataFile.at(args[0]), database)
                                    .baseTable("T")
                                    .build(),
                            listener,
                            new CancelSignal());
        }
    }

    @Tag("integration")
    @ParameterizedTest
    @EnumSource
    default void keepsTableUnchangedWhenProcessIsKilled(HaltPoint haltPoint) {
        runImport(createFileRequest(getWorkspace().writeFile("old.csv", "ID,State", 100_000, i -> i + ",old")));
        Path newFile = getWorkspace().writeFile("new.csv", "ID,State", 150_000, i -> i + ",new");

        getWorkspace()
                .runProcess(getWorkspace()
                        .createProcessBuilder(
                                List.of(),
                                CrashingImport.class,
                                newFile,
                                getDatabase().toOptionValue(),
                                haltPoint))
                .assertExitCode(HALT_EXIT_CODE);

        assertThat(countRowsByState()).containsExactly("old 100000");
        assertThat(new History(getDatabase()).listRuns("T")).hasSize(1);
        runImport(createFileRequest(newFile));
        assertThat(countRowsByState()).containsExactly("new 150000");
    }

    private ImportRequest.Builder createFileRequest(Path file) {
        return ImportRequest.of(DataFile.of(file), getDatabase()).baseTable("T");
    }

    private List<String> countRowsByState() {
        return queryStrings("SELECT concat(State, ' ', COUNT(*)) AS summary FROM {SourceT} GROUP BY State", "summary");
    }
}
