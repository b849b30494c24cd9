package landfall.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import landfall.base.LandfallException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/// Reads the entries of a zip archive. Entries are only streamed, never extracted under their names, which prevents
/// path traversal.
public final class ZipReader implements Closeable {
    private final DataFile file;
    private final DataFile.Stamp stamp;
    private final SeekableFile seekableFile;
    private final ZipFile zip;

    public ZipReader(DataFile file, DataFile.Stamp stamp) throws IOException {
        this(file, stamp, file.onDisk(stamp));
    }

    /// Reads `seekableFile`, which is `file` or its decompressed content, and closes it with this reader.
    ZipReader(DataFile file, DataFile.Stamp stamp, SeekableFile seekableFile) throws IOException {
        this.file = file;
        this.stamp = stamp;
        this.seekableFile = seekableFile;
        try {
            zip = ZipFile.builder().setPath(seekableFile.path()).get();
        } catch (IOException _) {
            seekableFile.close();
            throw createDamagedZipError();
        }
    }

    private LandfallException createDamagedZipError() {
        return LandfallException.refused(
                "The zip is damaged", file.name() + " is a damaged or incomplete zip. Copy or export it again.");
    }

    boolean isWorkbook() {
        return zip.getEntry("[Content_Types].xml") != null || zip.getEntry("xl/workbook.xml") != null;
    }

    /// Returns the names of the file entries, excluding directories and macOS metadata. Throws if the compression
    /// ratio exceeds the limit or a name is duplicated.
    List<String> listEntryNames() {
        List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
        DecompressedFile.checkCompressionRatio(file, stamp.size(), (long)
                entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum());
        List<String> names = entries.stream()
                .filter(entry -> !entry.isDirectory())
                .map(ZipArchiveEntry::getName)
                .filter(name -> !name.startsWith("__MACOSX/") && !name.endsWith(".DS_Store"))
                .toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw LandfallException.refused(
                    file.name() + " contains two entries with the same name. Recreate the zip.");
        }
        return names;
    }

    /// Returns the file entries, which are readable until this reader is closed.
    public List<StorageDirectory.FileEntry> listEntries() {
        return listEntryNames().stream()
                .map(name -> new Entry(
                        this,
                        name,
                        new DataFile.Stamp(
                                getEntrySize(name),
                                Instant.ofEpochMilli(zip.getEntry(name).getTime()),
                                "")))
                .map(entry -> new StorageDirectory.FileEntry(entry, entry.stamp()))
                .toList();
    }

    private record Entry(ZipReader zip, String name, Stamp stamp) implements DataFile {
        @Override
        public String location() {
            return name + " in " + zip.file.location();
        }

        @Override
        public InputStream open() throws IOException {
            return zip.openEntry(name, () -> {});
        }

        @Override
        public Optional<Path> path() {
            return Optional.empty();
        }

        @Override
        public void delete() throws IOException {
            throw new IOException("the entry " + name + " cannot be deleted from its zip archive.");
        }
    }

    long getEntrySize(String name) {
        return zip.getEntry(name).getSize();
    }

    /// Opens the entry `name` and verifies its size and CRC while it is read. Closing the stream also closes
    /// `resource`.
    InputStream openEntry(String name, Closeable resource) throws IOException {
        ZipArchiveEntry entry = zip.getEntry(name);
        if (!zip.canReadEntryData(entry)) {
            throw LandfallException.refused(
                    file.name() + " is encrypted or uses an unsupported compression method. Unzip it first.");
        }
        CheckedInputStream checkedStream = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        return new ProxyInputStream(checkedStream) {
            private long total;

            @Override
            protected void afterRead(int bytesRead) {
                total += Math.max(0, bytesRead);
                if (total > entry.getSize()
                        || (bytesRead < 0 && checkedStream.getChecksum().getValue() != entry.getCrc())) {
                    throw createDamagedZipError();
                }
            }

            @Override
            public void close() throws IOException {
                try (checkedStream) {
                    resource.close();
                }
            }
        };
    }

    @Override
    public void close() throws IOException {
        try (seekableFile) {
            zip.close();
        }
    }
}
