package landfall.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import landfall.task.TableService;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;

class CompressedFileTest extends AbstractWorkspaceTest {
    private static final byte[] CSV = "ID,Name\n1,Ann\n2,Bo\n".getBytes(UTF_8);

    private static byte[] compressGzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream zip = new GZIPOutputStream(out)) {
            zip.write(bytes);
        }
        return out.toByteArray();
    }

    private static byte[] createZip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, byte[]> entry : new TreeMap<>(entries).entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return out.toByteArray();
    }

    @Test
    void importsGzipAndZipFiles() throws IOException {
        workspace
                .runCli("import", workspace.writeFile("a.csv.gz", compressGzip(CSV)), "--table", "G")
                .assertSuccess();
        workspace
                .runCli(
                        "import",
                        workspace.writeFile(
                                "a.zip", createZip(Map.of("in/a.csv", CSV, "__MACOSX/._a.csv", new byte[9]))),
                        "--table",
                        "Z")
                .assertSuccess();
        assertThat(workspace.readRows("SourceG"))
                .containsExactly("1|Ann", "2|Bo")
                .isEqualTo(workspace.readRows("SourceZ"));
    }

    @Test
    void requiresEntryForZipWithMultipleFiles() throws IOException {
        Path file = workspace.writeFile(
                "a.zip", createZip(Map.of("a.csv", CSV, "b.xlsx", WorkbookFileTest.createWorkbook())));
        workspace.runCli("import", file, "--table", "Z").assertExitCode(1, "--entry a.csv", "--entry b.xlsx");
        workspace
                .runCli("import", file, "--table", "Z", "--entry", "b.xlsx", "--sheet", "Payers")
                .assertSuccess();
        assertThat(workspace.readRows("SourceZ")).containsExactly("Acme");
    }

    @Test
    void rejectsTruncatedArchives() throws IOException {
        byte[] csvBytes = Files.readAllBytes(workspace.writeFile("big.csv", "ID,Name", 100_000, i -> i + ",name " + i));
        byte[] gzipped = compressGzip(csvBytes);
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.gz", Arrays.copyOf(gzipped, gzipped.length - 2000)),
                        "--table",
                        "T")
                .assertExitCode(1, "unexpected end of file");
        byte[] zipped = createZip(Map.of("a.csv", csvBytes));
        workspace
                .runCli(
                        "import",
                        workspace.writeFile("a.zip", Arrays.copyOf(zipped, zipped.length / 2)),
                        "--table",
                        "T")
                .assertExitCode(1, "damaged");
        assertThat(new TableService(workspace.getEmbeddedDatabase()).listTableNames())
                .isEmpty();
    }
}
