package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.ParallelTasks;
import landfall.base.Progress;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;
import landfall.catalog.RunCounts;
import landfall.db.Database;
import landfall.db.TableName;
import landfall.merge.Plan;
import landfall.read.InvalidRow;
import landfall.spec.MergeMode;
import landfall.storage.DataFile;
import landfall.task.History;
import landfall.task.ImportRequest;
import landfall.task.ImportResult;
import landfall.task.Review;
import landfall.task.TableService;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

/// Tests the merge modes, their preconditions and the plan.
public interface MergeContract extends DatabaseFixture {
    @Test
    default void detectsChangesExactlyAndSkipsUnchangedRows() {
        importLines("ID,V", "1,a", "2,a", "3,a", "4,", "5,a");
        List<String> rowsBefore = readRowsWithAudit();

        RunCounts counts =
                importLines("ID,V", "1,A", "2,\"a \"", "3,", "4,\"\"", "5,a").counts();

        assertThat(counts).isEqualTo(new RunCounts(5, 0, 0, 0, 0, 4, 1, 0));
        assertThat(readRows()).containsExactly("1|A", "2|a ", "3|null", "4|", "5|a");
        assertThat(readRowsWithAudit().get(4)).isEqualTo(rowsBefore.get(4));
        String createdOn = rowsBefore.getFirst().split("\\|", -1)[2];
        assertThat(readRowsWithAudit().getFirst())
                .startsWith("1|A|" + createdOn + "|")
                .doesNotEndWith(createdOn)
                .endsWith("Z");
    }

    @Test
    default void refusesOlderFileOnlyIfItCanRevertNewerFile() {
        runImport(createNamedRequest("a_20240101.csv", "1,a"));
        runImport(createNamedRequest("a_20240103.csv", "2,c"));

        assertRefused(createNamedRequest("a_20240102.csv", "2,b"), "is older than a_20240103.csv");
        runImport(createNamedRequest("a_20240102.csv", "1,b"));
        assertThat(readRows()).containsExactly("1|b", "2|c");
    }

    private ImportRequest.Builder createNamedRequest(String fileName, String row) {
        return ImportRequest.of(DataFile.of(getWorkspace().writeFile(fileName, "ID,V", row)), getDatabase())
                .baseTable("T");
    }

    @Test
    default void softDeletesAndRestoresRow() {
        importLines("ID,V", "1,a", "2,b", "3,c");
        assertThat(runImport(createRequest(MergeMode.INSERT_UPDATE_SOFT_DELETE, "ID,V", "1,a", "2,b"))
                        .counts()
                        .deleted())
                .isOne();
        assertThat(readRowsWithAudit()).extracting(row -> row.endsWith("|null")).containsExactly(true, true, false);
        assertThat(runImport(createRequest(MergeMode.INSERT_UPDATE_SOFT_DELETE, "ID,V", "1,a", "2,b"))
                        .counts()
                        .deleted())
                .isZero();
        assertThat(runImport(createRequest(MergeMode.INSERT_UPDATE_SOFT_DELETE, "ID,V", "1,a", "2,b", "3,c"))
                        .counts()
                        .updated())
                .isOne();
        assertThat(readRowsWithAudit()).allMatch(row -> row.endsWith("|null"));
    }

    @Test
    default void limitsDeletesToParentKeyScope() {
        runImport(createRequest("Claim,Line,V", "7,1,a", "7,2,b", "8,1,c", "9,1,d")
                .keyColumns(List.of("Claim", "Line")));
        assertRefused(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "Claim,Line,V", "7,1,a"), "--parent-key");
        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "Claim,Line,V", "7,1,a")
                .settings(s -> s.withDeleteScope(List.of("Claim"), false)));
        assertThat(readRows()).containsExactly("7|1|a", "8|1|c", "9|1|d");
    }

    @Test
    default void excludesKeysOfInvalidRowsFromDeletion() {
        importLines("ID,N", "1,10", "2,20", "3,30", "4,40");
        ImportResult unreadableKeyResult =
                runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,N", "1,11", "2,20", "3,3,3"));
        assertThat(unreadableKeyResult.notices())
                .anyMatch(notice -> notice.contains("No rows are deleted") && notice.contains("line 4"));
        assertRefused(
                createRequest(MergeMode.REPLACE, "ID,N", "1,11", "2,20", "x,30").allowMassDelete(true), "line 4");

        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,N", "1,11", "2,bad", "3,30"));
        assertThat(readRows()).containsExactly("1|11", "2|20", "3|30");
        runImport(createRequest(MergeMode.REPLACE, "ID,N", "5,50", "2,bad").allowMassDelete(true));
        assertThat(readRows()).containsExactly("2|20", "5|50");
    }

    @Test
    default void requiresConsentForMassDelete() {
        importLines("ID,V", "1,a", "2,b", "3,c");
        assertRefused(createRequest(MergeMode.INSERT_UPDATE_SOFT_DELETE, "ID,V", "1,a"), "2 of the 3 rows");
        assertRefused(createRequest(MergeMode.REPLACE, "ID,V", "1,a"), "3 of the 3 rows");
        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,V", "1,a")
                .allowMassDelete(true));
        assertThat(readRows()).containsExactly("1|a");
    }

    @Test
    default void requiresConfirmedKeyForUpdatesOnly() {
        importLines("Ref,V", "A1,x");
        importLines("Ref,V", "A1,x", "A2,y");
        assertThat(new TableService(getDatabase())
                        .findTable("SourceT")
                        .orElseThrow()
                        .primaryKey())
                .isEmpty();
        assertRefused(createRequest("Ref,V", "A1,z"), "unique by chance", "--key Ref");

        applyReview(createTask()
                .confirmKey(prepareImport(createRequest("Ref,V", "A1,z")), ProgressListener.NONE, new CancelSignal()));
        importLines("Ref,V", "A2,w");

        assertThat(readRows()).containsExactly("A1|z", "A2|w");
        assertThat(new TableService(getDatabase())
                        .findTable("SourceT")
                        .orElseThrow()
                        .hasPrimaryKey(List.of("Ref")))
                .isTrue();
    }

    @Test
    default void requiresKeyOrModeForSecondKeylessImport() {
        assertThat(importLines("Name,Town", "Jo,Ely", "Jo,Rye").notices())
                .anyMatch(notice -> notice.contains("no key"));
        assertRefused(createRequest("Name,Town", "Al,Ely"), "--mode append");
        assertRefused(createRequest("Name,Town", "Al,Ely").keyColumns(List.of("Name")), "duplicate", "Jo");
        assertRefused(
                createRequest(MergeMode.REPLACE, "Name,Town", "Al,Ely", "x", "Bo,Hay")
                        .allowMassDelete(true),
                "no key");
        runImport(createRequest("Name,Town", "Al,Ely").keyColumns(List.of("Town")));
        assertThat(readRows()).containsExactly("Al|Ely", "Jo|Rye");
    }

    @Test
    default void dropsOrphanedWorkTables() {
        importLines("ID,V", "1,old");
        Stream.of("New", "Diff", "Keep", "Query")
                .forEach(kind -> executeSql("CREATE TABLE {Landfall" + kind + "T} (Was INTEGER)"));
        importLines("ID,V", "1,a");
        assertThat(listWorkTables()).isEmpty();
    }

    @Test
    default void quotesBaseNameInSql() {
        String baseName = "lab-results 2026; x";
        runImport(createRequest("ID,V", "1,1", "2,2", "3,3").baseTable(baseName));
        runImport(createRequest(MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,V", "1,5", "2,x")
                .baseTable(baseName));
        assertThat(TestWorkspace.readRows(getDatabase(), "Source" + baseName, false))
                .containsExactly("1|5", "2|2");
        assertThat(listWorkTables()).isEmpty();
    }

    @Test
    default void detectsDuplicateKeysByParsedValue() {
        assertRefused(
                createRequest("ID,V", "1000,a", "5,b", "\"1,000\",c").keyColumns(List.of("ID")),
                "1000 is on lines 2 and 4");
        importLines("ID,V", "1,a");
        assertRefused(createRequest(MergeMode.APPEND, "ID,V", "1,b"), "1 is on line 2");
    }

    @Test
    default void reportsChangedCellsMoneyAndDeletesInPlan() {
        importLines("ID,Fee,V", "1,10.00,a", "2,20.00,b", "3,5.50,c");
        Plan plan = prepareImport(createRequest(
                        MergeMode.INSERT_UPDATE_HARD_DELETE, "ID,Fee,V", "1,12.25,a", "2,20.00,", "4,1.00,d"))
                .plan()
                .orElseThrow();

        assertThat(plan.changedCells())
                .extracting(
                        Plan.CellChange::key, Plan.CellChange::column, Plan.CellChange::before, Plan.CellChange::after)
                .containsExactly(tuple("1", "Fee", "10.00", "12.25"), tuple("2", "V", "b", null));
        assertThat(plan.money().get("Fee")).isEqualByComparingTo("-2.25");
        assertThat(plan.deletedKeys()).containsExactly("3");
        assertThat(readRows()).containsExactly("1|10.00|a", "2|20.00|b", "3|5.50|c");
    }

    @Test
    default void replansWhenTableChangesDuringReview() {
        importLines("ID,V", "1,a", "2,b");
        Review firstReview = prepareImport(createRequest("ID,V", "1,z", "2,b"));
        executeSql("UPDATE {SourceT} SET V = 'q' WHERE ID = 1");

        Review secondReview = (Review) applyReview(firstReview);
        assertThat(secondReview.plan().orElseThrow().changedCells())
                .extracting(Plan.CellChange::before)
                .containsExactly("q");
        importLines("ID,V", "3,c");
        Review thirdReview = (Review) applyReview(secondReview);

        assertThat(applyReview(thirdReview)).isInstanceOf(ImportResult.class);
        assertThat(readRows()).containsExactly("1|z", "2|b", "3|c");
    }

    @Test
    default void loadsAndRecordsCorrectedCells() {
        importLines("ID,N", "1,10");
        ImportRequest.Builder request = createRequest("ID,N", "2,2O", "3,30", "4,4,0");
        assertThat(prepareImport(request).invalidRows().readFirstRows(9))
                .extracting(InvalidRow::line)
                .containsExactly(2L, 4L);

        runImport(request.corrections(Map.of(2L, List.of("2", "20"), 4L, List.of("4", "40"))));

        assertThat(readRows()).containsExactly("1|10", "2|20", "3|30", "4|40");
        assertThat(new History(getDatabase()).listRuns("T").getFirst().counts().corrected())
                .isEqualTo(2);
        assertThat(request.build().file().path().orElseThrow()).content().contains("2,2O");
    }

    @Test
    default void leavesTableUnchangedOnCancel() {
        importLines("ID,V", "0,a");
        CancelSignal cancel = new CancelSignal();
        List<Long> reportedRowCounts = new ArrayList<>();
        ImportRequest request = ImportRequest.of(
                        DataFile.of(getWorkspace().writeFile("big.csv", "ID,V", 200_000, i -> i + ",b")), getDatabase())
                .baseTable("T")
                .build();

        assertThatThrownBy(() -> createTask()
                        .run(
                                request,
                                progress -> {
                                    reportedRowCounts.add(progress.rows());
                                    if (progress.rows() == 30_000) {
                                        cancel.cancel();
                                    }
                                },
                                cancel))
                .hasMessageContaining("Cancelled");

        assertThat(reportedRowCounts).startsWith(0L, 10_000L, 20_000L, 30_000L).hasSizeLessThan(10);
        assertThat(readRows()).containsExactly("0|a");
        assertThat(new History(getDatabase()).listRuns("T").getFirst().outcome())
                .isEqualTo(Run.Outcome.CANCELLED);
    }

    @Test
    default void serializesRunsPerTable() {
        importLines("ID,V", "1,first");
        CountDownLatch waitingLatch = new CountDownLatch(1);
        Future<ImportResult> blockedImport;
        try (Database lockHolder = getDatabase().open(ProgressMonitor.createSilent())) {
            lockHolder.acquireLock(TableName.of("ImportT"));
            blockedImport = ParallelTasks.startTask(() -> createTask()
                    .run(
                            createRequest("ID,V", "1,second").build(),
                            progress -> {
                                if (progress.stage() == Progress.Stage.WAITING) {
                                    waitingLatch.countDown();
                                }
                            },
                            new CancelSignal()));
            assertThat(ParallelTasks.awaitResult(
                            ParallelTasks.startTask(() -> waitingLatch.await(1, TimeUnit.MINUTES))))
                    .isTrue();
            runImport(createRequest("ID,V", "1,other").baseTable("U"));
            assertThat(readRows()).containsExactly("1|first");
        }
        assertThat(ParallelTasks.awaitResult(blockedImport).counts().updated()).isOne();
    }

    @Test
    default void refusesToReplaceUnmanagedImportTable() {
        executeSql("CREATE TABLE {ImportT} (Mine INTEGER)");
        assertRefused(createRequest("ID,V", "1,a"), "did not create it");
    }
}
