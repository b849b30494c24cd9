package landfall.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/// The content of a file after gzip or zip decompression, if any. The compression is detected from the magic bytes, not
/// from the file name.
public final class DecompressedFile {
    private static final long RATIO_CHECK_THRESHOLD_BYTES = 1L << 30;
    private static final long EARLY_CHECK_THRESHOLD_BYTES = 4 << 20;
    private static final int MAX_COMPRESSION_RATIO = 200;
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};

    private enum Compression {
        NONE,
        GZIP,
        ZIP
    }

    private final DataFile file;
    private final DataFile.Stamp stamp;
    private final Compression compression;
    private final List<String> entryNames;
    private final String entryName;
    private boolean expandedSizeVerified;

    /// An open input stream and a supplier of the fraction that has been read.
    public record TrackedStream(InputStream input, DoubleSupplier fractionRead) {}

    private DecompressedFile(
            DataFile file, DataFile.Stamp stamp, Compression compression, List<String> entryNames, String entryName) {
        this.file = file;
        this.stamp = stamp;
        this.compression = compression;
        this.entryNames = entryNames;
        this.entryName = entryName;
    }

    /// Detects the compression of `file`. A workbook is treated as uncompressed.
    ///
    /// @param entryName the zip entry to read; empty for the first entry
    public static DecompressedFile of(DataFile file, String entryName) {
        DataFile.Stamp stamp = file.stamp();
        try {
            byte[] magic;
            try (InputStream in = file.open(stamp)) {
                magic = in.readNBytes(ZIP_MAGIC.length);
            }
            if (!isZip(magic)) {
                return new DecompressedFile(
                        file,
                        stamp,
                        startsWith(magic, GZIP_MAGIC) ? Compression.GZIP : Compression.NONE,
                        List.of(),
                        "");
            }
            try (ZipReader zip = new ZipReader(file, stamp)) {
                List<String> entryNames = zip.listEntryNames();
                return zip.isWorkbook()
                        ? new DecompressedFile(file, stamp, Compression.NONE, List.of(), "")
                        : new DecompressedFile(
                                file, stamp, Compression.ZIP, entryNames, selectEntry(file, entryNames, entryName));
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static String selectEntry(DataFile file, List<String> entryNames, String entryName) {
        if (entryNames.isEmpty()) {
            throw LandfallException.refused(file.name() + " is a zip archive that contains no files.");
        }
        if (!entryName.isEmpty() && !entryNames.contains(entryName)) {
            throw LandfallException.refused(file.name() + " has no file " + MessageFormatter.quote(entryName)
                    + ". It contains " + MessageFormatter.formatList(entryNames) + ".");
        }
        return entryName.isEmpty() ? entryNames.getFirst() : entryName;
    }

    public static boolean isZip(byte[] prefix) {
        return startsWith(prefix, ZIP_MAGIC);
    }

    private static boolean startsWith(byte[] bytes, byte[] magic) {
        return bytes.length >= magic.length && Arrays.equals(bytes, 0, magic.length, magic, 0, magic.length);
    }

    /// Returns the size in bytes to which a file of `compressedSize` bytes may expand.
    public static long getMaxExpandedSize(long compressedSize) {
        return Math.max(RATIO_CHECK_THRESHOLD_BYTES, MAX_COMPRESSION_RATIO * compressedSize);
    }

    static void checkCompressionRatio(DataFile file, long compressedSize, long uncompressedSize) {
        if (uncompressedSize > getMaxExpandedSize(compressedSize)) {
            throw LandfallException.refused(file.name() + " expands to more than 1 GB and more than "
                    + MAX_COMPRESSION_RATIO + " times its size. If you trust it, decompress it first.");
        }
    }

    public DataFile getFile() {
        return file;
    }

    /// Returns the stamp that the file had when it was first opened.
    public DataFile.Stamp getStamp() {
        return stamp;
    }

    /// Returns the zip entry name, or the file name if the file is not a zip.
    public String getName() {
        return entryName.isEmpty() ? file.name() : entryName;
    }

    /// Returns the names of the zip's file entries, or an empty list if the file is not a zip.
    public List<String> getEntryNames() {
        return entryNames;
    }

    public String getEntryName() {
        return entryName;
    }

    public TrackedStream open() throws IOException {
        if (compression == Compression.ZIP) {
            ZipReader zip = new ZipReader(file, stamp);
            try {
                return trackProgress(zip.openEntry(entryName, zip), zip.getEntrySize(entryName));
            } catch (IOException | RuntimeException e) {
                zip.close();
                throw e;
            }
        }
        TrackedStream rawStream = trackProgress(file.open(stamp), stamp.size());
        if (compression == Compression.NONE) {
            return rawStream;
        }
        return new TrackedStream(
                limitCompressionRatio(new GzipStream(rawStream.input, file.name()), rawStream.fractionRead),
                rawStream.fractionRead);
    }

    public byte[] readPrefix(int maxBytes) {
        try (InputStream in = open().input) {
            return in.readNBytes(maxBytes);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    public SeekableFile toSeekableFile() throws IOException {
        return compression == Compression.NONE ? file.onDisk(stamp) : SeekableFile.copyOf(open().input);
    }

    /// Opens content that is itself a zip archive, such as a workbook.
    public ZipReader openAsZip() throws IOException {
        return new ZipReader(file, stamp, toSeekableFile());
    }

    private static TrackedStream trackProgress(InputStream in, long size) throws IOException {
        BoundedInputStream countingStream =
                BoundedInputStream.builder().setInputStream(in).get();
        return new TrackedStream(countingStream, () -> countingStream.getCount() / (double) Math.max(1, size));
    }

    /// Calls `verifyExpandedSize` once the output of `gzipStream` suggests that the file may exceed the limit.
    private InputStream limitCompressionRatio(InputStream gzipStream, DoubleSupplier fractionRead) {
        return new ProxyInputStream(gzipStream) {
            private long expandedSize;

            @Override
            protected void afterRead(int bytesRead) throws IOException {
                expandedSize += Math.max(0, bytesRead);
                if (expandedSize > EARLY_CHECK_THRESHOLD_BYTES
                        && expandedSize > MAX_COMPRESSION_RATIO / 2.0 * fractionRead.getAsDouble() * stamp.size()) {
                    verifyExpandedSize();
                }
            }
        };
    }

    /// Checks the compression ratio of a gzip file, which does not declare its expanded size, in a separate pass.
    /// Decompressing up to the limit takes about a second, whereas parsing that much text can take minutes.
    private synchronized void verifyExpandedSize() throws IOException {
        if (expandedSizeVerified) {
            return;
        }
        try (InputStream in = new GzipStream(file.open(stamp), file.name())) {
            byte[] buffer = new byte[1 << 16];
            long expandedSize = 0;
            for (int bytesRead = in.read(buffer); bytesRead >= 0; bytesRead = in.read(buffer)) {
                expandedSize += bytesRead;
                checkCompressionRatio(file, stamp.size(), expandedSize);
            }
        }
        expandedSizeVerified = true;
    }
}
