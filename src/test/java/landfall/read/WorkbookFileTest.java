package landfall.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import landfall.testing.AbstractWorkspaceTest;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class WorkbookFileTest extends AbstractWorkspaceTest {
    static byte[] createWorkbook() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(out, "test", "1.0")) {
            workbook.newWorksheet("Cover");
            Worksheet sheet = workbook.newWorksheet("Claims");
            sheet.value(0, 0, "March claims");
            List<String> header = List.of("ID", "Zip", "Seen", "At", "Fee", "Paid", "Note");
            IntStream.range(0, header.size()).forEach(i -> sheet.value(2, i, header.get(i)));
            for (int row = 3; row < 5; row++) {
                sheet.value(row, 0, row);
                sheet.value(row, 1, 700 + row);
                sheet.style(row, 1).format("00000").set();
                sheet.value(row, 2, LocalDate.of(2024, 2, row));
                sheet.style(row, 2).format("dd/mm/yyyy").set();
                sheet.value(row, 3, LocalDateTime.of(2024, 3, 10, 2, 30, row));
                sheet.style(row, 3).format("m/d/yy h:mm").set();
                sheet.value(row, 4, row == 3 ? 0.1 + 0.2 : 1.1 * 1.1);
                sheet.value(row, 5, row == 3);
            }
            sheet.value(4, 6, "a, \"b\"");
            Worksheet payerSheet = workbook.newWorksheet("Payers");
            payerSheet.value(0, 0, "Payer");
            payerSheet.value(1, 0, "Acme");
        }
        return out.toByteArray();
    }

    @Test
    void importsTypedDatesAndRoundedNumbers() throws IOException {
        workspace
                .runCli("import", workspace.writeFile("a.xlsx", createWorkbook()), "--table", "X")
                .assertExitCode(0, "Only the sheet Claims is read");
        assertThat(workspace.readRows("SourceX"))
                .containsExactly(
                        "3|00703|2024-02-03|2024-03-10T02:30:03|0.30|true|null",
                        "4|00704|2024-02-04|2024-03-10T02:30:04|1.21|false|a, \"b\"");
        workspace
                .runCli("preview", workspace.root.resolve("a.xlsx"), "--sheet", "Nope")
                .assertExitCode(1, "Cover, Claims and Payers");
    }
}
