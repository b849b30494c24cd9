package landfall.bench;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.testing.S3Server;

/// Compares the process wall-clock time of Landfall with each baseline, on generated data. The system property `parts`
/// selects from `embedded`, `postgres`, `shapes`, `scale` and `small`; `rows` sets the row count and `runs` the number
/// of repetitions.
public final class Benchmark {
    private static final int ROW_COUNT = Integer.getInteger("rows", 2_000_000);
    private static final int RUN_COUNT = Integer.getInteger("runs", 3);

    private final Path workDirectory;
    private final ProcessTimer timer;
    private final Path initialFile;
    private final Path updateFile;
    private final Map<String, List<Double>> secondsByJob = new LinkedHashMap<>();

    private Benchmark(Path workDirectory) throws IOException {
        this.workDirectory = workDirectory;
        timer = new ProcessTimer(workDirectory);
        initialFile = BenchmarkDataGenerator.writeClaims(
                workDirectory.resolve("one.csv"), ROW_COUNT, BenchmarkDataGenerator.WorkloadKind.MAIN, false);
        updateFile = BenchmarkDataGenerator.writeClaims(
                workDirectory.resolve("two.csv"), ROW_COUNT, BenchmarkDataGenerator.WorkloadKind.MAIN, true);
    }

    public static void main(String[] args) throws Exception {
        Path workDirectory = Files.createTempDirectory("landfall-benchmark");
        try {
            Benchmark benchmark = new Benchmark(workDirectory);
            System.out.printf(
                    "Java %s, %d cores, %,d rows, %,d MB%n",
                    Runtime.version(),
                    Runtime.getRuntime().availableProcessors(),
                    ROW_COUNT,
                    Files.size(benchmark.initialFile) / 1_000_000);
            for (String part : System.getProperty("parts", "embedded,postgres,shapes,scale,small")
                    .split(",", -1)) {
                switch (part) {
                    case "embedded" -> benchmark.benchmarkEmbedded();
                    case "postgres" -> benchmark.benchmarkPostgres();
                    case "shapes" -> benchmark.benchmarkWorkloads();
                    case "scale" -> benchmark.benchmarkScaling();
                    case "small" -> benchmark.benchmarkLatency();
                    default ->
                        throw new IllegalArgumentException(
                                "Unknown value \"" + part
                                        + "\" in the system property parts. Expected embedded, postgres, shapes, scale or small.");
                }
            }
        } finally {
            org.apache.commons.io.FileUtils.deleteDirectory(workDirectory.toFile());
        }
        // The S3 server's non-daemon threads would prevent the JVM from exiting.
        System.exit(0);
    }

    private void recordTimings(String job, ProcessTimer.Timing landfallTiming, ProcessTimer.Timing baselineTiming) {
        secondsByJob.computeIfAbsent(job, _ -> new ArrayList<>()).add(landfallTiming.seconds());
        secondsByJob.computeIfAbsent("peer " + job, _ -> new ArrayList<>()).add(baselineTiming.seconds());
    }

    private static double computeMedian(List<Double> values) {
        return values.stream().sorted().skip(values.size() / 2).findFirst().orElseThrow();
    }

    private void printReport() {
        secondsByJob.keySet().stream().filter(job -> !job.startsWith("peer ")).forEach(job -> {
            double landfallSeconds = computeMedian(secondsByJob.get(job));
            double baselineSeconds = computeMedian(secondsByJob.get("peer " + job));
            System.out.printf(
                    "%-28s Landfall %6.2f s   peer %6.2f s   speed %.2fx%n",
                    job, landfallSeconds, baselineSeconds, baselineSeconds / landfallSeconds);
        });
        secondsByJob.clear();
    }

    private ProcessTimer.Timing timeImport(Path file, Object... options) {
        return timer.timeLandfall(Stream.concat(Stream.of("import", file, "--table", "Claims"), Stream.of(options))
                .toArray());
    }

    private void benchmarkEmbedded() throws IOException {
        String baselineUrl = "jdbc:duckdb:" + workDirectory.resolve("peer.duckdb");
        for (int runIndex = 0; runIndex < RUN_COUNT; runIndex++) {
            timer.deleteDatabases();
            recordTimings(
                    "scan",
                    timer.timeLandfall("scan", initialFile),
                    timer.timeBaseline("sniff", "jdbc:duckdb:", initialFile));
            recordTimings(
                    "first import, embedded",
                    timeImport(initialFile),
                    timer.timeBaseline("first", baselineUrl, initialFile));
            recordTimings(
                    "second day, embedded",
                    timeImport(updateFile),
                    timer.timeBaseline("second", baselineUrl, updateFile));
        }
        printReport();
    }

    /// Requires `psql` on the `PATH`. The benchmark's Maven profile provides a PostgreSQL version that supports the
    /// baseline's `MERGE`.
    private void benchmarkPostgres() throws IOException {

        try (EmbeddedPostgres server = EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("unix_socket_directories", "")
                .start()) {
            String url = "jdbc:postgresql://127.0.0.1:" + server.getPort()
                    + "/postgres?user=postgres&sslmode=disable&signIn=none";
            int port = server.getPort();
            Function<Path, String> copyCommand = file -> "\\copy Staged FROM '" + file + "' CSV HEADER";
            for (int runIndex = 0; runIndex < RUN_COUNT; runIndex++) {
                runPsql(port, List.of("DROP SCHEMA public CASCADE", "CREATE SCHEMA public", "CHECKPOINT"));
                recordTimings(
                        "first import, PostgreSQL",
                        timeImport(initialFile, "--db", url),
                        runPsql(
                                port,
                                List.of(
                                        "CREATE UNLOGGED TABLE Staged (" + BaselineImporter.COLUMN_DEFINITIONS + ")",
                                        copyCommand.apply(initialFile),
                                        BaselineImporter.FIND_DUPLICATES_SQL,
                                        BaselineImporter.CREATE_KEYED_TABLE_SQL[0],
                                        BaselineImporter.CREATE_KEYED_TABLE_SQL[1])));
                runPsql(port, List.of("VACUUM ANALYZE", "CHECKPOINT"));
                recordTimings(
                        "second day, PostgreSQL",
                        timeImport(updateFile, "--db", url),
                        runPsql(
                                port,
                                List.of(
                                        "TRUNCATE Staged",
                                        copyCommand.apply(updateFile),
                                        BaselineImporter.FIND_DUPLICATES_SQL,
                                        BaselineImporter.buildMergeSql())));
                runPsql(port, List.of("DROP TABLE Staged", "VACUUM ANALYZE", "CHECKPOINT"));
                recordTimings(
                        "load, PostgreSQL",
                        timer.timeLandfall("load", initialFile, "--spec", "Claims", "--db", url),
                        timer.timeBaseline("batches", url, initialFile));
            }
        }
        printReport();
    }

    private ProcessTimer.Timing runPsql(int port, List<String> script) {
        return timer.timeCommand(Stream.concat(
                        Stream.of(
                                "psql",
                                "-qX",
                                "-v",
                                "ON_ERROR_STOP=1",
                                "-h",
                                "127.0.0.1",
                                "-U",
                                "postgres",
                                "-p",
                                String.valueOf(port)),
                        script.stream().flatMap(statement -> Stream.of("-c", statement)))
                .toArray());
    }

    /// Times each workload, and prints its time per byte relative to the first import of the `MAIN` workload.
    private void benchmarkWorkloads() throws IOException {
        timer.deleteDatabases();
        double secondsPerByte = timeImport(initialFile).seconds() / (double) Files.size(initialFile);
        timeImport(updateFile);
        printRelativeTime(
                "query merge",
                timer.timeLandfall(
                        "merge",
                        "--query",
                        "SELECT * EXCLUDE (CreatedOn, UpdatedOn) REPLACE (Units + 1 AS Units) FROM SourceClaims",
                        "--into",
                        "SourceClaims",
                        "--key",
                        "ClaimID"),
                initialFile,
                secondsPerByte);
        timer.timeLandfall("undo", "--table", "Claims");
        printRelativeTime(
                "undo of a second day", timer.timeLandfall("undo", "--table", "Claims"), initialFile, secondsPerByte);
        printRelativeTime("export", timer.timeLandfall("export", "SourceClaims"), initialFile, secondsPerByte);
        for (BenchmarkDataGenerator.WorkloadKind workloadKind : BenchmarkDataGenerator.WorkloadKind.values()) {
            Path file = BenchmarkDataGenerator.writeClaims(
                    workDirectory.resolve("shape.csv"),
                    workloadKind == BenchmarkDataGenerator.WorkloadKind.LONG_QUOTED_TEXT ? ROW_COUNT / 5 : ROW_COUNT,
                    workloadKind,
                    false);
            timer.deleteDatabases();
            printRelativeTime(
                    workloadKind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    timeImport(file, "--max-invalid-rows", ROW_COUNT),
                    file,
                    secondsPerByte);
        }
        Path wideFile = BenchmarkDataGenerator.writeWideFile(workDirectory.resolve("wide.csv"), ROW_COUNT / 30);
        timer.deleteDatabases();
        printRelativeTime("500 columns", timeImport(wideFile), wideFile, secondsPerByte);
        timer.deleteDatabases();
        printRelativeTime(
                "gzip", timeImport(BenchmarkDataGenerator.writeGzip(initialFile)), initialFile, secondsPerByte);
        // A worksheet is limited to about a million rows, so the reference is a CSV file with the same row count.
        Path equivalentCsv = BenchmarkDataGenerator.writeClaims(
                workDirectory.resolve("shape.csv"), ROW_COUNT / 4, BenchmarkDataGenerator.WorkloadKind.MAIN, false);
        timer.deleteDatabases();
        double equivalentSecondsPerByte = timeImport(equivalentCsv).seconds() / (double) Files.size(equivalentCsv);
        timer.deleteDatabases();
        printRelativeTime(
                "xlsx",
                timeImport(BenchmarkDataGenerator.writeWorkbook(workDirectory.resolve("book.xlsx"), ROW_COUNT / 4)),
                equivalentCsv,
                equivalentSecondsPerByte);
        S3Server server = S3Server.getInstance();
        String objectUri = server.putObject(server.createBucket(), "claims.csv", Files.readAllBytes(initialFile));
        timer.deleteDatabases();
        timer.timeLandfall("s3", "set", "--endpoint", server.settings.endpoint(), "--region", "us-east-1");
        printRelativeTime(
                "S3 on loopback",
                timer.timeLandfall("import", objectUri, "--table", "Claims"),
                initialFile,
                secondsPerByte);
    }

    private static void printRelativeTime(
            String name, ProcessTimer.Timing timing, Path equivalentCsv, double secondsPerByte) throws IOException {
        System.out.printf(
                "%-28s %6.2f s   %.2fx the main shape's time for a byte%n",
                name, timing.seconds(), timing.seconds() / (double) Files.size(equivalentCsv) / secondsPerByte);
    }

    private void benchmarkScaling() throws IOException {
        timer.deleteDatabases();
        List<ProcessTimer.Timing> defaultSizeTimings = List.of(timeImport(initialFile), timeImport(updateFile));
        timer.deleteDatabases();
        Path largeFile = workDirectory.resolve("large.csv");
        for (int day = 0; day < defaultSizeTimings.size(); day++) {
            ProcessTimer.Timing largeTiming = timeImport(BenchmarkDataGenerator.writeClaims(
                    largeFile, ROW_COUNT * 10, BenchmarkDataGenerator.WorkloadKind.MAIN, day == 1));
            System.out.printf(
                    "ten times the rows, day %d    %6.2f s   %.2fx the time for a row   %,d MB at most (%,d MB for the usual size)%n",
                    day + 1,
                    largeTiming.seconds(),
                    largeTiming.seconds() / 10 / defaultSizeTimings.get(day).seconds(),
                    largeTiming.peakMegabytes(),
                    defaultSizeTimings.get(day).peakMegabytes());
        }
        timer.deleteDatabases();
        benchmarkWindow(largeFile, -1);
        Files.delete(largeFile);
    }

    private void benchmarkLatency() throws IOException {
        Path file = BenchmarkDataGenerator.writeClaims(
                workDirectory.resolve("small.csv"), 1000, BenchmarkDataGenerator.WorkloadKind.MAIN, false);
        List<Double> durations = new ArrayList<>();
        for (int runIndex = 0; runIndex < RUN_COUNT; runIndex++) {
            timer.deleteDatabases();
            durations.add(timeImport(file).seconds());
        }
        System.out.printf("1,000 rows                   %6.2f s%n", computeMedian(durations));
        for (Path previewFile :
                List.of(initialFile, BenchmarkDataGenerator.writeWideFile(workDirectory.resolve("wide.csv"), 20_000))) {
            for (int pauseSeconds : new int[] {0, 8}) {
                timer.deleteDatabases();
                benchmarkWindow(previewFile, pauseSeconds);
            }
        }
    }

    private void benchmarkWindow(Path file, int pauseSeconds) throws IOException {
        if (System.getProperty("os.name").startsWith("Linux") && System.getenv("DISPLAY") == null) {
            System.out.println("The window is not timed, since there is no display.");
            return;
        }
        System.out.printf(
                "window, %s (%,d MB), %d s on Columns: %s",
                file.getFileName(),
                Files.size(file) / 1_000_000,
                Math.max(0, pauseSeconds),
                timer.timeWindow(file, pauseSeconds).output());
    }
}
