package landfall.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderPositionTest extends AbstractRowQuestionTest {
    private static final FileFormat NO_HEADER = FileFormat.DETECT.choose(f -> f.hasHeader(false));

    private static DataFileSpec createSpec(FileFormat format, String header) {
        return DataFileSpec.of(
                "T",
                format,
                Stream.of(header.split(","))
                        .map(name -> ColumnSpec.of(name, ColumnType.STRING))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A1,9/B2,8     | Sku,Qty   | T3,7/U4,6
            A1,9          | Sku,Qty   | T3,7
            A1,bad/B2,8   | Sku,Qty   | T3,7/U4,6
            1,Ann/2,Bob   | Id,Name   | ''
            Ann,Ely       | Name,Town | Pat,Rye/Sam,Hove
            Ann/Bob       | Name      | Pat/Sam
            """)
    void asksAboutDataAboveTheSavedHeader(String rowsAbove, String header, String rowsBelow) {
        String text = rowsAbove + "/" + header + "/" + (rowsBelow.isEmpty() ? "" : rowsBelow + "/");
        DataFileSpec spec = createSpec(FileFormat.DETECT, header);
        assertThat(readWithAnswer(text, spec, "--rows-above-header load"))
                .isEqualTo(rowsAbove + (rowsBelow.isEmpty() ? "" : "/" + rowsBelow));
        assertThat(readWithAnswer(text, spec, "--rows-above-header skip")).isEqualTo(rowsBelow);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Stock report", "Stock report,", "Run by,Ann", "Year,2024", "Store:,12", "Store,12/"})
    void skipsTitlesAboveTheSavedHeader(String title) {
        assertThat(readWithoutQuestion(title + "/Sku,Qty/T3,7/U4,6/", createSpec(FileFormat.DETECT, "Sku,Qty")))
                .isEqualTo("T3,7/U4,6");
    }

    @Test
    void asksAboutHeaderAmongTheRowsOfAFirstFile() {
        assertThat(readWithAnswer("A1,9/B2,8/Sku,Qty/T3,7/U4,6/V5,5/", null, "--rows-above-header load"))
                .isEqualTo("A1,9/B2,8/T3,7/U4,6/V5,5");
        assertThat(readWithAnswer("1,Ann/2,Bob/Id,Name/", null, "--rows-above-header load"))
                .isEqualTo("1,Ann/2,Bob");
        assertThat(readWithAnswer("1,Ann/2,Bob/3,Cy/4,Di/5,Ed/Id,Name/", null, "--header-row load"))
                .endsWith("Id,Name");
        String rows = IntStream.range(0, 500).mapToObj(i -> i + ",Ann").collect(joining("/"));
        assertThat(readWithAnswer(rows + "/Id,Name/", null, "--header-row skip"))
                .isEqualTo(rows);
    }

    @Test
    void readsHeaderThatNamesTheColumnsOfAHeaderlessSpec() {
        DataFileSpec spec = createSpec(NO_HEADER, "code,given,family");
        assertThat(readWithoutQuestion("Code,Family,Given/aa,Lee,Ann/", spec)).isEqualTo("aa,Lee,Ann");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Site,Paid     | Ely,10/Rye,20
            code,lastName | aa,Lee/bb,Ray
            """)
    void asksAboutUnknownHeaderWithAHeaderlessSpec(String header, String rows) {
        DataFileSpec spec = createSpec(NO_HEADER, "Column1,Column2");
        assertThat(readWithAnswer(header + "/" + rows + "/", spec, "--header-row skip"))
                .isEqualTo(rows);
        assertThat(readWithAnswer(header + "/" + rows + "/", spec, "--header-row load"))
                .startsWith(header);
        assertThat(readWithoutQuestion(rows + "/", spec)).isEqualTo(rows);
    }

    @Test
    void asksAboutDataInTheLinesThatASavedSpecSkips() {
        DataFileSpec spec = createSpec(NO_HEADER.choose(f -> f.skipLines(1)), "Column1,Column2");
        assertThat(readWithAnswer("Ely,10/Rye,20/Hove,30/", spec, "--rows-above-header load"))
                .isEqualTo("Ely,10/Rye,20/Hove,30");
        assertThat(readWithoutQuestion("Site,Paid/Rye,20/Hove,30/", spec)).isEqualTo("Rye,20/Hove,30");
        assertThat(readWithoutQuestion("H,20240131/D,20/D,30/", spec)).isEqualTo("D,20/D,30");
    }

    @Test
    void keepsSavedNoHeaderAfterAFileWithAHeader() {
        keepEmbeddedDatabaseOpen();
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.csv", "aa,Ann"),
                        "--table",
                        "T",
                        "--no-header",
                        "--key",
                        "Column1")
                .assertSuccess();
        workspace
                .runCli("import", workspace.writeFile("b.csv", "Column2,Column1", "Bob,bb"), "--table", "T")
                .assertSuccess();
        workspace
                .runCli("import", workspace.writeFile("c.csv", "cc,Cy"), "--table", "T")
                .assertSuccess();
        assertThat(workspace.readRows("SourceT")).containsExactly("aa|Ann", "bb|Bob", "cc|Cy");
    }
}
