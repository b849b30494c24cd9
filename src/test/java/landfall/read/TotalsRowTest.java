package landfall.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// In each input, `!` marks the rows that are totals.
class TotalsRowTest extends AbstractRowQuestionTest {
    private static String removeTotals(String text) {
        return Stream.of(removeHeader(text).split("/"))
                .filter(row -> !row.startsWith("!"))
                .collect(joining("/"));
    }

    private static String toFileText(String text) {
        return text.replace("!", "") + "/";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Payer,Site,Paid/Acme,Ely,12/Acme,Rye,25/!Acme Total,,37/Bell,Ely,4/!Bell Total,,4/!Grand Total,,41",
                "Payer,Site,Paid/Acme,Ely,12/Acme,Rye,25/!Subtotal,,37/Bell,Ely,4/Bell,Rye,9/!Subtotal,,13",
                "Payer,Site,Paid/Acme,Ely,12/Acme,Rye,25/!Acme,Total,37/Bell,Ely,4/Bell,Rye,9/!Bell,Total,13",
                "Payer,Site,Paid/Acme,Ely,1.25/Acme,Rye,2.50/!,Total for Acme:,3.75/Bell,Ely,4.00/!,Total for Bell:,4.00",
                "Site,Paid/Ely,12/Rye,25/!East Total,37/Hove,40/!West Total,40/!Total,77",
                "Year,Site,Paid,Mean/2023,Ely,12,1.5/2023,Rye,25,2.5/!2023 Total,,37,2.0/2024,Ely,4,1.0/!2024 Total,,4,1.0",
                "A,B,C,N/x,p,i,11/x,p,j,12/!,p Total,,23/x,q,i,13/!,q Total,,13/!x Total,,,36/y,p,i,7/!,p Total,,7/!y Total,,,7/!Total,,,43",
                "Payer,Item,Paid/Acme,Visit,12/Acme,Total knee,25/!Acme Total,,37/Bell,Total hip,4/Bell,Visit,9/!Bell Total,,13",
                "Site,Paid/!Total,60/Ely,10/Rye,20/Hove,30",
                "Site,Paid/!Total,60/Ely,10/Rye,20/Hove,30/!Total,60",
                "Payer,Site,Paid/!Grand Total,,41/Acme,Ely,12/Acme,Rye,25/!Acme Total,,37/Bell,Ely,4/!Bell Total,,4",
                "Site,Share/Ely,3.41666666666667/Rye,6.83333333333333/Hove,13.5833333333333/!Total,23.8333333333334",
                "Site,Paid/Ely,10/Rye,20/!,30",
                "Dept,Account,Amount/Ops,Rent,100.00/Ops,Power,250.00/!Ops Total (2 items),,350.00",
                "Region,Rep,Sales/East,Ann,100.00/East,Bob,250.00/!Sum of East,,350.00/West,Cy,75.00/!Sum of West,,75.00",
                "Dept,Account,Amount/Ops,Rent,100.00/Ops,Power,250.00/!Net Total (USD),,350.00",
                "Account,Amount/Rent,100.00/Power,250.00/!Net Total (USD),350.00",
                "Region,Rep,Sales/East,Ann,100.00/East,Bob,250.00/!,,350.00/West,Cy,75.00/West,Dee,20.00/!,,95.00/!,,445.00",
                "Region,Rep,Sales/East,Ann,100.00/!,,100.00/West,Cy,75.00/West,Dee,20.00/!,,95.00",
                "Region,Rep,Sales/!,,425.00/East,Ann,100.00/East,Bob,250.00/West,Cy,75.00",
                "Paid,Site/10,Ely/25,Rye/!35,Total"
            })
    void skipsTotalsThatAddUp(String text) {
        assertThat(readWithoutQuestion(toFileText(text), null)).isEqualTo(removeTotals(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Site,Paid/Ely,10.33/Rye,20.33/!Total,30.67",
                "Site,Paid/!Total,30.67/Ely,10.33/Rye,20.33",
                "Site,Paid/!Total,95/Ely,10/Rye,20",
                "Id,Site,Paid/1,Ely,10.33/2,Rye,20.33/!,,30.67",
                "Payer,Site,Paid/Acme,Ely,12/Acme,Rye,25/!Acme Total,,39/Bell,Ely,4/Bell,Rye,9",
                "Payer,Site,Paid/!Acme Total,,37/Acme,Ely,12/Acme,Rye,25/!Bell Total,,13/Bell,Ely,4/Bell,Rye,9",
                "Firm,Sales/Shell,10/Esso,20/!Total,30/Agip,5",
                "Payer,State,Paid/Aetna,NY,150.00/Cigna,NJ,250.00/!Total Health Care,MI,400.00",
                "Payer,State,Paid/Aetna,NY,150.00/Cigna,NJ,250.00/!Total Care,MI,400.00",
                "Payer,Paid/Aetna,150.00/Cigna,250.00/!Total Health Care,400.00",
                "Payer,Paid/Aetna,150.00/Cigna,250.00/!Total Care,400.00",
                "Dept,Account,Amount/Ops,Rent,100.00/Ops,Power,250.00/!Ops Total (2 items),,360.00",
                "Region,Rep,Sales/East,Ann,100.00/East,Bob,250.00/!,,350.00/West,Cy,75.00",
                "Region,Rep,Sales/East,Ann,100.00/East,Bob,250.00/!,,350.00/West,Cy,75.00/West,Dee,20.00/!,,99.00",
                "Region,Rep,Sales/!,,425.01/East,Ann,100.00/East,Bob,250.00/West,Cy,75.00",
                "Site,Paid/Ely,1/Rye,2/!,3"
            })
    void asksAboutTotalsThatCannotBeVerified(String text) {
        assertThat(readWithAnswer(toFileText(text), null, "--totals-rows skip")).isEqualTo(removeTotals(text));
        assertThat(readWithAnswer(toFileText(text), null, "--totals-rows load"))
                .isEqualTo(removeHeader(text.replace("!", "")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Note,Count/,1/,2/,3",
                "Count/1/2/3",
                "Payer,State,Paid/Aetna,NY,150.00/Cigna,NJ,250.00/Total Health Care,MI,410.00",
                "Test,Result/LDL (calc),100/HDL,50/Cholesterol Total (serum),180/Sum of scores,12",
                "Region,Rep,Sales/,,40.00/East,Ann,100.00/East,Bob,250.00/,,30.00/West,Cy,75.00",
                "Payer,Paid/Acme,100/,100/Bell,50/,20",
                "Id,Firm/1,Shell/2,Esso/3,Total",
                "Id,Firm,Sales/1,Shell,10/2,Esso,40/3,Total,35",
                "Firm,Sales/Total,200/Shell,380/Esso,150",
                "Firm,Sales/Shell,380/Total,200/Esso,150/Total,90",
                "Payer,Paid/Acme,10/Bell,20/Total Care,45",
                "Procedure,Units/Visit,1/X-ray,1/Total knee,2",
                "Procedure,Units/Total hip,2/Visit,1/X-ray,1/Subtotal colectomy,4/Visit,1",
                "Test,Result,Note/LDL,100,high/HDL,50,low/Cholesterol Total,180,/Glucose,90,",
                "Test,Result/Bilirubin,0.3/Bilirubin Total,1.2/Glucose,90.0"
            })
    void loadsDataThatResemblesTotals(String text) {
        assertThat(readWithoutQuestion(text + "/", null)).isEqualTo(removeHeader(text));
    }

    @Test
    void asksAboutTotalsOfSeveralTables() {
        String text = "Site,Paid/Ely,10/Rye,20/Total,30/,/Refunds,/Ely,4/Rye,9/Total,13/";
        assertThat(readWithAnswer(text, null, "--totals-rows skip")).isEqualTo("Ely,10/Rye,20/Refunds,/Ely,4/Rye,9");
    }

    @Test
    void verifiesSubtotalsAcrossChunks() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("Payer,Site,Paid");
        long grandTotal = 0;
        for (int group = 0; group < 150; group++) {
            int subtotal = 0;
            for (int rowCount = group == 0 ? 12_000 : 1 + random.nextInt(30); rowCount > 0; rowCount--) {
                int paid = 1 + random.nextInt(500);
                subtotal += paid;
                text.append("/Payer ")
                        .append(group)
                        .append(",Ely and district,")
                        .append(paid);
            }
            text.append("/!Payer ").append(group).append(" Total,,").append(subtotal);
            grandTotal += subtotal;
        }
        String report = text + "/!Grand Total,," + grandTotal;
        assertThat(readWithoutQuestion(toFileText(report), null)).isEqualTo(removeTotals(report));
    }
}
