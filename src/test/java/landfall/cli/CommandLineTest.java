package landfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.spec.LoadSettings;
import landfall.task.SpecLibrary;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

class CommandLineTest extends AbstractWorkspaceTest {
    private Path writePeopleFile() {
        return workspace.writeFile("one.txt", "ID|Name|Status", "1|Alice|Active", "2|Bob|Active");
    }

    @Test
    void updatesRetainsAndInsertsRowsOnSecondImport() {
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertSuccess();
        String unchangedRow = TestWorkspace.readRows(workspace.getEmbeddedDatabase(), "SourcePeople", true)
                .get(1);

        Json result = workspace
                .runCli(
                        "import",
                        workspace.writeFile("two.txt", "ID|Name|Status", "1|Alice|Inactive", "3|Charlie|Active"),
                        "--table",
                        "People",
                        "--json")
                .assertSuccess()
                .parseJson();

        assertThat(Stream.of("read", "invalid", "inserted", "updated", "unchanged", "deleted")
                        .map(name -> result.getLong(name, -1)))
                .containsExactly(2L, 0L, 1L, 1L, 0L, 0L);
        assertThat(workspace.readRows("SourcePeople"))
                .containsExactly("1|Alice|Inactive", "2|Bob|Active", "3|Charlie|Active");
        assertThat(TestWorkspace.readRows(workspace.getEmbeddedDatabase(), "SourcePeople", true))
                .contains(unchangedRow);
    }

    @Test
    void savesSpecOnScanAndLoadsOnlyImportTable() {
        Json scan = workspace
                .runCli("scan", writePeopleFile(), "--save", "Daily", "--table", "People", "--json")
                .assertSuccess()
                .parseJson();
        assertThat(scan.getObjectList("columns"))
                .extracting(
                        column -> column.getString("name"),
                        column -> column.getString("type"),
                        column -> column.getBoolean("key", false))
                .containsExactly(
                        tuple("ID", "Integer", true), tuple("Name", "String", false), tuple("Status", "String", false));

        workspace.runCli("load", writePeopleFile(), "--spec", "daily").assertSuccess();

        assertThat(workspace.readRows("ImportPeople")).containsExactly("2|1|Alice|Active", "3|2|Bob|Active");
        workspace.runCli("export", "SourcePeople").assertExitCode(3, "no table SourcePeople");
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertSuccess();
        assertThat(workspace.runCli("history", "--json").parseJson().getString("spec"))
                .isEqualTo("Daily");
    }

    @Test
    void preservesOtherSpecsOnImportIntoExistingTable() {
        try (Database db = workspace.getEmbeddedDatabase().open(ProgressMonitor.createSilent())) {
            Stream.of("People", "people_2024", "Former")
                    .forEach(table -> db.getSqlExecutor()
                            .execute("CREATE TABLE " + table
                                    + " (ID INTEGER PRIMARY KEY, Name VARCHAR, Status VARCHAR)"));
        }
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertSuccess();
        for (String table : List.of("people_2024", "People", "people", "SourcePeople")) {
            workspace.runCli("import", writePeopleFile(), "--into", table).assertSuccess();
        }
        workspace
                .runCli("import", writePeopleFile(), "--spec", "People", "--into", "Former")
                .assertSuccess();
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase()).listEntries())
                .extracting(
                        entry -> entry.latestVersion().spec().key(),
                        entry -> entry.latestVersion().spec().sourceTable(),
                        entry -> entry.latestVersion().version())
                .containsExactlyInAnyOrder(
                        tuple("People", "SourcePeople", 1),
                        tuple("people_2024", "people_2024", 1),
                        tuple("People_2", "People", 1),
                        tuple("Former", "Former", 1));
    }

    @Test
    void distinguishesTableNameFromBaseNameInUndoAndPurge() {
        try (Database db = workspace.getEmbeddedDatabase().open(ProgressMonitor.createSilent())) {
            db.getSqlExecutor().execute("CREATE TABLE People (ID INTEGER PRIMARY KEY, Name VARCHAR, Status VARCHAR)");
        }
        workspace.runCli("scan", writePeopleFile(), "--save", "People").assertSuccess();
        String runId = workspace
                .runCli("import", writePeopleFile(), "--into", "People", "--json")
                .parseJson()
                .getString("run");
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertSuccess();
        workspace.runCli("undo", "--table", "People", "--run", runId).assertSuccess();
        assertThat(workspace.readRows("People")).isEmpty();
        assertThat(workspace.readRows("SourcePeople")).hasSize(2);
        workspace.runCli("undo", "--table", "People", "--run", runId).assertExitCode(1, "with the run id " + runId);
        workspace.runCli("undo", "--table", "People", "--purge").assertSuccess();
        workspace.runCli("undo", "--table", "SourcePeople").assertSuccess();
        assertThat(workspace.readRows("SourcePeople")).isEmpty();
    }

    @Test
    void reportsSpecChangesOnScanSave() {
        workspace
                .runCli("scan", writePeopleFile(), "--save", "People", "--mode", "soft-delete")
                .assertExitCode(0, "Saved as version 1");
        workspace
                .runCli("scan", writePeopleFile(), "--save", "People")
                .assertExitCode(0, "Saved as version 2", "Mode: soft-delete to insert-update");
        workspace
                .runCli("scan", writePeopleFile(), "--save", "People")
                .assertExitCode(0, "Nothing differs from version 2");
    }

    @Test
    void reportsTruncatedLists() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,V", 25, i -> i + ",a"), "--table", "T")
                .assertSuccess();
        assertThat(workspace
                        .runCli(
                                "import",
                                workspace.writeFile("b.csv", "ID,V", 25, i -> i + ",b"),
                                "--table",
                                "T",
                                "--dry-run")
                        .stdout())
                .contains("And 5 more cells.");
        workspace
                .runCli(
                        "preview",
                        workspace.writeFile("c.csv", "ID,V", 30_009, i -> i % 3 == 0 ? i + ",a,b" : i + ",a"),
                        "--rows",
                        "all")
                .assertExitCode(0, "Only the first 10,000 invalid rows are listed");
    }

    @Test
    void rejectsUnknownNamesWithoutCreatingDatabase() {
        Path missingDatabase = workspace.root.resolve("typo.duckdb");
        Stream.of("show", "approve", "require-approval")
                .forEach(command -> workspace
                        .runCli("spec", command, "People", "--db", missingDatabase)
                        .assertExitCode(2, "No spec is saved as"));
        assertThat(missingDatabase).doesNotExist();
        workspace
                .runCli("import", writePeopleFile(), "--table", "People", "--mode", "upsert")
                .assertExitCode(2, "not one of insert-update, soft-delete, hard-delete, append, replace.");
        workspace
                .runCli("import", writePeopleFile(), "--table", "People", "--type", "id=numericstring")
                .assertSuccess();
        workspace.runCli("export", "Peple").assertExitCode(3, "The tables are SourcePeople.");
        workspace.runCli("collect", "Acne").assertExitCode(2, "No landing folder is saved as \"Acne\"");
        workspace.runCli("connection", "remove", "Lake").assertExitCode(2, "\"Lake\" is not a saved connection.");
        assertThat(workspace
                        .runCli("spec", "check", "People", "gone.csv", "--json")
                        .assertExitCode(3)
                        .parseJson()
                        .getString("error"))
                .contains("does not exist");
    }

    @Test
    void opensNoDatabaseForPreviewOrScan() {
        Json preview = workspace
                .runCli("preview", workspace.writeFile("a.csv", "Id,Name", "1,Ann", "2", "3,Cy"), "--json")
                .assertSuccess()
                .parseJson();
        workspace.runCli("scan", writePeopleFile()).assertSuccess();

        assertThat(preview.getList("rows", Object.class)).containsExactly(List.of("1", "Ann"), List.of("3", "Cy"));
        assertThat(preview.getObjectList("invalidRows").getFirst().getLong("line", 0))
                .isEqualTo(3);
        assertThat(workspace.dataDirectory.root()).doesNotExist();
    }

    @Test
    void appliesAndSavesFormatOverrides() {
        Path file = workspace.writeFile("odd.dat", "\"a\"<>x\ny<END>\"b\"<>z<END>".getBytes(UTF_8));
        workspace
                .runCli(
                        "import",
                        file,
                        "--table",
                        "Odd",
                        "--separator",
                        "<>",
                        "--row-terminator",
                        "<END>",
                        "--no-header",
                        "--no-text-qualified",
                        "--batch-size",
                        "1")
                .assertSuccess();
        workspace
                .runCli("import", file, "--table", "Odd", "--mode", "append", "--allow-duplicate-file")
                .assertSuccess();

        assertThat(workspace.readRows("SourceOdd")).containsExactly("\"a\"|x\ny", "\"a\"|x\ny", "\"b\"|z", "\"b\"|z");
    }

    @Test
    void rejectsInvalidInputWithoutModifyingTableOrFile() {
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertSuccess();
        List<String> expectedRows = TestWorkspace.readRows(workspace.getEmbeddedDatabase(), "SourcePeople", true);
        Map<Path, String> expectedMessages = Map.of(
                workspace.writeFile("empty.csv"), "is empty",
                workspace.writeFile("header.csv", "ID|Name|Status"), "no data rows",
                workspace.writeFile("short.csv", "ID|Name|Status", "1|A|x", "2|B", "3|C|x"), "Line 3: Has 2 fields",
                workspace.writeFile("typed.csv", "ID|Name|Status", "1|A|x", "two|B|x"),
                        "Line 3, ID \"two\": Not an Integer",
                workspace.writeFile("twice.csv", "ID|Name|Status", "7|A|x", "8|B|x", "7|C|x"), "7 is on lines 2 and 4",
                workspace.writeFile("keyless.csv", "ID|Name|Status", "7|A|x", "|B|x"), "The key is empty",
                workspace.writeFile("a.pdf", "%PDF-1.7", "1 0 obj"), "is a PDF",
                workspace.writeFile("a.json", "[{\"ID\": 1}]"), "is JSON",
                workspace.writeFile("a.xml", "<?xml version=\"1.0\"?>", "<a/>"), "is XML");

        expectedMessages.forEach((file, expectedMessage) -> {
            workspace
                    .runCli("import", file, "--table", "People", "--archive", workspace.root.resolve("done"))
                    .assertExitCode(1, expectedMessage);
            assertThat(file).exists();
        });

        workspace.runCli("import", "nowhere.csv", "--table", "People").assertExitCode(3, "does not exist");
        assertThat(TestWorkspace.readRows(workspace.getEmbeddedDatabase(), "SourcePeople", true))
                .isEqualTo(expectedRows);
        assertThat(workspace.runCli("history", "--json").stdout())
                .contains("Duplicate keys")
                .doesNotContain("two", "Alice");
    }

    @Test
    void exitsWithStatusTwoOnUsageError() {
        workspace.runCli("import", writePeopleFile()).assertExitCode(2, "--table");
        workspace
                .runCli("import", writePeopleFile(), "--table", "T", "--key", "Nope")
                .assertExitCode(2, "no column \"Nope\"");
        workspace
                .runCli("import", writePeopleFile(), "--table", "T", "--mode", "sideways")
                .assertExitCode(2, "--mode");
        workspace
                .runCli("import", writePeopleFile(), "--table", "T", "--encoding", "klingon")
                .assertExitCode(2, "klingon");
        workspace.runCli("load", writePeopleFile(), "--spec", "Unknown").assertExitCode(2, "No spec is saved");
        workspace.runCli("frobnicate").assertExitCode(2, "frobnicate");
    }

    @Test
    void archivesOnlyAfterCommit() throws IOException {
        Path file = writePeopleFile();
        workspace
                .runCli(
                        "import",
                        file,
                        "--table",
                        "People",
                        "--archive",
                        workspace.writeFile("blocker", "x").resolve("sub"))
                .assertExitCode(3, "archive directory");
        assertThat(file).exists();
        workspace.runCli("export", "SourcePeople").assertExitCode(3, "no table");

        String runId = workspace
                .runCli("import", file, "--table", "People", "--archive", workspace.root.resolve("done"), "--json")
                .assertSuccess()
                .parseJson()
                .getString("run");

        assertThat(file).doesNotExist();
        try (Stream<Path> archivedFiles = Files.list(workspace.root.resolve("done"))) {
            assertThat(archivedFiles.map(path -> path.getFileName().toString()))
                    .singleElement()
                    .asString()
                    .matches("one_" + runId + "_\\d{8}_\\d{6}\\.txt");
        }
    }

    @Test
    void printsPlanAndPersistsNothingOnDryRun() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,Fee", "1,10.00", "2,5.25"), "--table", "Fees")
                .assertSuccess();
        Path secondFile = workspace.writeFile("b.csv", "ID,Fee,Note", "1,12.50,late", "3,1.00,");

        String plan = workspace
                .runCli("import", secondFile, "--table", "Fees", "--dry-run")
                .assertSuccess()
                .stdout();

        assertThat(plan)
                .contains("1 new, 1 changed", "Net change in Fee: +3.50", "Add the column Note")
                .containsPattern("Fee +10.00 +12.50");
        assertThat(workspace.readRows("SourceFees")).containsExactly("1|10.00", "2|5.25");
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase()).listVersions("Fees"))
                .hasSize(1);
        assertThat(workspace.runCli("history", "--json").stdout().lines()).hasSize(1);
    }

    @Test
    void doesNotSaveRunOnlyOptions() {
        workspace
                .runCli(
                        "import",
                        writePeopleFile(),
                        "--table",
                        "People",
                        "--mode",
                        "hard-delete",
                        "--max-invalid-rows",
                        "5")
                .assertSuccess();
        assertThat(new SpecLibrary(workspace.getEmbeddedDatabase())
                        .getActiveVersion("People")
                        .spec()
                        .settings())
                .isEqualTo(LoadSettings.DEFAULT);
    }

    @Test
    void suggestsAndSavesOptionForAmbiguousDateOrder() {
        Path file = workspace.writeFile("d.csv", "ID,Seen", "1,04/09/2022");
        workspace.runCli("scan", file, "--save", "Visits").assertExitCode(0, "Question");
        workspace.runCli("import", file, "--table", "Visits").assertExitCode(1, "Seen", "--date-order dmy");
        workspace
                .runCli("import", file, "--table", "Visits", "--date-order", "dmy")
                .assertSuccess();
        workspace
                .runCli("import", workspace.writeFile("e.csv", "ID,Seen", "2,05/10/2022"), "--table", "Visits")
                .assertSuccess();
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("f.csv", "ID,Seen", "3,01/02/2022", "4,12/31/2022"),
                        "--table",
                        "Visits")
                .assertExitCode(1, "day first", "line 3", "--date-order mdy");

        assertThat(workspace.readRows("SourceVisits")).containsExactly("1|2022-09-04", "2|2022-10-05");
    }

    @Test
    void escapesFormulasInInvalidRowsFile() throws IOException {
        Path file = workspace.writeFile("a.csv", "ID,Name", "1,Ann", "=cmd()", "3,Cy");
        Path invalidRowsFile = workspace.root.resolve("bad.csv");
        workspace
                .runCli("import", file, "--table", "T", "--invalid-rows", invalidRowsFile)
                .assertExitCode(1, "1 row is invalid");
        assertThat(Files.readString(invalidRowsFile)).contains("3,\"\",\"\",Has 1 field where the table has 2,'=cmd()");
        workspace
                .runCli("import", file, "--table", "T", "--invalid-rows", file)
                .assertExitCode(2, "cannot be written over");
        assertThat(Files.readAllLines(file)).hasSize(4);
    }

    @Test
    void distinguishesNullFromEmptyAndEscapesFormulasOnExport() {
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "ID,Text,Sum", "1,,-5", "2,\"\",6", "3,=1+1,7"),
                        "--table",
                        "T")
                .assertSuccess();
        assertThat(workspace.runCli("export", "SourceT").stdout()).contains("\n1,,-5,", "\n2,\"\",6,", "\n3,'=1+1,7,");
        assertThat(workspace.runCli("export", "SourceT", "--verbatim").stdout()).contains("\n3,=1+1,7,");
    }

    @Test
    void recordsUndoInHistoryAndRejectsUndoAfterPurge() {
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertSuccess();
        workspace.runCli("import", writePeopleFile(), "--table", "People").assertExitCode(0, "already imported");
        workspace.runCli("undo", "--table", "People").assertSuccess();
        assertThat(workspace
                        .runCli("history", "--table", "People", "--json")
                        .stdout()
                        .lines()
                        .map(line -> Json.parse(line).getString("outcome")))
                .containsExactly("Undone", "Merged");
        workspace.runCli("undo", "--table", "People", "--purge").assertSuccess();
        workspace.runCli("undo", "--table", "People").assertExitCode(1, "undo data is gone");
        assertThat(workspace.readRows("SourcePeople")).hasSize(2);
    }

    @Test
    void preservesCellsVerbatimWithAllText() {
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "ID,Fee,Day", "1,$5.00,01/02/2024", "2,NULL,NA"),
                        "--table",
                        "T",
                        "--all-text")
                .assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|$5.00|01/02/2024", "2|NULL|NA");
    }
}
