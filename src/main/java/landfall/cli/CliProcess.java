package landfall.cli;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.ShutdownHooks;

/// Runs one command and exits the JVM. Ctrl-C or a termination request (SIGTERM) cancels the command.
public final class CliProcess {
    /// Commands that must roll back, record the run or clean up on cancellation. Other commands may be blocked on
    /// input, so they exit immediately.
    private static final Set<String> CANCELLABLE_COMMANDS =
            Set.of("scan", "load", "import", "merge", "collect", "undo");

    /// Maximum wait for a cancelled command. The process then exits, and the database rolls back the open
    /// transaction.
    private static final long CANCEL_TIMEOUT_SECONDS = 10;

    private CliProcess() {}

    public static void runAndExit(String[] args) {
        CancelSignal cancelSignal = new CancelSignal();
        CompletableFuture<Boolean> completion = new CompletableFuture<>();
        if (args.length > 0 && CANCELLABLE_COMMANDS.contains(args[0])) {
            ShutdownHooks.addFirst(() -> cancelAndWait(cancelSignal, completion));
        }
        int exitStatus;
        try {
            exitStatus = new Cli(Terminal.ofProcess(), DataFolder.standard(), cancelSignal).run(args);
        } finally {
            completion.complete(true);
        }
        // After a cancellation the JVM is already shutting down, with the signal's exit status.
        if (!cancelSignal.isCancelled()) {
            System.exit(exitStatus);
        }
    }

    private static void cancelAndWait(CancelSignal cancelSignal, CompletableFuture<Boolean> completion) {
        if (!completion.isDone()) {
            // Uses a separate thread because cancelling a statement blocks until the server responds.
            new Thread(cancelSignal::cancel, "landfall-cancel").start();
            completion
                    .completeOnTimeout(false, CANCEL_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }
}
