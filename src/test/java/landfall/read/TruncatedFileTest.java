package landfall.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import landfall.spec.Answers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TruncatedFileTest extends AbstractRowQuestionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Id,Paid/1,2301.75/2,2302.50/3,23",
                "Id,Paid/1,1.75/2,2302.50/3,2340.7",
                "Id,Paid/1,1.75/2,2302.50/3,2340.",
                "Id,Paid/1,1.75/2,2302.50/3,",
                "Id;Paid/1;1,75/2;2302,50/3;2340",
                "Id,Paid/1,2301/2,2302/3,23",
                "Id,Rate/1,12%/2,7%/3,15",
                "Id,Zip/1,02134/2,90210/3,0213",
                "Id,Day/1,2024-01-15/2,2024-01-16/3,2024-01-1",
                "Id,Day/1,1⁄15⁄2024/2,11⁄6⁄2024/3,1⁄17⁄20",
                "Id,Seen/1,2024-01-15 10:30:00/2,2024-01-16 11:30:00/3,2024-01-17 10:30",
                "Id,Code/1,A-1001/2,B-1002/3,C-10",
                "Id,Status/1,Denied/2,Paid/3,Denied/4,Den",
                "Id,Active/1,true/2,false/3,fal",
                "Id,Name,Paid/1,Ann,1.75/2,Bob,2.50/3,Cy",
                "Id,Name/1,\"Ann\"/2,\"Bob\"/3,\"Cy",
                "Id   Name      Paid/1    Ann       1234.50/2    Bob       2345.75/3    Cy",
                "Id   Name         Paid/1    Ann          1234/2    Bob            75/3    Cy           34",
                "Id   Paid   Name    /1    12.50  Ann     /2    13.75  Bob     /3    14.00  Cy"
            })
    void asksAboutUnterminatedLastRowOfDifferentForm(String text) {
        assertThat(readWithAnswer(text, null, "--last-row skip"))
                .isEqualTo(removeHeader(text.substring(0, text.lastIndexOf('/'))));
        assertThat(readWithAnswer(text, null, "--last-row load")).isEqualTo(readWithoutQuestion(text + "/", null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Id,Paid/1,2301.75",
                "Id,Paid/1,2301.75/2,2302.50/3,4.25",
                "Id,Paid/1,1.5/2,2.25/3,3",
                "Id,Paid/1,1.5/2,2.5/3,3",
                "Id,Paid/1,1200/2,3400/3,950",
                "Id,Paid/1,10/2,20/3,0",
                "Id,Room/1,10/2,20/3,4B",
                "Id,Paid/1,1.75/2,2.50/3,NULL",
                "Id,Paid/1,/2,2.50/3,",
                "ID,Name,Notes/4,Di,Called/5,Ed,",
                "Id,Paid,/1,1.75,/2,2.50,/3,4.25,",
                "Id,Day/1,10⁄15⁄2024/2,10⁄16⁄2024/3,11⁄1⁄2024",
                "Id,Name/1,Jo Smith/2,Al Jones/3,Cher",
                "Id,Name/1,Ann/2,Bob/3,Cy",
                "Id,Name/1,name 10/2,name 9/3,name 8",
                "Id,Name/1,\"Annabel\"/2,\"Annabel\"/3,\"Ann\"",
                "Id   Paid   Name/1    12.50  Ann/2    13.75  Bob/3    14.00  Cy"
            })
    void loadsCompleteFileWithoutFinalTerminator(String text) {
        assertThat(readWithoutQuestion(text, null)).isEqualTo(removeHeader(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2301.75,1200.5,880,4410.25,1999.99,23",
                "2301.75,1200.50,0,4410.25,1999.9",
                "2301.75,1200.50,pending,4410.25,1999.99,23",
                "2024-01-15,2024-01-16,unknown,2024-01-17,2024-01-18,2024-01-1",
                "1234567893,1245319599,100300012",
                "INV-1001,INV-1002,INV-1003,INV-10",
                "INV-1001,INV-1002,INV-1003,IN",
                "E11.9,J45.909,M54.50,I25."
            })
    void asksAboutStrongEvidenceInShortFile(String values) {
        assertThat(readText(createText(values), Answers.NONE, null).questions()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "12 Main St,450 Oak Ave,9 Elm Rd,77 Broadway",
                "E11.9,J45.909,M54.50,I10",
                "E11.9,E78.5,I10",
                "E11.65,M54.50,E11.9",
                "120000,135000,110000,95000",
                "0.333333333,0.666666667,0.142857143,0.5",
                "12.99,8.49,15",
                "INV-1001,INV-1002,INV-1003,N⁄A",
                "INV-1001,INV-1002,INV-1003,void",
                "Daniel,Maria,Peter,Susan,Dan",
                "Daniel,Maria,Peter,Maria,Susan,Dan",
                "Called,Left message,Called,"
            })
    void ignoresWeakEvidenceInShortFile(String values) {
        assertThat(readText(createText(values), Answers.NONE, null).questions()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    20%d.12   | 0,23        | 1
                    20%d.12   | 5,23        | 1
                    20%d.12   | 880,2099    | 1
                    20%d.12   | 0,2099.1    | 1
                    1200%d    | 7,95000     | 1
                    INV-10%d  | void,INV-10 | 1
                    Called %d | Called,     | 1
                    20%d.12   | 0,23.45     | 0
                    20%d.12   | 0,0         | 0
                    INV-10%d  | void        | 0
                    %d Elm Rd | 77 Broadway | 0
                    """)
    void comparesLastValueWithMajorityOfLongFile(String valueFormat, String lastValues, int expectedQuestionCount) {
        String values =
                IntStream.range(10, 60).mapToObj(valueFormat::formatted).collect(joining(",", "", "," + lastValues));

        assertThat(readText(createText(values), Answers.NONE, null).questions()).hasSize(expectedQuestionCount);
    }

    /// Returns an unterminated file whose last column has the comma-separated `values`.
    private static String createText(String values) {
        String[] cells = values.split(",", -1);
        return IntStream.range(0, cells.length)
                .mapToObj(i -> (i + 1) + ",Ann," + cells[i])
                .collect(joining("/", "Id,Name,Value/", ""));
    }

    @Test
    void detectsEveryTruncationOfTheLastRowOfALongFile() {
        String completeRows = IntStream.range(0, 30)
                .mapToObj(i -> i + ",name " + i + "," + 17 * i + ".75/")
                .collect(joining("", "Id,Name,Paid/", ""));
        String lastRow = "30,name 30,510.75";
        for (int length = 1; length < lastRow.length(); length++) {
            assertThat(readText(completeRows + lastRow.substring(0, length), Answers.NONE, null)
                            .questions())
                    .as("length %d", length)
                    .hasSize(1);
        }
    }

    @Test
    void detectsTruncationBeforeNulPadding() {
        assertThat(readWithAnswer("Id,Paid/1,2301.75/2,2302.50/3,23\0\0\0", null, "--last-row skip"))
                .isEqualTo("1,2301.75/2,2302.50");
    }

    @Test
    void refusesLoadWithSavedSpecUntilAnswered() {
        keepEmbeddedDatabaseOpen();
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "ID,Paid", "1,10.25", "2,20.25", "3,30.25"),
                        "--table",
                        "T",
                        "--key",
                        "ID")
                .assertSuccess();
        Path truncatedFile = workspace.writeFile("b.csv", "ID,Paid\n1,11.25\n2,21.25\n3,3".getBytes(UTF_8));

        workspace
                .runCli("import", truncatedFile, "--table", "T", "--max-invalid-rows", 5)
                .assertExitCode(1, "may be truncated", "--last-row skip");
        assertThat(workspace.readRows("SourceT")).containsExactly("1|10.25", "2|20.25", "3|30.25");

        workspace
                .runCli("import", truncatedFile, "--table", "T", "--last-row", "skip")
                .assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|11.25", "2|21.25", "3|30.25");
        workspace.runCli("import", truncatedFile, "--table", "T").assertExitCode(1, "may be truncated");
    }
}
