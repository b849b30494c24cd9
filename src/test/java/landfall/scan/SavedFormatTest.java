package landfall.scan;

import static org.assertj.core.api.Assertions.assertThat;

import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.testing.AbstractWorkspaceTest;
import landfall.value.NumberParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// How text values are read, in a first file and with the spec that it saved.
class SavedFormatTest extends AbstractWorkspaceTest {
    private static final String MARK_QUESTION = "--decimal-mark point or --decimal-mark comma";
    private static final String ORDER_QUESTION = "--date-order mdy or --date-order dmy";
    private static final String ZEROS_QUESTION = "--pad-zeros ZIP or --no-pad-zeros ZIP";

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ;~ 5,125 7,5~        ,~ 1.250 2.375~       question
            ;~ 5,125 7,5~        |~ 1.250 2.375~       question
            ;~ 5,125 7,5~        |~ 1,250 2,375~       question
            ,~ "5,125" "7,5"~    ,~ 1.250 2.375~       question
            ,~ 5.125 7.5~        ;~ 1,250 2 3~         question
            ,~ 5.125 7.5~        ;~ 1.250 2.375~       question
            ;~ 5.125 7.5~        ;~ 1,250 2,375~       question
            |~ 12 40~            |~ 1.000 2.000~       question
            ;~ 5,125 7,5~        ;~ 1.250 2,375~       1250 2.375
            ;~ 5,125 7,5~        |~ 1.250 2,5~         1250 2.5
            ,~ "1.005,1" "7,5"~  ,~ 1.250 "2,375"~     1250 2.375
            ,~ 5.125 7.5~        ,~ "1,250" 2.375~     1250 2.375
            ,~ 5.125 7.5~        |~ 1.250 2.375~       1.25 2.375
            ,~ 5.125 7.5~        ;~ 1.250 2.5~         1.25 2.5
            ,~ $5.25 $7.50~      |~ $1,250 $2 $3~      1250 2 3
            |~ 5.125 7.5~        |~ 1,250 2.375~       1250 2.375
            ;~ 5.125 7.5~        ;~ 1.250 2.375~       1.25 2.375
            ,~ 12 40~            ,~ 12.0 -7.00 3.000~  12 -7 3
            ;~ 12 40~            ;~ 12,0 1.007,00~     12 1007
            ,~ 12 40~            ,~ 12.0 7.5~          invalid
            """)
    void appliesSavedDecimalMarkOnlyToProvenForms(
            String firstSeparator, String firstValues, String separator, String values, String expected) {
        ValueFixtures files = new ValueFixtures(workspace, "Weight");
        files.load(files.writeText(firstSeparator, firstValues));
        assertThat(files.load(files.writeText(separator, values)))
                .isEqualTo(expected.replace("question", MARK_QUESTION));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            01/25/2024, 05.01.2024 03.02.2024, question
            01/25/2024, 05-01-2024 03-02-2024, question
            01/25/2024, 01/26/2024 03.02.2024, question
            25.01.2024, 05/01/2024 03/02/2024, question
            25-01-2024, 24-01-05 24-02-06,     question or --date-order ymd
            01/25/2024, 5/1/24 03/02/2024,     2024-05-01 2024-03-02
            01/25/2024, 05-01-2024 03-22-2024, 2024-05-01 2024-03-22
            01/25/2024, 2024-01-05 5-Feb-2024, 2024-01-05 2024-02-05
            25.01.2024, 05.01.2024 03.02.2024, 2024-01-05 2024-02-03
            """)
    void appliesSavedDateOrderOnlyToProvenForms(String firstValue, String values, String expected) {
        ValueFixtures files = new ValueFixtures(workspace, "Day");
        files.load(files.writeText(",", firstValue));
        assertThat(files.load(files.writeText(",", values))).isEqualTo(expected.replace("question", ORDER_QUESTION));
    }

    @Test
    void restrictsAnswerToTheFormThatItWasGivenFor() {
        ValueFixtures files = new ValueFixtures(workspace, "Day");
        files.load(files.writeText(",", "01/25/2024"));
        assertThat(files.load(files.writeText(",", "05.01.2024"), Answers.NONE.withDateOrder(DateOrder.DMY)))
                .isEqualTo("2024-01-05");
        assertThat(files.load(files.writeText(",", "06.01.2024"))).isEqualTo("2024-01-06");
        assertThat(files.load(files.writeText(",", "05/01/2024"))).isEqualTo(ORDER_QUESTION);
    }

    @Test
    void keepsConventionsOfVersion1Spec() {
        ValueFixtures dates = new ValueFixtures(workspace, "Day");
        dates.load(dates.writeText(",", "01.25.2024"));
        dates.downgradeSpec();
        assertThat(dates.load(dates.writeText(",", "05.01.2024"))).isEqualTo("2024-05-01");

        ValueFixtures numbers = new ValueFixtures(workspace, "Weight");
        numbers.load(numbers.writeText("|", "5,125 7,5"));
        numbers.downgradeSpec();
        assertThat(numbers.load(numbers.writeText("|", "1.250 2,375"))).isEqualTo("1250 2.375");
        assertThat(numbers.load(numbers.writeText(",", "1.250 2.375"))).isEqualTo(MARK_QUESTION);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ZIP,     02134 94110,      2134 94110,  question
            ZIP,     10001 94110,      2134 94110,  question
            ZIP,     02134 02134-1234, 2134 00501,  question
            Account, 0007 0123,        7 123,       question
            Member,  0007 0123 A123,   7 A123,      question
            ZIP,     02134 94110,      10001 94110, 10001 94110
            Account, 0007 0123,        0007 55,     0007 55
            Account, 0007 45,          46 47,       46 47
            Code,    10 20,            5 20,        5 20
            Note,    007 abc def,      7 abc,       7 abc
            """)
    void asksAboutCodesThatLostLeadingZeros(String header, String firstValues, String values, String expected) {
        ValueFixtures files = new ValueFixtures(workspace, header);
        files.load(files.writeText(",", firstValues));
        assertThat(files.load(files.writeText(",", values)))
                .isEqualTo(expected.replace("question", ZEROS_QUESTION.replace("ZIP", header)));
    }

    @ParameterizedTest
    @CsvSource({"true, 02134 00501", "false, 2134 501"})
    void appliesZeroPaddingAnswer(boolean pad, String expected) {
        ValueFixtures files = new ValueFixtures(workspace, "ZIP");
        files.load(files.writeText(",", "02134 94110"));
        assertThat(files.load(files.writeNumbers("General", "2134 501"), Answers.NONE.withZeroPadding("zip", pad)))
                .isEqualTo(expected);
    }

    @Test
    void addsCodeLengthToVersion1SpecFromNextFile() {
        ValueFixtures files = new ValueFixtures(workspace, "ZIP");
        files.load(files.writeText(",", "02134 94110"));
        files.downgradeSpec();
        assertThat(files.load(files.writeText(",", "00501 94110"))).isEqualTo("00501 94110");
        assertThat(files.load(files.writeText(",", "501 94110"))).isEqualTo(ZEROS_QUESTION);
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            Section,        1.1 1.10 1.2,      1.1 1.10 1.2
            App Version No, 2.10 2.20,         2.10 2.20
            Item,           1.1 1.10,          1.1 1.10
            Ref,            1.1 1.10,          1.1 1.10
            Item,           1.25 1.10,         1.25 1.1
            Section Length, 1.1 1.10,          1.1 1.1
            Paid,           1.1 1.10,          1.1 1.1
            Surname,        Li "NULL" NULL,    Li NULL null
            Surname,        "a""b" "\\N" \\N,  a"b \\N null
            Units,          5 "NULL" 7,        5 null 7
            """)
    void preservesSignificantTextInFirstFile(String header, String values, String expected) {
        ValueFixtures files = new ValueFixtures(workspace, header);
        assertThat(files.load(files.writeText(",", values))).isEqualTo(expected);
    }

    @Test
    void readsQuotedNullAsNullIfEveryFieldIsQuoted() {
        assertThat(new ValueFixtures(workspace, "Name")
                        .load(workspace.writeFile("a.csv", "\"ID\",\"Name\"", "\"1\",\"Li\"", "\"2\",\"NULL\"")))
                .isEqualTo("Li null");
    }

    @Test
    void asksAboutRoundedIdentifiersButNotRoundedMeasures() {
        ValueFixtures files = new ValueFixtures(workspace, "MemberID");
        assertThat(files.load(files.writeText(",", "1.23457E+11 5")))
                .startsWith("--type")
                .contains("MemberID=String");
        assertThat(files.load(
                        files.writeText(",", "1.23457E+11 5"), Answers.NONE.withType("MemberID", ColumnType.STRING)))
                .isEqualTo("1.23457E+11 5");
        ValueFixtures measures = new ValueFixtures(workspace, "Distance");
        assertThat(measures.load(measures.writeText(",", "1.5E+11 5"))).isEqualTo("150000000000 5");
    }

    @Test
    void rejectsNumbersOfMoreThan400Characters() {
        NumberParser parser = new NumberParser();
        assertThat(parser.parse("7".repeat(401) + "E-400", DecimalMark.POINT)).isFalse();
        assertThat(parser.parse("0." + "7".repeat(401), DecimalMark.POINT)).isFalse();
        assertThat(parser.parse("7" + "0".repeat(300) + "E-300", DecimalMark.POINT))
                .isTrue();
        assertThat(parser.getValue()).isEqualByComparingTo("7");
    }
}
