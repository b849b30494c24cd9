package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import landfall.catalog.Catalog;
import landfall.spec.DataFileSpec;
import landfall.task.SpecLibrary;
import org.junit.jupiter.api.Test;

/// Tests spec versioning and approval. Each call opens its own session, as a second client would.
public interface SpecContract extends DatabaseFixture {
    @Test
    default void addsVersionOnSaveAndRejectsStaleSave() {
        SpecLibrary library = new SpecLibrary(getDatabase());
        DataFileSpec initialSpec = importLines("ID,Größe", "1,a").spec();
        assertThat(library.saveSpec(initialSpec, 1, "same").version()).isOne();

        library.saveSpec(initialSpec.withSettings(initialSpec.settings().withBatchSize(7)), 1, "mine");
        assertThatThrownBy(() -> library.saveSpec(
                        initialSpec.withSettings(initialSpec.settings().withBatchSize(9)), 1, "theirs"))
                .hasMessageContaining("has saved version 2");

        assertThat(library.restoreVersion("t", 1).version()).isEqualTo(3);
        assertThat(library.listVersions("T"))
                .extracting(savedSpec -> savedSpec.spec().settings().batchSize())
                .containsExactly(5000, 7, 5000);
        assertThat(library.getActiveVersion("T").spec()).isEqualTo(initialSpec);
    }

    @Test
    default void acceptsExactlyOneOfTwoConcurrentSaves() {
        DataFileSpec initialSpec = importLines("ID,V", "1,a").spec();
        List<Future<Boolean>> saves = IntStream.of(7, 9)
                .mapToObj(batchSize -> ParallelTasks.startTask(() -> {
                    try {
                        return new SpecLibrary(getDatabase())
                                        .saveSpec(
                                                initialSpec.withSettings(
                                                        initialSpec.settings().withBatchSize(batchSize)),
                                                1,
                                                "")
                                        .version()
                                == 2;
                    } catch (LandfallException e) {
                        return !e.getMessage().contains("has saved version 2");
                    }
                }))
                .toList();
        assertThat(saves.stream().map(ParallelTasks::awaitResult)).containsExactlyInAnyOrder(true, false);
    }

    @Test
    default void savesDriftFromApprovedSpecAsDraft() {
        SpecLibrary library = new SpecLibrary(getDatabase());
        importLines("ID,V", "1,a");
        assertThat(library.approveVersion("T", 1).approvedBy()).isEqualTo(Catalog.getUserName());

        assertRefused(createRequest("ID,V", "2," + "x".repeat(150)), "Longer than 100");
        assertRefused(createRequest("ID,V,Extra", "2,b,c"), "approved version 1", "Extra: added", "draft version 3");
        assertThat(importLines("ID,V", "2,b").run().specVersion()).isOne();
        assertThat(library.listEntries())
                .extracting(SpecLibrary.Entry::formatStatus)
                .containsExactly("Approved, draft waiting");

        library.approveVersion("T", 3);
        assertThat(importLines("ID,V,Extra", "3,c,d").run().specVersion()).isEqualTo(3);
    }

    @Test
    default void enforcesApprovedOnlyTable() {
        SpecLibrary library = new SpecLibrary(getDatabase());
        importLines("ID,V", "1,a");
        library.setApprovedOnly("T", true);
        assertRefused(createRequest("ID,V", "2,b"), "approved specs only");
        assertRefused(createRequest("ID,V", "2,b").baseTable("Side").existingTable("SourceT"), "approved specs only");
        library.approveVersion("T", 1);
        assertThat(importLines("ID,V", "2,b").counts().inserted()).isOne();
    }
}
