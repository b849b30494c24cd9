package landfall.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import landfall.base.LandfallException;
import landfall.testing.AbstractWorkspaceTest;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GzipStreamTest extends AbstractWorkspaceTest {
    private static byte[] compressMembers(String... members) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (String member : members) {
            try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
                gzip.write(member.getBytes(UTF_8));
            }
        }
        return out.toByteArray();
    }

    private static String decompressText(InputStream compressedStream) throws IOException {
        try (InputStream in = new GzipStream(compressedStream, "a.gz")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static void assertRefused(byte[] bytes) {
        assertThatThrownBy(() -> decompressText(new ByteArrayInputStream(bytes)), "%d bytes", bytes.length)
                .isInstanceOfSatisfying(
                        LandfallException.class, e -> assertThat(e.kind()).isEqualTo(LandfallException.Kind.REFUSED))
                .hasMessageContaining("a.gz is a damaged or incomplete gzip file");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 512, 100_000})
    void readsAllMembersAndIgnoresZeroPadding(int paddingLength) throws IOException {
        byte[] bytes = compressMembers("ID\n1\n", "", "2\n", "");
        assertThat(decompressText(new ByteArrayInputStream(Arrays.copyOf(bytes, bytes.length + paddingLength))))
                .isEqualTo("ID\n1\n2\n");
    }

    @Test
    void refusesTruncationAtEveryOffsetInsideMember() throws IOException {
        int firstMemberLength = compressMembers("ID\n1\n").length;
        byte[] bytes = compressMembers("ID\n1\n", "2\n3\n");
        for (int length = 1; length < bytes.length; length++) {
            if (length != firstMemberLength) {
                assertRefused(Arrays.copyOf(bytes, length));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2\n3\n", "\u001f", "\0\0x"})
    void refusesTrailingData(String trailingText) throws IOException {
        assertRefused(ArrayUtils.addAll(compressMembers("ID\n1\n"), trailingText.getBytes(UTF_8)));
    }

    @Test
    void propagatesReadFailureBetweenMembers() throws IOException {
        IOException failure = new IOException("Connection reset");
        InputStream in = new SequenceInputStream(
                new ByteArrayInputStream(compressMembers("ID\n1\n")), new BrokenInputStream(() -> failure) {
                    @Override
                    public int available() {
                        return 0;
                    }

                    @Override
                    public void close() {}
                });
        assertThatThrownBy(() -> decompressText(in)).isSameAs(failure);
    }

    @Test
    void readsHighlyCompressedFileBelowExpansionLimit() throws IOException {
        String text = "1,2\n".repeat(2 << 20);
        DataFile file = DataFile.of(workspace.writeFile("a.gz", compressMembers(text)));
        assertThat(DecompressedFile.of(file, "").readPrefix(Integer.MAX_VALUE).length)
                .isEqualTo(text.length());
    }

    @Test
    @Tag("integration")
    void refusesFileAboveExpansionLimitWithinFirstMegabytes() throws IOException {
        byte[] member = compressMembers("1,2\n".repeat(1 << 20));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int i = 0; i < 260; i++) {
            out.write(member);
        }
        DecompressedFile file = DecompressedFile.of(DataFile.of(workspace.writeFile("a.gz", out.toByteArray())), "");
        assertThatThrownBy(() -> file.readPrefix(16 << 20)).hasMessageContaining("expands to more than 1 GB");
    }
}
