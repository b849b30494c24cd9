package landfall.base;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Objects;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.Stream;

/// A rotating log in the data directory. It must not contain cell values or secrets, so exception messages are omitted.
public final class Log {
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_FILE_COUNT = 3;
    private static final int MAX_CAUSE_DEPTH = 10;

    private Log() {}

    /// Appends `message` with a timestamp.
    ///
    /// @param message fixed text and counts only, never a cell value or a secret
    public static synchronized void write(DataFolder dataDirectory, String message) {
        try {
            // The handler is opened for each write, because the GUI and scheduled commands share the file.
            FileHandler handler = new FileHandler(
                    dataDirectory.file("log", "landfall").toString().replace("%", "%%") + ".%g.log",
                    MAX_FILE_BYTES,
                    MAX_FILE_COUNT,
                    true);
            handler.setEncoding("UTF-8");
            handler.setFormatter(new java.util.logging.Formatter() {
                @Override
                public String format(LogRecord record) {
                    return record.getInstant() + " " + record.getMessage() + System.lineSeparator();
                }
            });
            handler.publish(new LogRecord(Level.INFO, message));
            handler.close();
        } catch (IOException | LandfallException _) {
            // A logging failure must not fail the run.
        }
    }

    public static void writeUnexpectedError(DataFolder dataDirectory, Throwable error) {
        write(
                dataDirectory,
                "Unexpected error in Landfall " + BuildInfo.getVersion()
                        + Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                                .limit(MAX_CAUSE_DEPTH)
                                .map(cause -> "\n" + cause.getClass().getName()
                                        + Stream.of(cause.getStackTrace())
                                                .map(frame -> "\n\tat " + frame)
                                                .collect(joining()))
                                .collect(joining()));
    }
}
