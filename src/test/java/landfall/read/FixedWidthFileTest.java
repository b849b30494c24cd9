package landfall.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;

class FixedWidthFileTest extends AbstractWorkspaceTest {
    @Test
    void detectsColumnBreaks() {
        Path file = workspace.writeFile(
                "a.txt",
                "Ward list",
                "ID  Patient Name   Admitted       Fee",
                "7   Ann Lee        2024-01-05    12.50",
                "12  Bo de la Cruz  2024-01-06  1200.00",
                "13                 2024-01-07     3.00");
        workspace.runCli("import", file, "--table", "W").assertExitCode(0, "fixed-width");
        assertThat(workspace.readRows("SourceW"))
                .containsExactly(
                        "12|Bo de la Cruz|2024-01-06|1200.00", "13|null|2024-01-07|3.00", "7|Ann Lee|2024-01-05|12.50");
    }

    @Test
    void rejectsValueCrossingDetectedBreak() {
        Path file = workspace.writeFile(
                "a.txt",
                "ID     Name    Town",
                9000,
                i -> String.format("%-7d%-8s%s", i, i == 8000 ? "Bartholomew" : "Ann", "Ely"));
        workspace.runCli("scan", file).assertExitCode(1, "Line 8,001", "runs across");
    }

    @Test
    void splitsAdjacentFieldsAtExplicitBreaks() {
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.txt", "0012AB20240105", "0013CD20240106 and more"),
                        "--table",
                        "P",
                        "--column-breaks",
                        "4,6",
                        "--no-header")
                .assertSuccess();
        assertThat(workspace.readRows("SourceP")).containsExactly("0012|AB|20240105", "0013|CD|20240106 and more");
    }
}
