package landfall.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.ProgressListener;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.spec.LoadSettings;
import landfall.spec.Question;
import landfall.storage.DataFile;
import landfall.task.CheckDataFile;
import landfall.task.ScanDataFile;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeInferenceTest extends AbstractWorkspaceTest {
    private ScanDataFile.Result scanColumn(String header, String values) {
        return workspace.scanLines(Stream.concat(Stream.of(header), Stream.of(values.split(" *\\| *", -1)))
                .map(value -> value + "\tx")
                .toArray(String[]::new));
    }

    @Test
    void usesOrderSensitiveExampleInDateOrderQuestion() {
        assertThat(scanColumn("Day", "01/01/2026 | 01/02/2026").questions())
                .singleElement()
                .extracting(Question::withOptions)
                .asString()
                .contains("2 January 2026", "1 February 2026");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            Active;       1 | 0 | 1;                                   Boolean
            Visit Count;  1 | 0 | 1;                                   Integer
            PatientID;    0 | 1;                                       Integer
            V;            9223372036854775807 | -9223372036854775808;  Integer
            V;            9223372036854775808 | 5;                     NumericString(100)
            V;            1,234,567 | 12;                              Integer
            V;            +12025550101 | +12025550102;                 String(100)
            V;            008.45 | 1.5;                                String(100)
            V;            3074F | 12;                                  String(100)
            V;            $5 | €6;                                     String(100)
            V;            $5 | 6.125;                                  Money(18,3)
            V;            1 234,50 € | 3,00 €;                         Money(18,2)
            V;            12.5% | 0 | 7%;                              Measure(18,1)
            V;            12.5% | 0.07;                                String(100)
            V;            12345678901234567890.5 | 1;                  Measure(28,1)
            V;            1e-50 | 2.5;                                 String(100)
            DRG Weight;   1.2345 | 0.5;                                Measure(18,4)
            Diagnosis;    250.00 | 401.90;                             String(100)
            Phone;        2025550101 | 2025550102;                     NumericString(100)
            V;            20240131 | 20240229;                         Integer
            Paid Date;    20240131 | 20240229;                         Date
            V;            2024-02-31 | 2024-02-28;                     String(100)
            V;            5 Jan 2024 | March 3rd, 2021 | 05JAN2024;    Date
            V;            1.2.10 | 1.3.11;                             String(100)
            V;            2024-01-05 | 2024-01-05 1:30 PM;             DateTime
            V;            2024-01-05T10:00Z | 2024-01-05T10:00;        String(100)
            V;            2024-01-05T10:00:00.123456789Z | 2024-01-05T10:00Z; String(100)
            V;            yes | NA;                                    String(100)
            V;            |;                                           String(100)
            """)
    void infersFirstLosslessType(String header, String values, String expectedType) {
        assertThat(scanColumn(header, values).spec().columns().getFirst().typeAndSize())
                .isEqualTo(expectedType);
    }

    @Test
    void roundsWidthUpToMultipleOf100() {
        assertThat(Stream.of(1, 100, 101, 127)
                        .map(length -> scanColumn("V", "a".repeat(length))
                                .spec()
                                .columns()
                                .getFirst()
                                .width()))
                .containsExactly(100, 100, 200, 200);
    }

    @Test
    void reportsFirstLineOfNearMiss() {
        Path file = workspace.writeFile(
                "a.csv", "Units,Note", 30_000, i -> (i == 4811 || i > 29_998 ? "unknown" : i % 9) + ",x");
        ScanDataFile.Result result =
                ScanDataFile.run(ScanDataFile.Request.of(DataFile.of(file)), ProgressListener.NONE, new CancelSignal());
        assertThat(result.nearMisses().get("Units").description())
                .isEqualTo("Integer but for 3 values, first on line 4,812");
        assertThat(result.scan().validateColumn(1, result.spec().columns().get(1)))
                .isEmpty();
        assertThat(result.scan()
                        .validateColumn(0, result.spec().columns().getFirst().with(c -> c.width = 5)))
                .containsExactly("3 values are longer than 5");
    }

    @Test
    void keepsFormatDespiteFewInvalidValues() {
        Path file = workspace.writeFile(
                "a.csv", "Fee,Day", 60_000, i -> i % 30 == 0 ? "soon,later" : i + ".25,12/" + (13 + i % 15) + "/2024");
        ScanDataFile.Result result = ScanDataFile.run(
                new ScanDataFile.Request(
                        DataFile.of(file),
                        "A",
                        Answers.NONE.withType("Fee", ColumnType.MONEY).withType("Day", ColumnType.DATE),
                        null,
                        LoadSettings.DEFAULT,
                        null,
                        null,
                        ""),
                ProgressListener.NONE,
                new CancelSignal());
        assertThat(result.spec().columns())
                .extracting(column -> column.format().describe())
                .containsExactly("decimal point", "month first");
    }

    @Test
    void asksAboutAmbiguousFormatUnlessFileResolvesIt() {
        assertThat(workspace.scanLines("A;B", "1.234;x", "2.500;y").questions())
                .singleElement()
                .extracting(Question::withOptions)
                .asString()
                .contains("A has", "1234", "--decimal-mark");
        assertThat(workspace
                        .scanLines("A;B", "1.234;0,5", "2.500;1")
                        .spec()
                        .columns()
                        .getFirst()
                        .type())
                .isEqualTo(ColumnType.INTEGER);
        assertThat(workspace.scanLines("A,B", "24-01-31,x", "24-02-28,y").questions())
                .singleElement()
                .extracting(Question::text)
                .asString()
                .contains("day first or the year first");
    }

    @Test
    void infersStringWithNoticeForMixedDateOrders() {
        ScanDataFile.Result result = workspace.scanLines("Day,N", "01/02/2024,5", "13/02/2024,6", "02/13/2024,7");
        assertThat(result.spec().columns().getFirst().type()).isEqualTo(ColumnType.STRING);
        assertThat(result.notices()).anyMatch(notice -> notice.contains("day first and some the month"));
    }

    @Test
    void resolvesTwoDigitBirthYearToPast() {
        int futureTwoDigitYear = (Year.now(ZoneId.systemDefault()).getValue() + 5) % 100;
        String date = String.format("12/31/%02d", futureTwoDigitYear);
        workspace
                .runCli("import", workspace.writeFile("a.csv", "DOB,Due", date + "," + date), "--table", "T")
                .assertExitCode(0, "Two-digit years");
        assertThat(workspace.readRows("SourceT"))
                .containsExactly((1900 + futureTwoDigitYear) + "-12-31|" + (2000 + futureTwoDigitYear) + "-12-31");
    }

    @Test
    void loadsEveryValueThatScanAccepts() {
        List<List<String>> valueGroups = List.of(
                List.of("0", "1", "yes", "No"),
                List.of("12", "-7", "1,234", "0", "9223372036854775807"),
                List.of("007", "12", "99999999999999999999"),
                List.of("$1,234.50", "(12.50)", "3.10-", "$ -", "0.5", " 7 "),
                List.of("1.234,5", "0,25", "1 000,75", "3"),
                List.of("1e-7", "2.5E+20", ".5", "+3.25"),
                List.of("12%", "0", "7.125%"),
                List.of("2024-02-29", "31/01/2024", "5 Jan 24", "20240131", "01/02/24"),
                List.of("2024-01-01 10:00:00.123456789", "0001-01-01 00:00", "1/31/2024 1:05 PM"),
                List.of("2024-01-01T00:00:00Z", "2024-06-01 12:00+05:30"));
        List<String> outliers = List.of("", "\"\"", "NULL", "NA", "-", " ", "\\N", "x");
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            List<List<String>> valuesByColumn = IntStream.range(0, 12)
                    .mapToObj(_ -> {
                        List<String> valueGroup = valueGroups.get(random.nextInt(valueGroups.size()));
                        return Stream.concat(
                                        random.ints(2, 0, valueGroup.size())
                                                .mapToObj(i -> '"' + valueGroup.get(i) + '"'),
                                        random.ints(random.nextInt(2), 0, outliers.size())
                                                .mapToObj(outliers::get))
                                .toList();
                    })
                    .toList();
            Path file = workspace.writeFile(
                    "a.csv",
                    "Row;A;B;C;D;E;F;G;H;Date;Zip;Count;Birth",
                    6,
                    _ -> "r;"
                            + valuesByColumn.stream()
                                    .map(columnValues -> columnValues.get(random.nextInt(columnValues.size())))
                                    .collect(joining(";")));
            ScanDataFile.Result scanResult = ScanDataFile.run(
                    ScanDataFile.Request.of(DataFile.of(file)), ProgressListener.NONE, new CancelSignal());
            if (scanResult.questions().isEmpty()) {
                CheckDataFile.Result checkResult = CheckDataFile.run(
                        DataFile.of(file),
                        scanResult.spec(),
                        Answers.NONE,
                        workspace.dataDirectory,
                        ProgressListener.NONE,
                        new CancelSignal());
                assertThat(checkResult.invalidRows().readFirstRows(1))
                        .as("seed %d", seed)
                        .isEmpty();
                assertThat(checkResult.drift()).as("seed %d", seed).isEmpty();
            }
        }
    }
}
