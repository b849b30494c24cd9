package landfall.storage;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import landfall.base.LandfallException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/// Decompresses all members of a gzip file, and refuses the file if a member is incomplete or other data follows the
/// last one. `GZIPInputStream` is unsuitable, because it treats a malformed member header as the end of the file.
final class GzipStream extends InputStream {
    private static final int BUFFER_SIZE = 1 << 16;

    private final String fileName;
    /// Tags the exceptions of the disk or the network, to distinguish them from those of the decompressor.
    private final TaggedInputStream source;

    private @Nullable InputStream decompressor;
    private @Nullable LandfallException refusal;

    GzipStream(InputStream compressedStream, String fileName) {
        this.fileName = fileName;
        source = new TaggedInputStream(compressedStream);
    }

    @Override
    public int read() throws IOException {
        byte[] buffer = new byte[1];
        return read(buffer, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(buffer[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (refusal == null) {
            try {
                if (decompressor == null) {
                    decompressor = openDecompressor();
                }
                return decompressor.read(buffer, offset, length);
            } catch (IOException e) {
                source.throwIfCauseOf(e);
                refusal = LandfallException.refused(
                        "The gzip file is damaged",
                        fileName + " is a damaged or incomplete gzip file: "
                                + (e instanceof EOFException
                                        ? "unexpected end of file"
                                        : "it has corrupt data, or trailing bytes that are not a gzip member")
                                + ". Copy or export it again.");
            }
        }
        throw refusal;
    }

    private InputStream openDecompressor() throws IOException {
        InputStream bufferedSource = new BufferedInputStream(source, BUFFER_SIZE);
        return GzipCompressorInputStream.builder()
                .setDecompressConcatenated(true)
                .setOnMemberEnd(_ -> skipZeroPadding(bufferedSource))
                .setInputStream(bufferedSource)
                .get();
    }

    /// Skips zero bytes that extend to the end of the file. Block-oriented transfers append them, and `gzip -t`
    /// accepts them.
    private static void skipZeroPadding(InputStream in) throws IOException {
        in.mark(1);
        int nextByte = in.read();
        if (nextByte != 0) {
            in.reset();
            return;
        }
        while (nextByte == 0) {
            nextByte = in.read();
        }
        if (nextByte > 0) {
            throw new ZipException("Data follows the zero padding.");
        }
    }

    @Override
    public void close() throws IOException {
        try (source) {
            if (decompressor != null) {
                decompressor.close();
            }
        }
    }
}
