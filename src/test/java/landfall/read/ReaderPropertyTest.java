package landfall.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.read.text.TextFormat;
import landfall.spec.FileFormat;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ReaderPropertyTest extends AbstractWorkspaceTest {
    private static final String[] FRAGMENTS = {
        "a", "Zoë", "12", " ", ",", ";", "\t", "|", "~", "\"", "'", "\\", "\n", "\r\n", "\r", "#", "😀", "\uFEFF",
        "<EOR", "\uFDD0"
    };

    private static <T> T pickRandom(Random random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static String generateText(Random random, int fragmentCount) {
        return IntStream.range(0, fragmentCount)
                .mapToObj(_ -> FRAGMENTS[random.nextInt(FRAGMENTS.length)])
                .collect(joining());
    }

    private static FileFormat generateFormat(Random random) {
        char quote = pickRandom(random, List.of('"', '"', '\''));
        return FileFormat.DETECT.choose(f -> f.encoding(pickRandom(random, List.of("UTF-8", "UTF-16LE", "UTF-16BE")))
                .columnSeparator(pickRandom(random, List.of(",", ";", "\t", "|", "~|~", "||", " ")))
                .rowTerminator(pickRandom(random, List.of("", "", "<EOR>", "\r\n")))
                .textQualified(true)
                .quote(quote)
                .escape(random.nextBoolean() ? quote : '\\')
                .hasHeader(true)
                .skipLines(0));
    }

    private static String encodeCell(String cell, FileFormat format, Random random) {
        if (cell == null || (cell.matches("[a-zA-Z0-9ë#]+") && random.nextBoolean())) {
            return requireNonNullElse(cell, "");
        }
        String quote = String.valueOf(format.quote());
        String escapedCell = format.escape() == '\\' ? cell.replace("\\", "\\\\") : cell;
        return quote + escapedCell.replace(quote, format.escape() + quote) + quote;
    }

    private static List<PreviewDataFile.PreviewRow> readLines(Path file, FileFormat format, int chunkSize) {
        List<PreviewDataFile.PreviewRow> lines = new ArrayList<>();
        PreviewDataFile.run(
                TableFile.open(DataFile.of(file), format, null, List.of(new TextFormat(chunkSize))),
                Long.MAX_VALUE,
                lines::add,
                new CancelSignal());
        lines.sort(Comparator.comparingLong(PreviewDataFile.PreviewRow::lineNumber));
        return lines;
    }

    @Test
    void roundTripsRandomTablesInRandomFormats() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            FileFormat format = generateFormat(random);
            int columnCount = 2 + random.nextInt(4);
            List<List<String>> table = new ArrayList<>();
            StringBuilder text = new StringBuilder(
                    IntStream.range(0, columnCount).mapToObj(i -> "h" + i).collect(joining(format.columnSeparator())));
            for (int row = 1 + random.nextInt(seed % 20 == 0 ? 2000 : 20); row > 0; row--) {
                List<String> cells = new ArrayList<>(List.of("k" + row));
                IntStream.range(1, columnCount)
                        .forEach(_ ->
                                cells.add(random.nextInt(6) == 0 ? null : generateText(random, random.nextInt(5))));
                table.add(cells);
                text.append(
                                format.rowTerminator().isEmpty()
                                        ? pickRandom(random, List.of("\n", "\r\n", "\r"))
                                        : format.rowTerminator())
                        .append(cells.stream()
                                .map(cell -> encodeCell(cell, format, random))
                                .collect(joining(format.columnSeparator())));
            }
            // Append a row with unquoted fields. If every field in the file were quoted, `""` would be read as null.
            text.append(format.rowTerminator().isEmpty() ? "\n" : format.rowTerminator())
                    .append("k0")
                    .append((format.columnSeparator() + "z").repeat(columnCount - 1));
            table.add(Stream.concat(Stream.of("k0"), Collections.nCopies(columnCount - 1, "z").stream())
                    .toList());
            Path file = workspace.writeFile("t.csv", text.toString().getBytes(Charset.forName(format.encoding())));

            assertThat(
                            readLines(
                                            file,
                                            format,
                                            table.size() > 50 ? new TextFormat().chunkSize() : 1 + random.nextInt(200))
                                    .stream()
                                    .map(PreviewDataFile.PreviewRow::cells)
                                    .toList())
                    .as("seed %d, %s", seed, format)
                    .isEqualTo(table);
        }
    }

    @Test
    void readsMalformedTextIdenticallyAtAnyChunkSize() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            FileFormat format = generateFormat(random).choose(f -> f.encoding("UTF-8"));
            String terminator = format.rowTerminator().isEmpty() ? "\n" : format.rowTerminator();
            String text = ("a" + format.columnSeparator() + "b" + terminator)
                    + ("1" + format.columnSeparator() + "x" + terminator).repeat(40)
                    + IntStream.range(0, 12)
                            .mapToObj(_ -> generateText(random, 8))
                            .collect(joining(terminator));
            Path file = workspace.writeFile("t.csv", text.getBytes(UTF_8));
            List<PreviewDataFile.PreviewRow> expected = readLines(file, format, 1 << 20);
            for (int chunkSize : new int[] {1, 2 + random.nextInt(10), 20 + random.nextInt(80)}) {
                assertThat(readLines(file, format, chunkSize))
                        .as("seed %d, chunks of %d", seed, chunkSize)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void preservesRowsAndLineNumbersInParallelRead() {
        Path file = workspace.writeFile("t.csv", "Line,Text", 20_000, i -> 2 * i + ",\"two\nlines\"");
        try (RowReader reader = TableFile.open(DataFile.of(file), FileFormat.DETECT, null, List.of(new TextFormat(257)))
                .openReader()) {
            List<List<Row>> rowsPerThread = reader.readAll(
                    ProgressMonitor.createSilent().beginCountedStage(Progress.Stage.SCANNING),
                    ArrayList::new,
                    (rows, block) -> rows.addAll(block.rows()));
            assertThat(rowsPerThread.stream().flatMap(List::stream))
                    .hasSize(20_000)
                    .allMatch(row -> String.valueOf(row.getLineNumber()).equals(row.getCell(0)));
        }
    }

    @Test
    @Timeout(120)
    void rejectsRandomBytesWithoutStackTrace() {
        List<byte[]> signatures = List.of(
                new byte[0],
                new byte[0],
                new byte[] {0x1f, (byte) 0x8b, 8, 0},
                new byte[] {'P', 'K', 3, 4},
                new byte[] {-1, -2});
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            byte[] bytes = new byte[2000 + random.nextInt(20_000)];
            random.nextBytes(bytes);
            byte[] signature = pickRandom(random, signatures);
            System.arraycopy(signature, 0, bytes, 0, signature.length);
            TestWorkspace.Output output = workspace.runCli("scan", workspace.writeFile("r.csv", bytes));
            assertThat(output.exitCode())
                    .as("seed %d: %s", seed, output.stderr())
                    .isIn(1, 3);
            assertThat(output.stderr()).contains("r.csv").doesNotContain("\tat ");
        }
    }

    @Test
    void scansRandomTextWithoutInternalError() {
        for (int seed = 0; seed < 600; seed++) {
            Random random = new Random(seed);
            TestWorkspace.Output output = workspace.runCli(
                    "scan",
                    workspace.writeFile(
                            "r.csv", generateText(random, random.nextInt(60)).getBytes(UTF_8)));
            assertThat(output.exitCode())
                    .as("seed %d: %s", seed, output.stderr())
                    .isIn(0, 1);
        }
    }
}
