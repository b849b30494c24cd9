package landfall.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import landfall.task.History;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.S3Server;
import landfall.testing.ZipFixtures;
import org.apache.commons.codec.digest.DigestUtils;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class S3Test extends AbstractWorkspaceTest {
    private static final byte[] SMALL_CSV = "ID,State\n1,a\n2,b\n".getBytes(UTF_8);

    private final S3Server server = S3Server.getInstance();
    private final String bucket = server.createBucket();

    private static byte[] generateCsv(int rowCount, String state) {
        return IntStream.rangeClosed(1, rowCount)
                .mapToObj(i -> i + "," + state + "\n")
                .collect(joining("", "ID,State\n", ""))
                .getBytes(UTF_8);
    }

    @Test
    void acceptsS3AddressInPreviewScanLoadImportAndArchive() {
        String address = server.putObject(bucket, "in/a b.csv", SMALL_CSV);
        assertThat(workspace
                        .runCli("preview", " \"" + address + "\"")
                        .assertSuccess()
                        .stdout())
                .contains("State");
        workspace.runCli("scan", address, "--save", "T").assertSuccess();
        workspace.runCli("load", address, "--spec", "T").assertSuccess();
        workspace
                .runCli("import", address, "--spec", "T", "--archive", "s3://" + bucket + "/done")
                .assertSuccess();
        Path localFile = workspace.writeFile("local.csv", SMALL_CSV);
        workspace
                .runCli("import", localFile, "--spec", "T", "--archive", "s3://" + bucket + "/done/")
                .assertSuccess();

        assertThat(workspace.readRows("SourceT")).containsExactly("1|a", "2|b");
        assertThat(localFile).doesNotExist();
        assertThat(server.listKeys(bucket)).hasSize(2).allSatisfy(key -> {
            assertThat(key).matches("done/(a b|local)_\\w+\\.csv");
            assertThat(server.getObjectBytes(bucket, key)).isEqualTo(SMALL_CSV);
        });
    }

    @Test
    void resumesInterruptedReadAndHashesInSinglePass() {
        workspace
                .runCli("import", workspace.writeFile("first.csv", SMALL_CSV), "--table", "T")
                .assertSuccess();
        byte[] bytes = generateCsv(50_000, "x".repeat(90));
        String address = server.putObject(bucket, "a.csv", bytes);
        server.injectDisconnects(Integer.MAX_VALUE, 1_500_000, () -> {});

        workspace.runCli("import", address, "--table", "T").assertSuccess();

        assertThat(workspace.readRows("SourceT")).hasSize(50_000).allMatch(row -> row.endsWith("|" + "x".repeat(90)));
        assertThat(new History(workspace.getEmbeddedDatabase())
                        .listRuns("T")
                        .getFirst()
                        .input()
                        .sha256())
                .isEqualTo(DigestUtils.sha256Hex(bytes));
        assertThat(server.requests)
                .as("3 disconnects in 4.8 MB: the object was read completely only once")
                .filteredOn(request -> request.contains("Range: bytes="))
                .hasSize(3)
                .allMatch(request -> request.contains("If-Match: \""));
    }

    @Test
    void previewsWithoutFetchingWholeObject() {
        String address = server.putObject(bucket, "a.csv", generateCsv(120_000, "x".repeat(90)));
        server.injectDisconnects(Integer.MAX_VALUE, 6_000_000, () -> {});
        workspace.runCli("preview", address).assertSuccess();
        assertThat(server.requests).noneMatch(request -> request.contains("Range: bytes="));
    }

    @Test
    void rejectsObjectModifiedDuringRead() {
        workspace
                .runCli("import", workspace.writeFile("first.csv", SMALL_CSV), "--table", "T")
                .assertSuccess();
        String address = server.putObject(bucket, "a.csv", generateCsv(50_000, "x".repeat(90)));
        byte[] sameSizeContent = generateCsv(50_000, "y".repeat(90));
        server.injectDisconnects(
                Integer.MAX_VALUE, 3_000_000, () -> server.putObject(bucket, "a.csv", sameSizeContent));

        workspace.runCli("import", address, "--table", "T").assertExitCode(3, "changed while it was being read");

        assertThat(workspace.readRows("SourceT")).containsExactly("1|a", "2|b");
    }

    @Test
    void throwsInsteadOfTruncatingWhenRetriesAreExhausted() throws IOException {
        DataFile file = DataFile.at(server.putObject(bucket, "a.csv", generateCsv(50_000, "x")));
        try (InputStream in = file.open()) {
            server.injectDisconnects(1, 100_000, () -> server.injectDisconnects(Integer.MAX_VALUE, 0, () -> {}));
            assertThatThrownBy(in::readAllBytes).hasMessageContaining("past byte");
        }
    }

    @Test
    void readsAllMembersOfConcatenatedGzip() throws IOException {
        ByteArrayOutputStream concatenatedGzip = new ByteArrayOutputStream();
        for (int i = 0; i <= 5000; i++) {
            try (GZIPOutputStream member = new GZIPOutputStream(concatenatedGzip)) {
                member.write((i == 0 ? "ID,State\n" : i + ",a\n").getBytes(UTF_8));
            }
        }
        String address = server.putObject(bucket, "a.csv.gz", concatenatedGzip.toByteArray());
        assertThat(workspace.runCli("scan", address, "--json").parseJson().getLong("rows", 0))
                .isEqualTo(5000);
    }

    @Test
    void downloadsZipAndWorkbookOnce() throws IOException {
        ByteArrayOutputStream workbookBytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(workbookBytes, "Test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Data");
            sheet.value(0, 0, "ID");
            sheet.value(1, 0, 7);
        }
        workspace
                .runCli("import", server.putObject(bucket, "a.xlsx", workbookBytes.toByteArray()), "--table", "W")
                .assertSuccess();
        workspace
                .runCli(
                        "import",
                        server.putObject(bucket, "a.zip", ZipFixtures.createZip("a.csv", "ID\n8\n")),
                        "--table",
                        "Z")
                .assertSuccess();

        assertThat(workspace.readRows("SourceW")).containsExactly("7");
        assertThat(workspace.readRows("SourceZ")).containsExactly("8");
        assertThat(server.requests)
                .as("2 GET requests per object: the magic bytes and one download")
                .filteredOn(request -> request.startsWith("GET"))
                .hasSize(4);
    }

    @Test
    void movesLargeFileByMultipartUploadWithoutOverwriting() throws IOException {
        byte[] bytes = new byte[6 << 20];
        new Random(1).nextBytes(bytes);
        S3Directory directory = (S3Directory) StorageDirectory.of("s3://" + bucket);

        DataFile uploaded = directory.moveFileHere(DataFile.of(workspace.writeFile("a.bin", bytes)), "a.bin", 5 << 20);
        DataFile copied = directory.moveFileHere(uploaded, "b.bin", 5 << 20);

        assertThat(server.listKeys(bucket)).containsExactly("b.bin");
        assertThat(server.requests)
                .filteredOn(request -> request.contains("partNumber=2"))
                .hasSize(2);
        Path otherFile = workspace.writeFile("c.csv", SMALL_CSV);
        assertThatThrownBy(() -> directory.moveFileHere(DataFile.of(otherFile), copied.name()))
                .hasMessageContaining("already exists");
        assertThat(DigestUtils.sha256Hex(server.getObjectBytes(bucket, "b.bin")))
                .isEqualTo(DigestUtils.sha256Hex(bytes));
        assertThat(otherFile).exists();
    }

    @Test
    void describesServiceErrorsWithoutSecrets() {
        workspace
                .runCli("preview", "s3://" + bucket + "/none.csv")
                .assertExitCode(3, "there is no such object", "NoSuchKey");
        workspace.runCli("preview", "s3://no-such-bucket/a.csv").assertExitCode(3, "there is no such bucket");
        workspace.runCli("preview", "s3://" + bucket + "/in/").assertExitCode(3, "is a directory");
        workspace.runCli("s3", "test", "--profile", "unknown-key").assertExitCode(3, "the access key is not known");
        assertThat(workspace
                        .runCli("s3", "test", "--profile", "wrong-secret")
                        .assertExitCode(3, "the secret key is wrong")
                        .stderr())
                .doesNotContain("not-the-secret");
        assertThat(workspace
                        .runCli("s3", "test", "--profile", "absent")
                        .assertExitCode(3, "AWS profile absent")
                        .stderr())
                .doesNotContain("wrong-secret");
        assertThat(workspace
                        .runCli(
                                "s3",
                                "set",
                                "--endpoint",
                                server.settings.endpoint().replace("//", "//me:hush@"))
                        .assertExitCode(2, "no user or password")
                        .stderr())
                .doesNotContain("hush");
    }

    @Test
    void browsesBucketsAndPrefixesWithSavedSettings() {
        server.putObject(bucket, "in/a.csv", SMALL_CSV);
        server.putObject(bucket, "in/old/b.csv", SMALL_CSV);
        workspace.runCli("s3", "set", "--profile", "right").assertSuccess();
        assertThat(S3Settings.loadSaved()).isEqualTo(new S3Settings("right", "", "").withDefaults(server.settings));

        assertThat(workspace.runCli("s3", "list").stdout()).contains("s3://" + bucket + "/");
        assertThat(workspace
                        .runCli("s3", "list", "s3://" + bucket + "/in/")
                        .stdout()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith("/in/old/"),
                        line -> assertThat(line).contains(" 17 ").endsWith("/in/a.csv"));
        assertThat(S3Listing.listProfiles()).contains("right");
    }
}
