package landfall.task.landing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import landfall.base.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSelectionPolicyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            suffixes = *.txt, .dat       = a.txt+b.DAT
            suffixes = *.txt;*.dat       = a.txt+b.DAT
            suffixes = .txt .dat         = a.txt+b.DAT
            suffixes = txt,,dat,         = a.txt+b.DAT
            suffixes = *.{txt,dat}       = a.txt+b.DAT
            suffixes = .t?t              = a.txt
            suffixes = *.*               = a.txt+b.DAT+c.log+Lee, A.csv
            suffixes = *                 = a.txt+b.DAT+c.log+Lee, A.csv
            patterns = *.txt, *.dat      = a.txt+b.DAT
            patterns = {a.*,b.*}         = a.txt+b.DAT
            patterns = Lee, *.csv        = Lee, A.csv
            """)
    void matchesEveryItemOfList(String fieldName, String value, String expectedNames) {
        FileSelectionPolicy policy = FileSelectionPolicy.of(new Json().put(fieldName, List.of(value)));

        assertThat(Stream.of("a.txt", "b.DAT", "c.log", "Lee, A.csv").filter(policy::matches))
                .containsExactly(expectedNames.split("\\+"));
        assertThat(FileSelectionPolicy.of(policy.writeTo(new Json()))).isEqualTo(policy);
    }

    @Test
    void stripsWildcardFromFlagSuffix() {
        assertThat(FileSelectionPolicy.of(new Json().put("flagSuffix", "*.done"))
                        .flagSuffix())
                .isEqualTo(".done");
    }
}
