package landfall.read.excel;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import landfall.read.InputLimits;
import landfall.storage.DataFile;
import landfall.storage.DecompressedFile;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.ZipFixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookLimitsTest extends AbstractWorkspaceTest {
    private static final WorkbookLimits LIMITS = new WorkbookLimits(1000, 100_000);

    private Path writeWorkbook(String partXml) {
        return workspace.writeFile(
                "a.xlsx", ZipFixtures.createZip("[Content_Types].xml", "<Types/>", "xl/part.bin", partXml));
    }

    private static void checkWorkbook(Path path) {
        LIMITS.checkWorkbook(DecompressedFile.of(DataFile.of(path), ""));
    }

    /// Each template has one `%s`, which is replaced by repetitions of `fragment`.
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <worksheet><sheetData><row><c><is><t>%s</t></is></c></row></sheetData></worksheet> | x
            <worksheet><sheetData><row><c><is>%s</is></c></row></sheetData></worksheet>        | <r><t>x</t></r>
            <worksheet><sheetData><row><c><v><![CDATA[%s]]></v></c></row></sheetData></worksheet> | ]></row><row>
            <worksheet><sheetData><row><c><f>%s</f></c></row></sheetData></worksheet>          | />
            <x:worksheet xmlns:x='a'><x:sheetData><x:row r='%s'/></x:sheetData></x:worksheet>  | />
            <worksheet><sheetData><row>%s</row></sheetData></worksheet>                        | <c/>
            <worksheet><!--%s--><sheetData/></worksheet>                                       | <a/>
            <?xml version="1.0"?><sst><si><t>%s</t></si></sst>                                 | x
            <sst><si>%s</si></sst>                                                             | <r><t>x</t></r>
            """)
    void refusesOnlyOversizedRecord(String template, String fragment) {
        assertThatCode(() -> checkWorkbook(writeWorkbook(template.formatted(fragment.repeat(50)))))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> checkWorkbook(writeWorkbook(template.formatted(fragment.repeat(1001)))))
                .hasMessageContaining("is longer than");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <worksheet><sheetData>%s</sheetData></worksheet> | <row a="x>'"><c/><c><v>a/>b</v></c></row><row/>
            <worksheet><sheetData>%s</sheetData></worksheet> | <row><c><v><![CDATA[<a>]]]></v></c><!-- <b> --></row>
            <worksheet><sheetData/><hyperlinks>%s</hyperlinks></worksheet> | <hyperlink ref="A1"/>
            <sst>%s</sst>                                    | <si><t>claim</t></si>
            <pivotCacheRecords><r>%s</r></pivotCacheRecords> | <n v="1"/>
            """)
    void acceptsManySmallRecordsAndUnreadParts(String template, String fragment) {
        assertThatCode(() -> checkWorkbook(writeWorkbook(template.formatted(fragment.repeat(1500)))))
                .doesNotThrowAnyException();
    }

    @Test
    void refusesSharedStringsByCountOrTotalLength() {
        assertThatThrownBy(() -> checkWorkbook(writeWorkbook("<sst>" + "<si/>".repeat(2100) + "</sst>")))
                .hasMessageContaining("The shared strings of a.xlsx");
        String longString = "<si><t>" + "x".repeat(900) + "</t></si>";
        assertThatThrownBy(() -> checkWorkbook(writeWorkbook("<sst>" + longString.repeat(120) + "</sst>")))
                .hasMessageContaining("The shared strings of a.xlsx");
    }

    @Test
    void refusesOversizedStyles() {
        assertThatThrownBy(() -> checkWorkbook(writeWorkbook("<styleSheet>" + "<xf/>".repeat(1000) + "</styleSheet>")))
                .hasMessageContaining("xl/part.bin in a.xlsx is larger than");
    }

    @Test
    void acceptsUtf16Part() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            zip.putNextEntry(new ZipEntry("xl/workbook.xml"));
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(("<sst>" + "<si><t>a</t></si>".repeat(500) + "</sst>").getBytes(UTF_16));
        }
        assertThatCode(() -> checkWorkbook(workspace.writeFile("a.xlsx", out.toByteArray())))
                .doesNotThrowAnyException();
    }

    @Test
    void appliesRecordLimitBeforeParsing() {
        Path file = writeWorkbook("<sst><si><t>" + "x".repeat(InputLimits.MAX_RECORD_LENGTH) + "</t></si></sst>");
        workspace.runCli("preview", file).assertExitCode(1, "A cell of a.xlsx is longer than 16 MB");
    }
}
