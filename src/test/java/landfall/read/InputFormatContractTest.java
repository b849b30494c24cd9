package landfall.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import landfall.base.CancelSignal;
import landfall.base.CsvEncoder;
import landfall.base.ProgressMonitor;
import landfall.read.excel.WorkbookFormat;
import landfall.read.text.TextFormat;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import landfall.testing.AbstractWorkspaceTest;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/// What every [InputFormat] must do. A new format fails here until `encodeTable` can write it.
@ParameterizedClass
@MethodSource("listFormats")
class InputFormatContractTest extends AbstractWorkspaceTest {
    private static final List<String> HEADER = List.of("ID", "Zip", "Name");
    private static final List<List<String>> ROWS =
            List.of(List.of("7", "00701", "Zoë, \"Z\""), List.of("9", "90210", "Bo"));

    @Parameter
    InputFormat format;

    static List<InputFormat> listFormats() {
        return InputFormats.ALL;
    }

    private static byte[] encodeTable(InputFormat inputFormat) throws IOException {
        List<List<String>> table =
                Stream.concat(Stream.of(HEADER), ROWS.stream()).toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        switch (inputFormat) {
            case TextFormat _ ->
                out.write(table.stream()
                        .map(CsvEncoder::encodeRow)
                        .collect(joining())
                        .getBytes(UTF_8));
            case WorkbookFormat _ -> {
                try (Workbook workbook = new Workbook(out, "test", "1.0")) {
                    Worksheet sheet = workbook.newWorksheet("Data");
                    for (int rowIndex = 0; rowIndex < table.size(); rowIndex++) {
                        for (int columnIndex = 0; columnIndex < HEADER.size(); columnIndex++) {
                            sheet.value(
                                    rowIndex, columnIndex, table.get(rowIndex).get(columnIndex));
                        }
                    }
                }
            }
            default -> throw new AssertionError("No encoder for " + inputFormat);
        }
        return out.toByteArray();
    }

    private TableFile openFile(String name, byte[] bytes, DataFileSpec spec) {
        return TableFile.open(DataFile.of(workspace.writeFile(name, bytes)), FileFormat.DETECT, spec);
    }

    private static DataFileSpec inferSpec(TableFile file) {
        return FileScan.of(file, Set.of(), ProgressMonitor.createSilent())
                .proposeSpec("T", Answers.NONE)
                .spec();
    }

    private static void assertReadsTable(TableFile file) {
        List<List<String>> rows = new ArrayList<>();
        PreviewDataFile.run(file, 100, row -> rows.add(row.cells()), new CancelSignal());
        assertThat(file.listColumnHeaders()).isEqualTo(HEADER);
        assertThat(rows).isEqualTo(ROWS);
        assertThat(file.listQuestions()).isEmpty();
    }

    @Test
    void detectsFormatFromContentUnderAnyExtension() throws IOException {
        for (String extension : InputFormats.listExtensions()) {
            assertReadsTable(openFile("table." + extension, encodeTable(format), null));
        }
    }

    @Test
    void readsRepeatedlyThroughGzip() throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(compressed)) {
            gzip.write(encodeTable(format));
        }
        TableFile file = openFile("table.gz", compressed.toByteArray(), null);

        assertReadsTable(file);
        assertReadsTable(file);
    }

    @Test
    void acceptsSpecSavedFromAnyFormat() throws IOException {
        for (InputFormat otherFormat : listFormats()) {
            DataFileSpec spec = inferSpec(openFile("first", encodeTable(otherFormat), null));
            TableFile file = openFile("second", encodeTable(format), spec);

            assertReadsTable(file);
            assertThat(FileScan.of(file, Set.of(), ProgressMonitor.createSilent())
                            .fitSpec(spec, Answers.NONE)
                            .spec())
                    .isEqualTo(spec);
        }
    }

    @Test
    void parsesRawTextOfItsOwnRows() throws IOException {
        TableFile file = openFile("table", encodeTable(format), null);
        List<List<String>> parsedRows = new ArrayList<>();

        PreviewDataFile.run(file, 100, row -> parsedRows.add(file.splitRow(row.rawText())), new CancelSignal());

        assertThat(parsedRows).isEqualTo(ROWS);
    }
}
