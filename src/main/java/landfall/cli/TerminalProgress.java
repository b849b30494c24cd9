package landfall.cli;

import landfall.base.MessageFormatter;
import landfall.base.Progress;
import landfall.base.ProgressListener;

/// Prints progress to standard error: as a bar redrawn in place if the terminal is interactive, otherwise as one line
/// every 10,000 rows.
final class TerminalProgress implements ProgressListener, AutoCloseable {
    private static final int BAR_WIDTH = 30;

    private final Terminal terminal;
    private int previousLineLength;

    TerminalProgress(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void onProgress(Progress progress) {
        String text = progress.stage().label()
                + (progress.rows() == 0 ? "" : ": " + MessageFormatter.formatCount(progress.rows(), "row"));
        if (terminal.interactive()) {
            int filledWidth = (int) (Math.min(1, progress.fraction()) * BAR_WIDTH);
            drawLine(
                    progress.fraction() < 0
                            ? text
                            : "[" + "#".repeat(filledWidth) + "-".repeat(BAR_WIDTH - filledWidth) + "] " + text);
        } else if (progress.rows() > 0 || progress.stage() == Progress.Stage.WAITING) {
            terminal.printDiagnostic(text);
        }
    }

    private void drawLine(String line) {
        terminal.err()
                .print("\r" + line + " ".repeat(Math.max(0, previousLineLength - line.length()))
                        + (line.isEmpty() ? "\r" : ""));
        terminal.err().flush();
        previousLineLength = line.length();
    }

    @Override
    public synchronized void close() {
        if (previousLineLength > 0) {
            drawLine("");
        }
    }
}
