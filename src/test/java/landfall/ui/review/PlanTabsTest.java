package landfall.ui.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

class PlanTabsTest {
    @BeforeAll
    static void startToolkit() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        // Initializing JavaFX's classes on two threads at once can deadlock.
        FxToolkit.setupFixture(() -> Class.forName(PlanTabs.class.getName()));
    }

    @Test
    void truncatesLongCommonPrefix() {
        String oldValue = "Septicemia or severe sepsis with complications";

        assertThat(PlanTabs.formatChangedValue(oldValue + " (revised)", oldValue))
                .isEqualTo("…plications (revised)");
        assertThat(PlanTabs.formatChangedValue(oldValue, oldValue + " (revised)"))
                .isEqualTo("…plications");
        assertThat(PlanTabs.formatChangedValue(oldValue, null)).isEqualTo(oldValue);
    }

    @Test
    void quotesEmptyAndPaddedText() {
        assertThat(PlanTabs.formatChangedValue("", null)).isEqualTo("\"\"");
        assertThat(PlanTabs.formatChangedValue("a ", "a")).isEqualTo("\"a \"");
    }
}
