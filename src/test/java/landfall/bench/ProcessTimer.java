package landfall.bench;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Measures the wall-clock time and peak memory of subprocesses.
final class ProcessTimer {
    /// The measurements of one process. `peakMegabytes` is its peak resident set size, or 0 if `/proc` does not
    /// report it.
    record Timing(double seconds, long peakMegabytes, String output) {}

    private final Path workDirectory;

    ProcessTimer(Path workDirectory) {
        this.workDirectory = workDirectory;
    }

    static String getJavaExecutable() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /// Runs Landfall with `args`, using the command in the system property `launcher` if it is set, and otherwise
    /// the jar.
    Timing timeLandfall(Object... args) {
        String launcher = System.getProperty("launcher", "");
        Stream<String> command = launcher.isEmpty()
                ? Stream.of(getJavaExecutable(), "-Xmx512m", "-jar", "target/landfall.jar")
                : Stream.of(launcher);
        return timeCommand(Stream.concat(command, Stream.of(args)).toArray());
    }

    /// Runs [WindowTimer] on `file`. If the system property `launcher` is set, uses the JVM, options and AOT cache
    /// of its app image.
    Timing timeWindow(Path file, int pauseSeconds) throws IOException {
        String launcher = System.getProperty("launcher", "");
        List<Object> command = new ArrayList<>(List.of(getJavaExecutable(), "-Xmx512m"));
        Path jar = Path.of("target", "landfall.jar");
        if (!launcher.isEmpty()) {
            Path appDirectory = Path.of(launcher).toRealPath().getParent().resolveSibling("lib/app");
            command = new ArrayList<>(List.of(appDirectory.resolveSibling("runtime/bin/java")));
            Files.readAllLines(appDirectory.resolve("Landfall.cfg")).stream()
                    .filter(line -> line.startsWith("java-options="))
                    .map(line -> line.substring("java-options=".length()).replace("$APPDIR", appDirectory.toString()))
                    .forEach(command::add);
            jar = appDirectory.resolve("landfall.jar");
        }
        command.addAll(List.of(
                "-cp",
                jar + File.pathSeparator + "target/test-classes",
                WindowTimer.class.getName(),
                file,
                pauseSeconds));
        return timeCommand(command.toArray());
    }

    /// Runs [BaselineImporter] with only the libraries it needs on the class path, so that others add no startup
    /// time.
    Timing timeBaseline(String job, String url, Path file) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.matches(".*(test-classes|duckdb_jdbc.*|postgresql-[\\d.]+jar|univocity.*)"))
                .collect(joining(File.pathSeparator));
        return timeCommand(getJavaExecutable(), "-cp", classPath, BaselineImporter.class.getName(), job, url, file);
    }

    Timing timeCommand(Object... command) {
        try {
            Path stdoutFile = workDirectory.resolve("out.txt");
            Path stderrFile = workDirectory.resolve("err.txt");
            ProcessBuilder builder = new ProcessBuilder(
                            Stream.of(command).map(String::valueOf).toList())
                    .redirectOutput(stdoutFile.toFile())
                    .redirectError(stderrFile.toFile());
            builder.environment()
                    .put("LANDFALL_HOME", workDirectory.resolve("home").toString());
            // Use dummy credentials and disable the metadata service, so that only the loopback S3 server is contacted.
            builder.environment()
                    .putAll(Map.of(
                            "AWS_EC2_METADATA_DISABLED",
                            "true",
                            "AWS_ACCESS_KEY_ID",
                            "test-key",
                            "AWS_SECRET_ACCESS_KEY",
                            "test-secret"));
            long startNanos = System.nanoTime();
            Process process = builder.start();
            long peakKilobytes = 0;
            while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
                peakKilobytes = Math.max(peakKilobytes, readPeakKilobytes(process));
            }
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            if (process.exitValue() != 0) {
                throw new IllegalStateException(List.of(command) + " exited with code " + process.exitValue() + ": "
                        + Files.readString(stderrFile).replaceAll(".*: [\\d,]+ rows\\R", ""));
            }
            return new Timing(
                    seconds, peakKilobytes / 1024, Files.size(stdoutFile) < 10_000 ? Files.readString(stdoutFile) : "");
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long readPeakKilobytes(Process process) {
        try {
            Matcher matcher = Pattern.compile("VmHWM:\\s+(\\d+)")
                    .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return matcher.find() ? Long.parseLong(matcher.group(1)) : 0;
        } catch (IOException _) {
            return 0;
        }
    }

    /// Deletes Landfall's data directory and the baseline's database.
    void deleteDatabases() throws IOException {
        org.apache.commons.io.FileUtils.deleteDirectory(
                workDirectory.resolve("home").toFile());
        Files.deleteIfExists(workDirectory.resolve("peer.duckdb"));
    }
}
