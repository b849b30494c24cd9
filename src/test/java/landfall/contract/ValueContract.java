package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import landfall.base.CancelSignal;
import landfall.base.Progress;
import landfall.merge.MergeViolation;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.task.ImportRequest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

/// Tests that every value is stored exactly as it appears in the file.
public interface ValueContract extends DatabaseFixture {
    @Test
    default void requiresConsentToRemoveZerosFromStoredText() {
        importLines("ID,Diagnosis", "1,008.45", "2,V20.2", "3,250.10", "4,0412");

        assertRefused(createRequest("ID,Diagnosis", "1,8.45", "2,V20.2"), "from 008.45 to 8.45", "--allow-lost-zeros");
        assertRefused(createRequest("ID,Diagnosis", "3,250.1", "2,V20.2"), "from 250.10 to 250.1");
        assertThat(importLines("ID,Diagnosis", "4,0413", "2,V20.3").counts().updated())
                .isEqualTo(2);
        runImport(createRequest("ID,Diagnosis", "1,8.45", "2,V20.3")
                .allowViolations(Set.of(MergeViolation.Kind.LOST_ZEROS)));
        assertThat(readRows()).containsExactly("1|8.45", "2|V20.3", "3|250.10", "4|0413");
    }

    @Test
    default void preservesBoundaryValuesOfEveryType() {
        String[] lines = {
            "ID,Flag,Digits,Fee,Wide,Day,At,Stamp",
            "9223372036854775807,true,000123,9999999999999.99,12345678901234567890123456789012.345678,9999-12-31,2024-03-10 02:30:00.123456,2024-03-10T02:30:00-05:00",
            "-9223372036854775808,false,99999999999999999999,-0.01,-0.000001,0001-01-01,1500-06-01 23:59:59,1969-12-31T23:59:59.999999Z",
            "0,,,,,,,"
        };
        importLines(lines);
        assertThat(readRows())
                .containsExactly(
                        "-9223372036854775808|false|99999999999999999999|-0.01|-0.000001|0001-01-01|1500-06-01T23:59:59|1969-12-31T23:59:59.999999Z",
                        "0|null|null|null|null|null|null|null",
                        "9223372036854775807|true|000123|9999999999999.99|12345678901234567890123456789012.345678|9999-12-31|2024-03-10T02:30:00.123456|2024-03-10T07:30:00Z");
        assertThat(importLines(lines).counts().unchanged()).isEqualTo(3);
    }

    @Test
    default void preservesNanoseconds() {
        importLines("ID,At", "1,2024-01-01T10:00:00.123456789");
        assertThat(readRows()).containsExactly("1|2024-01-01T10:00:00.123456789");
    }

    @Test
    default void escapesValuesAndIdentifiers() {
        runImport(createRequest(
                        "ID,\"a\"\"; DROP TABLE x; --\",select,Größe [m]?,上海",
                        "1,'); DELETE --,\"\",😀 \\N,\"line\r\nbreak\"",
                        "2,?,,Ελλάδα,$1")
                .baseTable("o'd\"d ]name"));
        assertThat(TestWorkspace.readRows(getDatabase(), "Sourceo'd\"d ]name", false))
                .containsExactly("1|'); DELETE --||😀 \\N|line\r\nbreak", "2|?|null|Ελλάδα|$1");
    }

    @Test
    default void preservesControlCharacters() {
        importLines("ID,A,B", "1,x\u001Fy,\u001Bb\u001B\u001F", "2,,\u001Be.");
        assertThat(readRows()).containsExactly("1|x\u001Fy|\u001Bb\u001B\u001F", "2|null|\u001Be.");
    }

    @Test
    default void skipsScanWhenColumnsAreSpecified() {
        List<Progress.Stage> stages = new ArrayList<>();
        ImportRequest.Builder request = createRequest("Code,Qty", "12,1")
                .columns(List.of(
                        ColumnSpec.of("Code", ColumnType.STRING).asKey(), ColumnSpec.of("Qty", ColumnType.MONEY)));
        createTask().run(request.build(), progress -> stages.add(progress.stage()), new CancelSignal());
        assertThat(readRows()).containsExactly("12|1.00");
        assertThat(stages).doesNotContain(Progress.Stage.SCANNING);
    }
}
