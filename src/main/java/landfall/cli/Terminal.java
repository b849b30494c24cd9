package landfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import org.jspecify.annotations.Nullable;

/// The output streams of a command. Results are written to `out`; progress, notices and errors to `err`.
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    @SuppressWarnings("SystemConsoleNull") // With jdk.console=java.base, every JDK returns null without a terminal.
    public static Terminal ofProcess() {
        System.setProperty("jdk.console", "java.base");
        return new Terminal(
                createWriter(FileDescriptor.out), createWriter(FileDescriptor.err), System.console() != null);
    }

    private static PrintWriter createWriter(FileDescriptor descriptor) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8), 1 << 16));
    }

    void print(String line) {
        out.println(line);
    }

    void print(Json json) {
        out.println(json.toCompactString());
    }

    void printDiagnostic(String line) {
        out.flush();
        err.println(line);
        err.flush();
    }

    void printNotices(List<Notice> notices) {
        notices.forEach(notice -> printDiagnostic("Notice: " + notice.formatWithOptions()));
    }

    /// Prints `headers` and then `rows` in aligned columns.
    void printTable(List<String> headers, Stream<List<String>> rows) {
        printTable(Stream.concat(Stream.of(headers), rows).toList());
    }

    /// Prints `rows` in aligned columns. Each cell is reduced to one line and truncated at 80 characters; null
    /// prints as empty.
    void printTable(List<? extends List<? extends @Nullable String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell == null ? "" : MessageFormatter.toSingleLine(cell, 80))
                        .toList())
                .toList();
        int[] columnWidths = new int[cells.stream().mapToInt(List::size).max().orElse(0)];
        cells.forEach(row -> IntStream.range(0, row.size())
                .forEach(i ->
                        columnWidths[i] = Math.max(columnWidths[i], row.get(i).length())));
        for (List<String> row : cells) {
            print(IntStream.range(0, row.size())
                    .mapToObj(i ->
                            row.get(i) + " ".repeat(columnWidths[i] - row.get(i).length()))
                    .collect(joining("  "))
                    .stripTrailing());
        }
    }
}
