package landfall.ui.common;

import java.util.ArrayDeque;
import java.util.Queue;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/// A FIFO queue of deferrable tasks for the FX thread. Each frame runs tasks until `FRAME_BUDGET_NANOS` has elapsed, so
/// that the window stays responsive.
public final class FrameTaskQueue {
    private static final long FRAME_BUDGET_NANOS = 25_000_000;
    private static final Queue<Runnable> PENDING_TASKS = new ArrayDeque<>();

    private static final AnimationTimer FRAME_TIMER = new AnimationTimer() {
        @Override
        public void handle(long now) {
            long startNanos = System.nanoTime();
            while (!PENDING_TASKS.isEmpty() && System.nanoTime() - startNanos < FRAME_BUDGET_NANOS) {
                PENDING_TASKS.remove().run();
            }
            if (PENDING_TASKS.isEmpty()) {
                stop();
            }
        }
    };

    private FrameTaskQueue() {}

    public static void add(Runnable task) {
        PENDING_TASKS.add(task);
        // Starts the timer later, so that a window's first frame is rendered before its queued tasks run.
        Platform.runLater(FRAME_TIMER::start);
    }

    /// Runs `action` after the tasks that are already queued, or immediately if the queue is empty.
    public static void runWhenIdle(Runnable action) {
        if (isIdle()) {
            action.run();
        } else {
            add(action);
        }
    }

    /// Runs `action` once the latest scene graph changes are rendered and the tasks that they queue have run.
    public static void runAfterRender(Runnable action) {
        new AnimationTimer() {
            private int frameCount;

            @Override
            public void handle(long now) {
                // Skips the first frame, because its layout pass is what queues the tasks.
                if (frameCount++ > 0 && isIdle()) {
                    stop();
                    action.run();
                }
            }
        }.start();
    }

    public static boolean isIdle() {
        return PENDING_TASKS.isEmpty();
    }
}
