package landfall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.Json;
import landfall.base.ProgressListener;
import landfall.cli.Cli;
import landfall.cli.Terminal;
import landfall.db.DatabaseAddress;
import landfall.db.duckdb.DuckDbFile;
import landfall.spec.ColumnNames;
import landfall.storage.DataFile;
import landfall.task.ScanDataFile;
import landfall.task.TableService;

/// An isolated directory for one test, with its own data directory and helpers to write files and run the CLI
/// in-process.
public final class TestWorkspace {
    public record Output(int exitCode, String stdout, String stderr) {
        public Json parseJson() {
            return Json.parse(stdout.lines()
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("Expected JSON, but stdout is empty. stderr: " + stderr)));
        }

        public Output assertSuccess() {
            assertThat(exitCode).as(stderr).isZero();
            return this;
        }

        public Output assertExitCode(int expectedExitCode, String... expectedPhrases) {
            assertThat(exitCode).as(stderr).isEqualTo(expectedExitCode);
            assertThat(stderr).doesNotContain("\tat ");
            Stream.of(expectedPhrases).forEach(assertThat(stderr)::contains);
            return this;
        }
    }

    public final Path root;
    public final DataFolder dataDirectory;

    public TestWorkspace(Path root) {
        this.root = root;
        dataDirectory = new DataFolder(root.resolve("home"));
    }

    public DatabaseAddress getEmbeddedDatabase() {
        return DuckDbFile.embeddedIn(dataDirectory);
    }

    /// Writes `lines` to the file `name` under `root`, each terminated by LF.
    public Path writeFile(String name, String... lines) {
        return writeFile(
                name,
                Stream.of(lines).map(line -> line + "\n").collect(joining()).getBytes(UTF_8));
    }

    public Path writeFile(String name, byte[] bytes) {
        try {
            Files.createDirectories(root.resolve(name).getParent());
            return Files.write(root.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Writes `header` and then `rowGenerator.apply(i)` for `i` from 1 to `rowCount`, without holding the rows in
    /// memory.
    public Path writeFile(String name, String header, int rowCount, IntFunction<String> rowGenerator) {
        Path path = root.resolve(name);
        try (Writer out = Files.newBufferedWriter(path)) {
            out.write(header + "\n");
            for (int i = 1; i <= rowCount; i++) {
                out.write(rowGenerator.apply(i) + "\n");
            }
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Output runCli(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = new Cli(
                        new Terminal(new PrintWriter(out), new PrintWriter(err), false),
                        dataDirectory,
                        new CancelSignal())
                .run(Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Output(exitCode, out.toString(), err.toString());
    }

    /// Returns the sorted rows of `tableName` in the embedded database, without the audit columns. Cells are joined
    /// with `|`.
    public List<String> readRows(String tableName) {
        return readRows(getEmbeddedDatabase(), tableName, false);
    }

    public static List<String> readRows(DatabaseAddress database, String tableName, boolean withAudit) {
        List<String> columnNames = new ArrayList<>();
        List<String> rows = new ArrayList<>();
        new TableService(database)
                .exportRows(
                        tableName,
                        exportedTable -> exportedTable.columns().forEach(column -> columnNames.add(column.getName())),
                        row -> rows.add(IntStream.range(0, row.size())
                                .filter(i -> withAudit || !ColumnNames.isAuditColumn(columnNames.get(i)))
                                .mapToObj(i -> String.valueOf(row.get(i)))
                                .collect(joining("|"))),
                        new CancelSignal());
        Collections.sort(rows);
        return rows;
    }

    public ScanDataFile.Result scanLines(String... lines) {
        return ScanDataFile.run(
                ScanDataFile.Request.of(DataFile.of(writeFile("scanned.csv", lines))),
                ProgressListener.NONE,
                new CancelSignal());
    }

    /// Returns a builder that runs `mainClass` in a new JVM with `LANDFALL_HOME` set to `dataDirectory`.
    public ProcessBuilder createProcessBuilder(List<String> jvmOptions, Class<?> mainClass, Object... args) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        // Most of these processes are short, so C1 alone is faster. A later option overrides this one.
        command.add("-XX:TieredStopAtLevel=1");
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + root,
                "-cp",
                System.getProperty("java.class.path"),
                mainClass.getName()));
        Stream.of(args).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("LANDFALL_HOME", dataDirectory.root().toString());
        return builder;
    }

    public Output runProcess(ProcessBuilder builder) {
        try {
            Path stdoutFile = Files.createTempFile(root, "out", ".txt");
            Path stderrFile = Files.createTempFile(root, "err", ".txt");
            int exitCode = builder.redirectOutput(stdoutFile.toFile())
                    .redirectError(stderrFile.toFile())
                    .start()
                    .waitFor();
            return new Output(exitCode, Files.readString(stdoutFile), Files.readString(stderrFile));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
