package landfall.load;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.read.InvalidRow;
import landfall.storage.DataFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.jspecify.annotations.Nullable;

/// A run's invalid rows, read from disk one page at a time. Only row counts and page offsets are held in memory.
public final class InvalidRows {
    public static final int PAGE_SIZE = 100;
    /// The group name that selects every row.
    public static final String ALL_GROUPS = "";

    /// The name and size of a group of rows that have the same column and reason.
    public record Group(String name, long rowCount) {}

    private static final class PageIndex {
        final List<Long> pageOffsets = new ArrayList<>();
        long rowCount;

        void addRow(long offset) {
            if (rowCount++ % PAGE_SIZE == 0) {
                pageOffsets.add(offset);
            }
        }
    }

    private final Path path;
    private @Nullable Map<String, PageIndex> pageIndexesByGroup;

    /// If no file exists at `path`, there are no rows.
    public InvalidRows(Path path) {
        this.path = path;
    }

    public static InvalidRows of(DataFolder dataDirectory, String runId) {
        return new InvalidRows(dataDirectory.file("invalid-rows", runId.replaceAll("\\W", "") + ".rows"));
    }

    public InvalidRowWriter createWriter() {
        return new InvalidRowWriter(path);
    }

    public boolean isEmpty() {
        return !Files.exists(path);
    }

    /// Returns the groups in descending order of row count.
    public List<Group> listGroups() {
        return getPageIndexes().entrySet().stream()
                .filter(entry -> !entry.getKey().equals(ALL_GROUPS))
                .map(entry -> new Group(entry.getKey(), entry.getValue().rowCount))
                .sorted(Comparator.comparingLong(Group::rowCount).reversed())
                .toList();
    }

    /// Returns up to `PAGE_SIZE` rows of the group `groupName`, or an empty list if the page does not exist.
    ///
    /// @param pageNumber zero-based
    public List<InvalidRow> readPage(String groupName, int pageNumber) {
        PageIndex pageIndex = getPageIndexes().getOrDefault(groupName, new PageIndex());
        return pageNumber < pageIndex.pageOffsets.size()
                ? readRows(pageIndex.pageOffsets.get(pageNumber), groupName, PAGE_SIZE)
                : List.of();
    }

    public List<InvalidRow> readFirstRows(int maxRows) {
        return readRows(InvalidRowCodec.HEADER_BYTES, ALL_GROUPS, maxRows);
    }

    private List<InvalidRow> readRows(long startOffset, String groupName, int maxRows) {
        List<InvalidRow> rows = new ArrayList<>();
        try (Cursor cursor = new Cursor(startOffset)) {
            for (InvalidRow row = cursor.next(); row != null && rows.size() < maxRows; row = cursor.next()) {
                if (groupName.equals(ALL_GROUPS) || row.getGroupKey().equals(groupName)) {
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    public Cursor openCursor() {
        return new Cursor(InvalidRowCodec.HEADER_BYTES);
    }

    /// Writes all rows to `outputFile` as CSV. Throws a usage error if `outputFile` is `sourceFile`.
    public void exportCsv(Path outputFile, DataFile sourceFile) {
        InvalidRowsCsv.write(this, outputFile, sourceFile.path());
    }

    /// Writes all rows to `outputFile` as CSV.
    public void exportCsv(Path outputFile) {
        InvalidRowsCsv.write(this, outputFile, Optional.empty());
    }

    /// Replaces these rows with those of `other` by moving its file, which leaves `other` empty.
    public synchronized void replaceWith(InvalidRows other) {
        delete();
        try {
            if (!other.isEmpty()) {
                Files.move(other.path, path);
            }
        } catch (IOException e) {
            throw LandfallException.failed("Could not write the invalid rows to " + path, e);
        }
    }

    public synchronized void delete() {
        try {
            Files.deleteIfExists(path);
            pageIndexesByGroup = null;
        } catch (IOException e) {
            throw LandfallException.failed("Could not delete " + path, e);
        }
    }

    private synchronized Map<String, PageIndex> getPageIndexes() {
        if (pageIndexesByGroup == null) {
            Map<String, PageIndex> newIndexes = new LinkedHashMap<>();
            try (Cursor cursor = openCursor()) {
                long offset = cursor.getPosition();
                for (InvalidRow row = cursor.next(); row != null; row = cursor.next()) {
                    newIndexes.computeIfAbsent(ALL_GROUPS, _ -> new PageIndex()).addRow(offset);
                    newIndexes
                            .computeIfAbsent(row.getGroupKey(), _ -> new PageIndex())
                            .addRow(offset);
                    offset = cursor.getPosition();
                }
            }
            pageIndexesByGroup = newIndexes;
        }
        return pageIndexesByGroup;
    }

    /// Reads the rows sequentially, in line order.
    public final class Cursor implements AutoCloseable {
        private final long startOffset;
        private final long fileSize;
        private final BoundedInputStream countingStream;
        private final DataInputStream in;

        private Cursor(long startOffset) {
            this.startOffset = startOffset;
            try {
                fileSize = isEmpty() ? 0 : Files.size(path);
                InputStream file = fileSize == 0 ? InputStream.nullInputStream() : Files.newInputStream(path);
                int formatVersion = fileSize == 0 ? 0 : new DataInputStream(file).readInt();
                if (formatVersion > InvalidRowCodec.FORMAT_VERSION) {
                    file.close();
                    throw LandfallException.failed("The invalid rows in " + path + " have format version "
                            + formatVersion + ", and this Landfall reads up to " + InvalidRowCodec.FORMAT_VERSION
                            + ". Install a newer Landfall.");
                }
                file.skipNBytes(fileSize == 0 ? 0 : startOffset - InvalidRowCodec.HEADER_BYTES);
                countingStream = BoundedInputStream.builder()
                        .setInputStream(new UnsynchronizedBufferedInputStream.Builder()
                                .setInputStream(file)
                                .setBufferSize(1 << 16)
                                .get())
                        .get();
                in = new DataInputStream(countingStream);
            } catch (IOException e) {
                throw createReadException(e);
            }
        }

        private long getPosition() {
            return startOffset + countingStream.getCount();
        }

        public @Nullable InvalidRow next() {
            try {
                return getPosition() < fileSize ? InvalidRowCodec.read(in) : null;
            } catch (IOException e) {
                throw createReadException(e);
            }
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException e) {
                throw createReadException(e);
            }
        }

        private LandfallException createReadException(IOException cause) {
            return LandfallException.failed("Could not read the invalid rows in " + path, cause);
        }
    }
}
