package landfall.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// How typed workbook cells are read, alone and together with text files.
class WorkbookValueTest extends AbstractWorkspaceTest {
    private ValueFixtures files;

    @BeforeEach
    void createFixtures() {
        files = new ValueFixtures(workspace, "Value");
    }

    @Test
    void appliesSavedDecimalCommaToTextCellsOnly() {
        files.load(files.writeText(";", "1,125 2,5"));
        assertThat(files.load(files.writeNumbers("General", "1.125 3.375"))).isEqualTo("1.125 3.375");
        assertThat(files.load(files.writeWorkbook(
                        "General", "", List.of("<c><v>1.125</v></c>", ValueFixtures.formatTextCell("2,5")))))
                .isEqualTo("1.125 2.5");
    }

    @Test
    void takesDecimalMarkFromFirstTextFileAfterWorkbook() {
        files.load(files.writeNumbers("General", "1.125 3.5"));
        assertThat(files.load(files.writeText(";", "1,125 2,5"))).isEqualTo("1.125 2.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0.0%|           0.125 -0.07 0.12345|       12.5 -7 12.345
            0.0"%"|         12.5 7|                    12.5 7
            0.0\\%|         12.5 7|                    12.5 7
            hh:mm|          0.354166666666667 0.75|    08:30 18:00
            hh:mm|          0.354340277777778 0|       08:30:15 00:00
            h:mm:ss|        0.354166666666667 0.75|    8:30:00 18:00:00
            h:mm AM/PM|     0 0.75|                    12:00 AM 6:00 PM
            [h]:mm|         1.5 0.25|                  36:00 6:00
            """)
    void readsCellsAsDisplayedWithoutRounding(String numberFormat, String numbers, String expected) {
        assertThat(files.load(files.writeNumbers(numberFormat, numbers))).isEqualTo(expected);
    }

    @Test
    void readsPercentagesAlikeInWorkbookAndText() {
        assertThat(files.load(files.writeNumbers("0.0%", "0.125 0.07"))).isEqualTo("12.5 7");
        assertThat(files.load(files.writeText(",", "12.5% 7%"))).isEqualTo("12.5 7");
        files.downgradeSpec();
        assertThat(files.load(files.writeNumbers("0.0%", "0.125 0.07"))).isEqualTo("12.5 7");
    }

    @Test
    void rejectsPercentagesInColumnOfPlainNumbers() {
        files.load(files.writeText(",", "12.5 7"));
        assertThat(files.load(files.writeNumbers("0.0%", "0.125 0.07"))).isEqualTo("invalid");
    }

    @Test
    void keepsPercentageScaleOfVersion1Spec() {
        files.load(files.writeNumbers("General", "0.125 0.07"));
        files.downgradeSpec();
        assertThat(files.load(files.writeNumbers("0.0%", "0.125 0.07"))).isEqualTo("0.125 0.07");
        assertThat(files.load(files.writeNumbers("0.0%", "0.12345 1"))).isEqualTo("0.12345 1");
        assertThat(files.load(files.writeNumbers("0.0%", "0.5 0.25"))).isEqualTo("0.5 0.25");
    }

    @Test
    void keepsTimeTextOfVersion1Spec() {
        files.load(files.writeText(",", "08:30:00 18:00:00"));
        files.downgradeSpec();
        assertThat(files.load(files.writeNumbers("h:mm AM/PM", "0 0.354340277777778 0.75 1.5")))
                .isEqualTo("00:00:00 08:30:15 18:00:00 36:00:00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <c><f>A2*2</f><v/></c>|            false| invalid
            <c><f>A2*2</f></c>|                false| invalid
            <c><f>A2*2</f><v>0</v></c>|        true|  invalid
            <c><f>A2*2</f><v>0</v></c>|        false| 4 null 0
            <c><f>A2*2</f><v>2</v></c>|        true|  4 null 2
            <c t="str"><f>""</f><v></v></c>|   false| 4 null null
            """)
    void rejectsOnlyFormulasWithoutStoredResult(String cell, boolean fullCalcOnLoad, String expected) {
        assertThat(files.load(files.writeWorkbook(
                        "General",
                        "<calcPr fullCalcOnLoad=\"" + fullCalcOnLoad + "\"/>",
                        List.of("<c><v>4</v></c>", "<c t=\"str\"><f>\"\"</f><v/></c>", cell))))
                .isEqualTo(expected);
    }
}
