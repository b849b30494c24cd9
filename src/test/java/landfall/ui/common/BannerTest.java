package landfall.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeoutException;
import javafx.scene.control.Label;
import landfall.base.LandfallException;
import landfall.base.Remedy;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

class BannerTest {
    @Test
    void showsUserValuesVerbatimAndNoOptions() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        String text = "Choose another key.\n  \"Smith (see --note)\" is on lines 2 and 3";

        LandfallException failure = LandfallException.refused(text).withRemedy(Remedy.Action.CHANGE_KEY);

        String shownText = WaitForAsyncUtils.waitForAsyncFx(
                60_000, () -> ((Label) Banner.of(failure).lookup(".label")).getText());

        assertThat(shownText).isEqualTo(text);
    }
}
