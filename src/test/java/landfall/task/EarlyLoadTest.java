package landfall.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.read.InvalidRow;
import landfall.read.TableFile;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.LoadSettings;
import landfall.storage.DataFile;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Verifies that an early load is reused only if it equals a regular load, and that its work table is always removed.
class EarlyLoadTest extends AbstractWorkspaceTest {
    private final CancelSignal cancelSignal = new CancelSignal();
    private Path file;
    private FileScan scan;
    private DataFileSpec spec;
    private EarlyLoad earlyLoad;
    private Future<Boolean> loadFuture;

    @BeforeEach
    void startEarlyLoad() {
        file = workspace.writeFile("t.csv", "ID,Units", "1,5", "2,6,too many", "3,7");
        scan = FileScan.of(
                TableFile.open(DataFile.of(file), FileFormat.DETECT, null),
                Set.of(FileScan.Option.KEYS),
                ProgressMonitor.createSilent());
        spec = scan.proposeSpec("T", Answers.NONE).spec().withSettings(LoadSettings.DEFAULT.withMaxInvalidRows(1));
        earlyLoad = new EarlyLoad(scan, spec, workspace.dataDirectory);
        loadFuture = startAndAwaitLoad(earlyLoad, cancelSignal);
    }

    private static Future<Boolean> startAndAwaitLoad(EarlyLoad load, CancelSignal cancel) {
        Future<Boolean> future = ParallelTasks.startTask(() -> {
            load.run(cancel);
            return true;
        });
        load.awaitLoad(ProgressMonitor.createSilent());
        return future;
    }

    @AfterEach
    void cancelAndAssertCleanedUp() {
        cancelSignal.cancel();
        try {
            ParallelTasks.awaitResult(loadFuture);
        } catch (LandfallException e) {
            assertThat(e.kind()).isEqualTo(LandfallException.Kind.CANCELLED);
        }
        assertThat(new TableService(workspace.getEmbeddedDatabase()).findTable("LandfallEarly"))
                .isEmpty();
        assertThat(workspace.dataDirectory.root().resolve("database/early-load"))
                .doesNotExist();
    }

    private ImportRequest.Builder createRequestBuilder(DataFileSpec requestedSpec) {
        return ImportRequest.of(DataFile.of(file), workspace.getEmbeddedDatabase())
                .spec(requestedSpec)
                .scan(scan);
    }

    /// Runs the import, asserts that `expectedInvalidLines` are its invalid rows, and returns whether it loaded the
    /// file instead of reusing the early load.
    private boolean importAndDetectReload(ImportRequest.Builder request, Long... expectedInvalidLines) {
        List<Progress.Stage> stages = new CopyOnWriteArrayList<>();
        ImportResult result = new ProcessPreloadedFile(workspace.dataDirectory)
                .run(
                        new ProcessPreloadedFile.Request(request.build(), earlyLoad),
                        progress -> stages.add(progress.stage()),
                        new CancelSignal());
        assertThat(result.invalidRows().readFirstRows(9))
                .extracting(InvalidRow::line)
                .containsExactly(expectedInvalidLines);
        assertThat(result.counts().invalid()).isEqualTo(expectedInvalidLines.length);
        return stages.contains(Progress.Stage.LOADING);
    }

    @Test
    void reusesValidAndInvalidRowsUnderAnyBaseName() {
        assertThat(importAndDetectReload(createRequestBuilder(spec.withNames("U", "U")), 3L))
                .isFalse();
        assertThat(workspace.readRows("SourceU")).containsExactly("1|5", "3|7");
        assertThat(workspace.readRows("ImportU")).containsExactly("2|1|5", "4|3|7");
    }

    @Test
    void preservesUndoDataOfEarlierImport() {
        workspace
                .runCli("import", workspace.writeFile("old.csv", "ID,Units", "1,4"), "--table", "T")
                .assertSuccess();
        assertThat(importAndDetectReload(createRequestBuilder(spec), 3L)).isFalse();

        workspace.runCli("undo", "--table", "T").assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|4");
        workspace.runCli("undo", "--table", "T").assertSuccess();
        assertThat(workspace.readRows("SourceT")).isEmpty();
    }

    @Test
    void reloadsWhenColumnsDiffer() {
        DataFileSpec keyOnlySpec = spec.withEachColumn(column -> column.with(builder -> builder.load = builder.key));
        assertThat(earlyLoad.isCompatibleWith(scan, keyOnlySpec)).isFalse();
        assertThat(importAndDetectReload(createRequestBuilder(keyOnlySpec), 3L)).isTrue();
        assertThat(workspace.readRows("SourceT")).containsExactly("1", "3");
    }

    @Test
    void dropsTableOrphanedByKilledProcess() {
        EarlyLoad.dropOrphanedTable(workspace.dataDirectory, ProgressMonitor.createSilent());

        assertThat(new TableService(workspace.getEmbeddedDatabase()).findTable("LandfallEarly"))
                .isEmpty();
        assertThat(workspace.dataDirectory.root().resolve("invalid-rows")).isEmptyDirectory();
        assertThat(importAndDetectReload(createRequestBuilder(spec), 3L)).isTrue();
    }

    @Test
    void reloadsWhenRowsAreCorrected() {
        assertThat(importAndDetectReload(createRequestBuilder(spec).corrections(Map.of(3L, List.of("2", "6")))))
                .isTrue();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|5", "2|6", "3|7");
    }

    @Test
    void reloadsWhenFileIsModified() {
        workspace.writeFile("t.csv", "ID,Units", "8,9");
        assertThat(importAndDetectReload(createRequestBuilder(spec))).isTrue();
        assertThat(workspace.readRows("SourceT")).containsExactly("8|9");
    }

    @Test
    void ignoresWorkTableOfAnotherLoad() {
        FileScan otherScan = FileScan.of(
                TableFile.open(
                        DataFile.of(workspace.writeFile("o.csv", "ID,Units", "8,9", "9,9")), FileFormat.DETECT, null),
                Set.of(),
                ProgressMonitor.createSilent());
        loadFuture = startAndAwaitLoad(new EarlyLoad(otherScan, spec, workspace.dataDirectory), cancelSignal);

        assertThat(importAndDetectReload(createRequestBuilder(spec), 3L)).isTrue();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|5", "3|7");
    }
}
