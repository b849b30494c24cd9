package landfall.read;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import landfall.base.CancelSignal;
import landfall.spec.FileFormat;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetectionTest extends AbstractWorkspaceTest {
    /// Writes `lines` to a file and returns its header and rows, with cells joined by `|`. An invalid row is
    /// returned as `!` and its line number. Skipped lines are omitted.
    private List<String> readRows(String... lines) {
        TableFile file = TableFile.open(DataFile.of(workspace.writeFile("t.csv", lines)), FileFormat.DETECT, null);
        List<String> rows = new ArrayList<>(List.of(String.join("|", file.getHeader())));
        PreviewDataFile.run(
                file,
                Long.MAX_VALUE,
                line -> {
                    if (line.kind() != PreviewDataFile.Kind.SKIPPED) {
                        rows.add(
                                line.kind() == PreviewDataFile.Kind.INVALID
                                        ? "!" + line.lineNumber()
                                        : line.cells().stream()
                                                .map(cell -> requireNonNullElse(cell, ""))
                                                .collect(joining("|")));
                    }
                },
                new CancelSignal());
        return rows;
    }

    @Test
    void detectsSingleColumnFiles() {
        assertThat(readRows("Name", "Smith, Jo", "Ray, Al")).containsExactly("Name", "Smith, Jo", "Ray, Al");
        assertThat(readRows("Amount", "1,234.50", "2,000.00")).containsExactly("Amount", "1,234.50", "2,000.00");
        assertThat(readRows("Seen at", "2024-01-02 10:00", "2024-01-03 11:30"))
                .containsExactly("Seen at", "2024-01-02 10:00", "2024-01-03 11:30");
        assertThat(readRows("Full Name", "Jo Smith", "Al Ray")).containsExactly("Full Name", "Jo Smith", "Al Ray");
    }

    @Test
    void detectsUncommonSeparators() {
        assertThat(readRows("a^b", "1^x", "2^y")).containsExactly("a|b", "1|x", "2|y");
        assertThat(readRows("a||b", "1||x", "2||y")).containsExactly("a|b", "1|x", "2|y");
        assertThat(readRows("a b", "1 \"x y\"", "2 z")).containsExactly("a|b", "1|x y", "2|z");
        assertThat(readRows("1,5;2,5", "3,25;4,0")).containsExactly("", "1,5|2,5", "3,25|4,0");
    }

    @Test
    void detectsYearsAsHeader() {
        assertThat(readRows("Country,2019,2020", "Chad,5,7", "Peru,6,8"))
                .first()
                .isEqualTo("Country|2019|2020");
        assertThat(readRows("Chad,2019,2020", "Peru,2011,2012", "Mali,2001,2005"))
                .first()
                .isEqualTo("");
    }

    @Test
    void skipsPaddedAndUnpaddedTitles() {
        assertThat(readRows("Report,,", "Run by,me,", ",,", "Id,Name,Fee", "1,a,2.50", "2,b,3.50"))
                .containsExactly("Id|Name|Fee", "1|a|2.50", "2|b|3.50");
        assertThat(readRows("Staff list", "", "Name,Town,Team", "Jo,Ely,red", "Al,Rye,blue"))
                .containsExactly("Name|Town|Team", "Jo|Ely|red", "Al|Rye|blue");
    }

    @Test
    void keepsRowsThatCouldBeData() {
        assertThat(readRows("31,2024-01-15", "32,2024-01-16,1.5", "33,2024-01-17,2.5", "34,2024-01-18,3.5"))
                .contains("!1")
                .hasSize(5);
        assertThat(readRows("Task,Owner", "Order parts,Jo", "Note: call back,"))
                .last()
                .isEqualTo("Note: call back|");
        assertThat(readRows("Firm,Sales", "Shell,10", "BP,20", "Total,35"))
                .last()
                .isEqualTo("Total|35");
        assertThat(readRows("Id,Firm,Sales", "1,Shell,10", "2,BP,20", "Total,,35"))
                .last()
                .isEqualTo("!4");
        assertThat(readRows("Id,Firm,Sales", "1,Shell,10", "2,BP,20", "3"))
                .last()
                .isEqualTo("!4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total,,30",
                "Grand Total,2,30",
                ",,30",
                "TRAILER,2",
                "Total records: 2",
                "*** End of report ***",
                "\nFigures are provisional",
                "Id,Firm,Sales"
            })
    void skipsTrailerLines(String trailerLine) {
        assertThat(readRows("Id,Firm,Sales", "1,Shell,10", "2,BP,20", trailerLine))
                .containsExactly("Id|Firm|Sales", "1|Shell|10", "2|BP|20");
    }

    @Test
    void invalidatesOnlyTheRowWithUnmatchedQuote() {
        assertThat(readRows("Id,Size,Qty", "1,\"big,2", "2,small,3", "3,4,5\"", "4,tiny,6"))
                .containsExactly("Id|Size|Qty", "!2", "2|small|3", "3|4|5\"", "4|tiny|6");
        assertThat(readRows("Id\tTitle", "1\t\"Big\" box", "2\tplain"))
                .containsExactly("Id|Title", "1|\"Big\" box", "2|plain");
    }

    @Test
    void trimsSpacesButNotControlCharacters() {
        assertThat(readRows("Id,Text", "1, \u001B[1mbold\u0007 ", "2,😀\u001F"))
                .containsExactly("Id|Text", "1|\u001B[1mbold\u0007", "2|😀\u001F");
    }

    @Test
    void reportsUnitsRowAsInvalid() {
        assertThat(readRows("Item,Mass,Fee", ",kg,$", "a,2,3.50", "b,4,1.25"))
                .containsExactly("Item|Mass|Fee", "!2", "a|2|3.50", "b|4|1.25");
    }

    @Test
    void raisesQuestionOnHeaderFieldCountMismatch() {
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("t.csv", "Id,Name Fee", "1,a,2", "2,b,3", "3,c,4"),
                        "--table",
                        "T")
                .assertExitCode(1, "has 2 names, but the rows have 3", "--skip-lines 1 --no-header");
    }

    @Test
    void rejectsUndecodableBytesWithLineNumber() throws IOException {
        Path file = workspace.writeFile("t.csv", "Id,Name", 60_000, i -> i + ",plain");
        Files.write(file, new byte[] {'9', ',', (byte) 0xE9, '\n'}, StandardOpenOption.APPEND);
        workspace.runCli("scan", file).assertExitCode(1, "Line 60,002", "--encoding");
        workspace.runCli("scan", file, "--encoding", "windows-1252").assertSuccess();
    }

    @Test
    void reusesSavedSpecAfterFormatChange() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,Full Name,Fee", "1,Ann,2.50"), "--table", "T")
                .assertSuccess();
        workspace
                .runCli(
                        "import",
                        workspace.writeFile(
                                "b.csv",
                                "Weekly fees\r\n\r\nFEE;id;fullname\r\n3.50;2;Zoë\r\n"
                                        .getBytes(StandardCharsets.UTF_16)),
                        "--table",
                        "T")
                .assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("1|Ann|2.50", "2|Zoë|3.50");
    }
}
