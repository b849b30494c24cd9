package landfall.ui.wizard;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import landfall.Main;
import landfall.base.ParallelTasks;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.DateOrder;
import landfall.storage.DataFile;
import landfall.task.SpecLibrary;
import landfall.task.TableService;
import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.Test;

class ImportWizardTest extends AbstractWindowTest {
    private void finishImport() {
        advanceToStep("Done");
        waitForNode("#merged");
    }

    private DataFileSpec loadSavedSpec(String specKey) {
        return new SpecLibrary(workspace.getEmbeddedDatabase())
                .getActiveVersion(specKey)
                .spec();
    }

    @Test
    void importsTwoFilesWithDefaultSettings() {
        assertThat(isDisabled("#next")).isTrue();
        waitForText("Choose a file to begin");
        openFile(workspace.writeFile("people.txt", "ID|Name|Status", "1|Alice|Active", "2|Bob|Active"));
        finishImport();
        clickNode("#next");

        openFile(workspace.writeFile("tuesday.txt", "ID|Name|Status", "1|Alice|Inactive", "3|Charlie|Active"));
        waitForText("Using the saved spec People");
        advanceToStep("Review");
        assertThat(readRowCounts()).containsExactly("1", "1", "0", "0", "0");
        clickNode("Changed cells");
        waitForText("Inactive");
        assertThat(workspace.readRows("SourcePeople")).hasSize(2);
        finishImport();

        waitForText("SourcePeople has 3 rows");
        waitForText("--spec People");
        assertThat(workspace.readRows("SourcePeople"))
                .containsExactly("1|Alice|Inactive", "2|Bob|Active", "3|Charlie|Active");
        clickNode("#undo");
        waitForNode("#undone");
        assertThat(workspace.readRows("SourcePeople")).containsExactly("1|Alice|Active", "2|Bob|Active");
    }

    @Test
    void loadsLargeFileEarlyAndDropsTableOnClose() {
        Path file = workspace.writeFile("big.csv", "ID,Note", 9000, i -> i + "," + "word ".repeat(200) + "end");
        Callable<Boolean> earlyTableExists = () -> new TableService(workspace.getEmbeddedDatabase())
                .findTable("LandfallEarly")
                .isPresent();
        openFile(file);
        advanceToStep("Columns");
        waitUntil("the table LandfallEarly", earlyTableExists);
        clickNode("#back");
        clickNode("#close-file");
        waitUntil("the removal of LandfallEarly", () -> !earlyTableExists.call());

        openFile(file);
        advanceToStep("Columns");
        waitUntil("the table LandfallEarly", earlyTableExists);
        clickNode("#load-1");
        finishImport();

        assertThat(workspace.readRows("SourceBig")).hasSize(9000).contains("1");
        waitUntil("the removal of LandfallEarly", () -> !earlyTableExists.call());
    }

    @Test
    void importsBothSampleFiles() {
        clickNode("#sample-1");
        finishImport();
        clickNode("#next");
        clickNode("#sample-2");

        clickNode("#go-to-review");
        waitForNode("#count-new");
        clickNode("#next");

        waitForNode("#merged");
        assertThat(workspace.readRows("SourceSampleClaims")).hasSize(138);
    }

    @Test
    void validatesSavesAndRestoresGridEdits() {
        Path file = workspace.writeFile("parts.csv", "ID,Part,Units,Note", "1,A-1,5,short", "2,A-2,6,rather longer");
        openFile(file);
        advanceToStep("Columns");

        clickNode("#type-2");
        clickNode("Money");
        enterText("#width-3", "8");
        clickNode("#key-1");
        waitForText("1 value is longer than 8");
        clickNode("#key-0");
        waitForText("Key Part is unique in all rows");
        enterText("#width-3", "none");
        robot.type(KeyCode.ENTER);
        waitForText("The width must be a whole number");
        enterText("#width-3", "50");
        clickNode("#load-2");
        clickNode("#undo-edit");
        clickNode("#save-spec");
        waitForNode("#spec-saved");

        assertThat(loadSavedSpec("Parts").columns())
                .extracting(ColumnSpec::typeAndSize, ColumnSpec::key, ColumnSpec::load)
                .containsExactly(
                        tuple("Integer", false, true),
                        tuple("String(100)", true, true),
                        tuple("Money(18,2)", false, true),
                        tuple("String(50)", false, true));
        clickNode("#back");
        openFile(file);
        waitForNode("#using-spec");
        advanceToStep("Columns");
        assertThat(List.of(readText("#type-2"), readText("#width-3"))).containsExactly("Money", "50");
        finishImport();
        assertThat(workspace.readRows("SourceParts")).containsExactly("1|A-1|5.00|short", "2|A-2|6.00|rather longer");
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase()).listVersions("Parts"))
                .hasSize(1);
    }

    @Test
    void appliesKeyboardEditToAllSelectedRows() {
        openFile(workspace.writeFile("wide.csv", "ID,Alpha,Beta,Gamma", "1,5,6,7"));
        advanceToStep("Columns");
        clickNode("#samples-1");
        robot.press(KeyCode.SHIFT).type(KeyCode.DOWN).release(KeyCode.SHIFT).type(KeyCode.SPACE);
        finishImport();
        assertThat(workspace.readRows("SourceWide")).containsExactly("1|7");
    }

    @Test
    void correctsOrSkipsInvalidRowsAfterTypeChange() throws IOException {
        Path file = workspace.writeFile(
                "visits.csv",
                "ID,Units",
                300,
                i -> i == 7 ? "7,1O" : i == 9 ? "9,1,2" : i == 250 ? "250,lots" : i + ",4");
        String originalContent = Files.readString(file);
        openFile(file);
        advanceToStep("Columns");
        waitForText("Units is Integer but for 2 values, first on line 8");
        clickNode("Use Integer");
        advanceToStep("Review");

        waitForText("Has 3 fields where the table has 2");
        assertThat(readRowCounts()).containsExactly("297", "0", "0", "0", "3");
        assertThat(isDisabled("#next")).isTrue();
        dialogs.chooserResults.add(workspace.root.resolve("bad.csv"));
        clickNode("#export-invalid");
        waitForText("Exported to");
        assertThat(workspace.root.resolve("bad.csv")).content().contains("251,Units,lots,Not an Integer");
        correctValue("1O", "10");
        correctValue("9,1,2", "9,12");
        clickNode("Retry with 2 corrections");
        waitForText("1 row is invalid");
        clickNode("#consent");
        finishImport();

        assertThat(workspace.readRows("SourceVisits")).hasSize(299).contains("7|10", "9|12");
        assertThat(file).hasContent(originalContent);
        clickNode("#nav-history");
        waitForText("1 invalid, 2 corrected");
        waitForText("lots");
    }

    @Test
    void focusesCorrectionFieldOnEnter() {
        openFile(workspace.writeFile(
                "visits.csv", "ID,Units", 300, i -> i == 7 ? "7,1O" : i == 250 ? "250,lots" : i + ",4"));
        advanceToStep("Columns");
        clickNode("Use Integer");
        advanceToStep("Review");
        clickNode("251");
        robot.type(KeyCode.ENTER);

        assertThat(callOnFxThread(() -> ((TextField) stage.getScene().getFocusOwner()).getText()))
                .isEqualTo("lots");
    }

    @Test
    void paginatesColumnsOfWideFile() {
        openFile(workspace.writeFile(
                "wide.csv",
                IntStream.rangeClosed(1, 60).mapToObj(i -> "Field" + i).collect(joining(",")),
                IntStream.rangeClosed(1, 60)
                        .mapToObj(i -> String.valueOf(1000 + i))
                        .collect(joining(","))));
        waitForText("1–25 of 60");
        clickNode("#next-columns");
        clickNode("#next-columns");

        waitForText("Field51");
        waitForText("1051");
        assertThat(isDisabled("#next-columns")).isTrue();
    }

    @Test
    void keepsEditsAndDiscardsPlanOnDatabaseChange() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,V", "1,a"), "--table", "T")
                .assertSuccess();
        openFile(workspace.writeFile("b.csv", "ID,V", "2,b"));
        waitForNode("#using-spec");
        advanceToStep("Columns");
        enterText("#name-1", "Verdict");
        advanceToStep("Review");
        waitForText("Embedded database) has changed yet");

        robot.interact(() -> context.getDatabaseSelection()
                .select(workspace.root.resolve("other.duckdb").toString()));
        waitForText("SourceT, which will be created");
        assertThat(readText(".step.current")).isEqualTo("Destination");
        finishImport();
        waitForText("Verdict");
        assertThat(workspace.readRows("SourceT")).containsExactly("1|a");
    }

    private void correctValue(String invalidText, String correctedText) {
        TextField field = (TextField) waitForNode(invalidText);
        robot.clickOn(field).interact(() -> field.setText(correctedText)).type(KeyCode.ENTER);
    }

    @Test
    void savesAnswersToInlineQuestions() {
        openFile(workspace.writeFile("lifts.csv", "ID,Serviced", "1,04/09/2022"));
        advanceToStep("Columns");
        waitForText("Answer the question first");
        clickNode("Day first: 04/09/2022 is 4 September 2022");
        finishImport();
        assertThat(loadSavedSpec("Lifts").columns().get(1).format().dateOrder()).isEqualTo(DateOrder.DMY);
        clickNode("#next");

        openFile(workspace.writeFile("lifts_2.csv", "ID,Checked", "1,05/09/2022"));
        waitForNode("#using-spec");
        advanceToStep("Columns");
        clickNode("Checked is its new name");
        finishImport();
        assertThat(workspace.readRows("SourceLifts")).containsExactly("1|2022-09-05");
    }

    @Test
    void refreshesPreviewOnFormatChange() {
        openFile(workspace.writeFile("names.csv", "Ann,Ely", "Bo,Rye"));
        waitForText("1 row");
        clickNode("#format-header");
        waitForText("Column2");
        waitForText("2 rows");
        finishImport();
        assertThat(workspace.readRows("SourceNames")).containsExactly("Ann|Ely", "Bo|Rye");
    }

    @Test
    void reportsUnsupportedFile() {
        openFile(workspace.writeFile("a.csv", "ID", "1"));
        enterText("#path", workspace.writeFile("report.pdf", "%PDF-1.4").toString());
        robot.type(KeyCode.ENTER);
        waitForText("report.pdf is a PDF");
        assertThat(isDisabled("#next")).isTrue();
        clickNode("#close-file");
        waitForText("Recent files");
    }

    @Test
    void requiresConfirmationOfSuggestedKeyAndMassDelete() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "Ref,V", "A1,x", "A2,y", "A3,z"), "--table", "Things")
                .assertSuccess();
        openFile(workspace.writeFile("b.csv", "Ref,V", "A1,changed"));
        advanceToStep("Destination");
        clickNode("#mode-hard-delete");
        advanceToStep("Review");
        clickNode("#confirm-key");
        waitForText("Make Ref the primary key");
        assertThat(isDisabled("#next")).isTrue();
        clickNode("#consent");
        finishImport();
        assertThat(workspace.readRows("SourceThings")).containsExactly("A1|changed");
    }

    @Test
    void importsIntoExistingTableWithColumnMapping() {
        try (Database db = workspace.getEmbeddedDatabase().open(ProgressMonitor.createSilent())) {
            db.getSqlExecutor().execute("CREATE TABLE Ledger (ID INTEGER PRIMARY KEY, Fee DECIMAL(7,2) NOT NULL)");
        }
        openFile(workspace.writeFile("fees.csv", "ID,Amount,Note,Clerk", "1,5,x,y"));
        advanceToStep("Destination");
        clickNode("#existing-table");
        ComboBox<?> tableComboBox = (ComboBox<?>) waitForNode("#tables");
        waitUntil("the table names in #tables", () -> !tableComboBox.getItems().isEmpty());
        robot.interact(() -> tableComboBox.getSelectionModel().selectFirst());
        waitForText("Choose the table column for Amount");
        clickNode("#map-Amount");
        clickNode("Fee · DECIMAL(7,2)");
        clickNode("#map-the-rest");
        clickNode("Don't load");
        finishImport();
        assertThat(workspace.readRows("Ledger")).containsExactly("1|5.00");
    }

    @Test
    void replansAfterConcurrentImport() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,V", "1,a"), "--table", "T")
                .assertSuccess();
        openFile(workspace.writeFile("b.csv", "ID,V", "1,b", "2,b"));
        advanceToStep("Review");
        assertThat(readRowCounts()).startsWith("1", "1");

        workspace
                .runProcess(workspace.createProcessBuilder(
                        List.of(), Main.class, "import", workspace.writeFile("c.csv", "ID,V", "2,c"), "--table", "T"))
                .assertSuccess();
        clickNode("#next");

        waitForText("This is the new plan");
        assertThat(readRowCounts()).startsWith("0", "2");
        finishImport();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|b", "2|b");
    }

    @Test
    void leavesNoTableAfterCancelledLoad() {
        CountDownLatch cancelled = new CountDownLatch(1);
        AtomicBoolean blockingEnabled = new AtomicBoolean();
        Path path = workspace.writeFile("big.csv", "ID,V", 200_000, i -> i + ",some text");
        robot.interact(
                () -> context.navigate("Import", new BlockingDataFile(DataFile.of(path), blockingEnabled, cancelled)));
        advanceToStep("Destination");
        blockingEnabled.set(true);
        clickNode("#next");

        waitForText("0,000 rows");
        waitForText("Loading");
        clickNode("#cancel");
        cancelled.countDown();

        waitForText("Cancelled. Nothing was changed.");
        assertThat(isDisabled("#next")).isTrue();
        assertThat(new TableService(workspace.getEmbeddedDatabase()).listTableNames())
                .isEmpty();
        clickNode("#load-again");
        finishImport();
        assertThat(workspace.readRows("SourceBig")).hasSize(200_000);
    }

    /// A file whose stream, while `blockingEnabled` is set, blocks after 1 MiB until `releaseLatch` is released. It
    /// simulates a stalled network share, so that the test always cancels during the load.
    private record BlockingDataFile(DataFile delegate, AtomicBoolean blockingEnabled, CountDownLatch releaseLatch)
            implements DataFile {
        @Override
        public InputStream open() throws IOException {
            return new org.apache.commons.io.input.ProxyInputStream(delegate.open()) {
                private long totalBytesRead;

                @Override
                protected void afterRead(int bytesRead) {
                    totalBytesRead += bytesRead;
                    if (blockingEnabled.get() && totalBytesRead > 1 << 20) {
                        ParallelTasks.awaitResult(
                                ParallelTasks.startTask(() -> releaseLatch.await(1, TimeUnit.MINUTES)));
                    }
                }
            };
        }

        @Override
        public String location() {
            return delegate.location();
        }

        @Override
        public String name() {
            return delegate.name();
        }

        @Override
        public Stamp stamp() {
            return delegate.stamp();
        }

        @Override
        public Optional<Path> path() {
            return delegate.path();
        }

        @Override
        public void delete() throws IOException {
            delegate.delete();
        }
    }
}
