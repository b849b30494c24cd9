package landfall.db.duckdb;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.LockRetryPolicy;
import org.duckdb.DuckDBDriver;

/// The address of a DuckDB database file. Only one process can have the file open, so it is opened only for the
/// duration of an operation.
public record DuckDbFile(Path path, boolean embedded) implements DatabaseAddress {
    private static final Pattern LOCK_HOLDER =
            Pattern.compile("(?:held|open) in\\s+(.*?\\(PID \\d+\\))", Pattern.DOTALL);
    /// Serializes opening and closing, because the driver can open a second instance of a file while the first is
    /// still closing.
    static final Object OPEN_CLOSE_LOCK = new Object();

    public DuckDbFile {
        path = path.toAbsolutePath().normalize();
    }

    public static DuckDbFile embeddedIn(DataFolder dataDirectory) {
        return new DuckDbFile(dataDirectory.file("database", "landfall.duckdb"), true);
    }

    /// Preloads the native library. Returns false on failure, which recurs and is reported when a database is
    /// opened.
    public static boolean loadLibrary() {
        try {
            Class.forName("org.duckdb.DuckDBNative");
            return true;
        } catch (ClassNotFoundException | LinkageError _) {
            return false;
        }
    }

    public static DuckDbFile of(Path path) {
        return new DuckDbFile(path, false);
    }

    @Override
    public String getLabel() {
        return embedded ? "Embedded database" : String.valueOf(path.getFileName());
    }

    @Override
    public String toOptionValue() {
        return embedded ? "" : path.toString();
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public Database open(ProgressMonitor monitor) {
        AtomicReference<String> holder = new AtomicReference<>("another program");
        Connection connection = LockRetryPolicy.retryUntilPresent(monitor, () -> tryToConnect(holder))
                .orElseThrow(() -> LandfallException.failed("The database " + path + " is in use by " + holder.get()
                        + ". Timed out after " + LockRetryPolicy.getTimeoutSeconds()
                        + " s. Close the database in that program, or wait for it to finish, and try again."));
        return new DuckDb(path, connection, monitor);
    }

    private Optional<Connection> tryToConnect(AtomicReference<String> holder) {
        if (path.toString().contains(";")) {
            throw LandfallException.usage("The path of a DuckDB file cannot contain a semicolon.");
        }
        // DuckDB opens a CSV or Parquet file as a view in an in-memory database, so the imported rows would be lost.
        if (exists() && !isDuckDbFile()) {
            throw LandfallException.failed(path + " is not a DuckDB database.");
        }
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        properties.setProperty("preserve_insertion_order", "false");

        // Flush each row group while it is still in the CPU cache.
        properties.setProperty("write_buffer_row_group_count", "1");
        properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            synchronized (OPEN_CLOSE_LOCK) {
                return Optional.of(requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:" + path, properties)));
            }
        } catch (SQLException e) {
            String message = String.valueOf(e.getMessage());
            if (!message.contains("Could not set lock") && !message.contains("used by another process")) {
                throw LandfallException.failed("Could not open the database " + path, e);
            }
            Matcher holderMatcher = LOCK_HOLDER.matcher(message);
            if (holderMatcher.find()) {
                holder.set(holderMatcher.group(1));
            }
            return Optional.empty();
        }
    }

    /// Checks only the file extension, because reading the file would release this process's lock on it.
    private boolean isDuckDbFile() {
        return !path.toString().toLowerCase(Locale.ROOT).matches(".*\\.(csv|tsv|txt|json|parquet|xlsx|gz)");
    }
}
