package landfall.read.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.storage.DataFile;
import landfall.testing.AbstractWorkspaceTest;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContinuationSheetTest extends AbstractWorkspaceTest {
    private static final String FIRST_SHEET = "ID,Name,Fee;1,Ann,10;2,Bob,20";
    private static final String SECOND_SHEET = "ID,Name,Fee;3,Cy,30;4,Di,40";

    /// Writes the sheets `S1`, `S2` and so on. In `sheets`, semicolons separate rows and commas separate cells.
    private Path writeWorkbook(String name, String... sheets) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(out, "test", "1.0")) {
            for (int sheetIndex = 0; sheetIndex < sheets.length; sheetIndex++) {
                Worksheet sheet = workbook.newWorksheet("S" + (sheetIndex + 1));
                String[] rows = sheets[sheetIndex].split(";", -1);
                for (int rowIndex = 0; rowIndex < rows.length; rowIndex++) {
                    String[] cells = rows[rowIndex].split(",", -1);
                    for (int i = 0; i < cells.length; i++) {
                        if (cells[i].matches("\\d+")) {
                            sheet.value(rowIndex, i, Integer.valueOf(cells[i]));
                        } else if (!cells[i].isEmpty()) {
                            sheet.value(rowIndex, i, cells[i]);
                        }
                    }
                }
            }
        }
        return workspace.writeFile(name, out.toByteArray());
    }

    private List<String> listOptions(String... sheets) throws IOException {
        return TableFile.open(DataFile.of(writeWorkbook("a.xlsx", sheets)), FileFormat.DETECT, null)
                .listQuestions()
                .stream()
                .flatMap(question -> question.choices().stream())
                .map(Question.Choice::option)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SECOND_SHEET,
                "ID,Name,Fee;3,Cy,30",
                "fee, NAME ,id;30,Cy,3",
                "Claims (continued);;,ID,Name,Fee;,3,Cy,30",
                "3,Cy,30;4,Di,40"
            })
    void asksIfTableContinuesOnAnotherSheet(String sheet) throws IOException {
        assertThat(listOptions("Claims;;" + FIRST_SHEET, "Notes;None", sheet))
                .containsExactly("--sheet S1", "--sheet S3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ID,Name,Fee;1,Ann,10;2,Bob,20           | ID,Name,Fee,Notes;3,Cy,30,late  | 2
            ID,Name,Fee,Notes;1,Ann,10,a;2,Bob,20,b | ID,Name,Fee;3,Cy,30             | 2
            ID,Name,Fee,Notes;1,Ann,10,a;2,Bob,20,b | ID,Name,Fee,Remark;3,Cy,30,late | 2
            ID,Fee;1,10;2,20                        | ID,Fee,Notes;3,30,late          | 2
            ID,Name,Fee,Notes;1,Ann,10,a;2,Bob,20,b | ID,Name,City;1,Ann,Rome         | 0
            ID,Name,Fee;1,Ann,10;2,Bob,20           | ID,Name;1,Ann                   | 0
            ID,Fee;1,10;2,20                        | ID,Fee,City,Zip;1,10,Rome,5     | 0
            """)
    void asksOnlyIfNearlyAllHeaderNamesMatch(String firstSheet, String secondSheet, int expectedOptionCount)
            throws IOException {
        assertThat(listOptions(firstSheet, secondSheet)).hasSize(expectedOptionCount);
    }

    @Test
    void asksIfTableWithoutHeaderContinues() throws IOException {
        assertThat(listOptions("1,Ann;2,Bob;3,Cy", "4,Di")).containsExactly("--sheet S1", "--sheet S2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ID,Name,Fee",
                "Name,Fee;Ann,10",
                "ID,Payer,Rate;1,Acme,5;2,Blue,6",
                "Column;ID;Name;Fee",
                "Rows,2;Total,30",
                "2,Total,30"
            })
    void asksNothingAboutUnrelatedSheet(String sheet) throws IOException {
        assertThat(listOptions(FIRST_SHEET, sheet)).isEmpty();
    }

    @Test
    void acceptsOnlyAnswerForThisFile() throws IOException {
        DataFile file = DataFile.of(writeWorkbook("a.xlsx", FIRST_SHEET, SECOND_SHEET));
        DataFileSpec spec = workspace
                .scanLines("ID,Name,Fee", "1,Ann,10")
                .spec()
                .withFormat(FileFormat.DETECT.choose(f -> f.sheet("S2")));

        TableFile unansweredFile = TableFile.open(file, FileFormat.DETECT, spec);
        assertThat(unansweredFile.getFormat().sheet()).isEqualTo("S2");
        assertThat(unansweredFile.listQuestions()).hasSize(1);

        Answers answers = unansweredFile
                .listQuestions()
                .getFirst()
                .choices()
                .getLast()
                .answer()
                .apply(Answers.NONE);
        assertThat(TableFile.open(file, answers.format(), spec).listQuestions()).isEmpty();
    }

    @Test
    void importsEachSheetOnRequest() throws IOException {
        keepEmbeddedDatabaseOpen();
        workspace
                .runCli("import", writeWorkbook("a.xlsx", "ID,Name,Fee;8,Ed,80;9,Flo,90"), "--table", "T")
                .assertSuccess();
        Path file = writeWorkbook("b.xlsx", FIRST_SHEET, SECOND_SHEET);
        workspace.runCli("import", file, "--table", "T").assertExitCode(1, "--sheet S1", "--sheet S2");
        workspace.runCli("import", file, "--table", "T", "--sheet", "S2").assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("3|Cy|30", "4|Di|40", "8|Ed|80", "9|Flo|90");

        // The answer was not saved, so a later workbook does not need a sheet S2.
        workspace
                .runCli("import", writeWorkbook("c.xlsx", FIRST_SHEET), "--table", "T")
                .assertSuccess();
    }
}
