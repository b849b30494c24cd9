package landfall.ui.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import landfall.merge.MergeViolation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepLinkTest {
    private static List<String> listLabels(MergeViolation.Kind kind) {
        return new MergeViolation(kind, "")
                .notice()
                .remedy()
                .streamAlternatives()
                .flatMap(remedy -> ImportWizard.StepLink.of(remedy).stream())
                .map(ImportWizard.StepLink::label)
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "INVALID_ROWS, Change a column",
        "UNCONFIRMED_KEY, Change the key",
        "DUPLICATE_KEYS, Change the key",
        "NO_KEY, Choose a key;Change the mode",
        "DELETE_SCOPE, Change the mode",
        "UNSAFE_REPLACE, Change the mode",
        "MASS_DELETE, Change the mode",
        "CONTROL_TOTAL, ''"
    })
    void linksEachViolationToItsStep(MergeViolation.Kind kind, String expectedLabels) {
        assertThat(String.join(";", listLabels(kind))).isEqualTo(expectedLabels);
    }
}
