package landfall.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.load.FieldMapping;
import landfall.load.FileBatchSource;
import landfall.load.InvalidRowWriter;
import landfall.load.InvalidRows;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.spec.SpecJson;
import landfall.spec.ValueFormat;
import landfall.storage.DataFile;
import landfall.testing.TestWorkspace;
import landfall.value.Batch;
import org.jspecify.annotations.Nullable;

/// Writes files with the columns ID and one other, and loads them in the same steps as an import but without a
/// database.
final class ValueFixtures {
    private static final String SCHEMAS = "http://schemas.openxmlformats.org";
    private static final String NAMESPACE = " xmlns=\"" + SCHEMAS + "/spreadsheetml/2006/main\"";
    private static final String RELATIONSHIPS = SCHEMAS + "/officeDocument/2006/relationships";

    private final TestWorkspace workspace;
    private final String header;
    private int fileCount;

    /// The spec that the last accepted file saved.
    @Nullable DataFileSpec spec;

    ValueFixtures(TestWorkspace workspace, String header) {
        this.workspace = workspace;
        this.header = header;
    }

    /// Writes a text file whose second column has the space-separated `values`.
    Path writeText(String separator, String values) {
        String[] cells = values.split(" ", -1);
        return workspace.writeFile(
                ++fileCount + ".csv", "ID" + separator + header, cells.length, i -> i + separator + cells[i - 1]);
    }

    /// Writes a workbook whose second column has `numbers` in `numberFormat`.
    Path writeNumbers(String numberFormat, String numbers) {
        return writeWorkbook(
                numberFormat,
                "",
                List.of(numbers.split(" ", -1)).stream()
                        .map(number -> "<c s=\"1\"><v>" + number + "</v></c>")
                        .toList());
    }

    /// Writes a workbook whose second column has the XML elements `cells`. Style 1 has `numberFormat`.
    Path writeWorkbook(String numberFormat, String calculationProperties, List<String> cells) {
        StringBuilder rows = new StringBuilder("<row>" + formatTextCell("ID") + formatTextCell(header) + "</row>");
        for (int i = 0; i < cells.size(); i++) {
            rows.append("<row><c><v>")
                    .append(i + 1)
                    .append("</v></c>")
                    .append(cells.get(i))
                    .append("</row>");
        }
        String override =
                "<Override PartName=\"/xl/%s.xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml\"/>";
        Map<String, String> parts = Map.of(
                "[Content_Types].xml",
                "<Types>" + override.formatted("workbook", "sheet.main") + override.formatted("styles", "styles")
                        + "</Types>",
                "xl/styles.xml",
                "<styleSheet" + NAMESPACE + "><numFmts><numFmt numFmtId=\"164\" formatCode='" + numberFormat
                        + "'/></numFmts><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"164\"/></cellXfs></styleSheet>",
                "xl/workbook.xml",
                "<workbook" + NAMESPACE + " xmlns:r=\"" + RELATIONSHIPS
                        + "\"><sheets><sheet name=\"Data\" sheetId=\"1\" r:id=\"rId1\"/></sheets>"
                        + calculationProperties + "</workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id=\"rId1\" Type=\"" + RELATIONSHIPS
                        + "/worksheet\" Target=\"/xl/worksheets/sheet1.xml\"/></Relationships>",
                "xl/worksheets/sheet1.xml",
                "<worksheet" + NAMESPACE + "><sheetData>" + rows + "</sheetData></worksheet>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : parts.keySet().stream().sorted().toList()) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(parts.get(name).getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return workspace.writeFile(++fileCount + ".xlsx", bytes.toByteArray());
    }

    static String formatTextCell(String text) {
        return "<c t=\"inlineStr\"><is><t>" + text + "</t></is></c>";
    }

    /// Rewrites the saved spec as format version 1 would have stored it.
    void downgradeSpec() {
        spec = SpecJson.parse(SpecJson.serialize(spec.withEachColumn(
                        column -> column.with(c -> c.format = new ValueFormat(
                                c.format.decimalMark(),
                                c.format.unit(),
                                c.format.dateOrder(),
                                c.format.firstYear(),
                                c.format.zoned()))))
                .replaceFirst("\"formatVersion\": \\d+", "\"formatVersion\": 1"));
    }

    String load(Path path) {
        return load(path, Answers.NONE);
    }

    /// Returns the space-separated values of the second column, `invalid` if a row is invalid, or the options of
    /// the questions.
    String load(Path path, Answers answers) {
        TableFile file = TableFile.open(DataFile.of(path), FileFormat.DETECT, spec);
        String values = spec == null || answers.shapeValues() ? null : readValues(file, spec, true);
        if (values != null) {
            return values;
        }
        FileScan scan = FileScan.of(file, Set.of(), ProgressMonitor.createSilent());
        Proposal proposal = spec == null ? scan.proposeSpec("T", answers) : scan.fitSpec(spec, answers);
        if (!proposal.questions().isEmpty()) {
            return proposal.questions().stream()
                    .flatMap(question -> question.choices().stream())
                    .map(Question.Choice::option)
                    .collect(Collectors.joining(" or "));
        }
        spec = SpecJson.parse(SpecJson.serialize(proposal.spec()));
        return readValues(file, spec, false);
    }

    private @Nullable String readValues(TableFile file, DataFileSpec loadSpec, boolean stopOnMismatch) {
        List<String> values = new ArrayList<>();
        try (InvalidRowWriter writer = new InvalidRows(workspace.root.resolve("invalid.rows")).createWriter();
                FileBatchSource batches = new FileBatchSource(
                        file,
                        FieldMapping.of(loadSpec, file),
                        100,
                        stopOnMismatch,
                        writer,
                        ProgressMonitor.createSilent().beginCountedStage(Progress.Stage.LOADING))) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                for (int i = 0; i < batch.size(); i++) {
                    values.add(
                            batch.isNull(1, i)
                                    ? "null"
                                    : formatValue(batch, i, loadSpec.columns().get(1)));
                }
            }
            return batches.isStopped() ? null : writer.getRowCount() > 0 ? "invalid" : String.join(" ", values);
        }
    }

    private static String formatValue(Batch batch, int rowIndex, ColumnSpec column) {
        if (column.type().isText()) {
            return batch.getString(1, rowIndex);
        }
        if (column.type().isTemporal()) {
            return LocalDate.ofEpochDay(batch.getLong(1, rowIndex)).toString();
        }
        BigDecimal value = column.precision() > ColumnSpec.NARROW_PRECISION
                ? batch.getWideDecimal(1, rowIndex)
                : BigDecimal.valueOf(batch.getLong(1, rowIndex), column.scale());
        return value.stripTrailingZeros().toPlainString();
    }
}
