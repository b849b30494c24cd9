package landfall.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ParallelTasksTest {
    @Test
    void waitsForAllWorkersBeforeRethrowingError() {
        AtomicBoolean slowWorkerFinished = new AtomicBoolean();
        Callable<Boolean> failingWorker = () -> {
            throw new OutOfMemoryError();
        };
        Callable<Boolean> slowWorker = () -> {
            ParallelTasks.sleep(Duration.ofMillis(100));
            return slowWorkerFinished.getAndSet(true);
        };

        assertThatThrownBy(() -> ParallelTasks.invokeAll(List.of(failingWorker, slowWorker)))
                .isInstanceOf(OutOfMemoryError.class);
        assertThat(slowWorkerFinished).isTrue();
    }

    @Test
    void rethrowsErrorInPreferenceToException() {
        Callable<Boolean> refusingWorker = () -> {
            throw LandfallException.refused("Refused.");
        };
        Callable<Boolean> failingWorker = () -> {
            throw new OutOfMemoryError();
        };

        assertThatThrownBy(() -> ParallelTasks.invokeAll(List.of(refusingWorker, failingWorker)))
                .isInstanceOf(OutOfMemoryError.class);
        assertThatThrownBy(() -> ParallelTasks.invokeAll(List.of(() -> true, refusingWorker)))
                .hasMessage("Refused.");
    }
}
