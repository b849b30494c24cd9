package landfall.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import landfall.base.Progress;
import org.junit.jupiter.api.Test;

class ProgressPaneTest {
    private static Progress createLoadingProgress(long rowCount, double fraction) {
        return new Progress(Progress.Stage.LOADING, rowCount, fraction);
    }

    @Test
    void computesRateAndRemainingTimeFromFirstReport() {
        assertThat(ProgressPane.formatProgress(createLoadingProgress(0, -1), createLoadingProgress(250_000, 0.25), 2))
                .isEqualTo("250,000 rows · 125,000 a second · about 6 seconds left");
        assertThat(ProgressPane.formatProgress(
                        createLoadingProgress(500_000, 0.5), createLoadingProgress(750_000, 0.75), 2))
                .isEqualTo("750,000 rows · 125,000 a second · about 2 seconds left");
    }
}
