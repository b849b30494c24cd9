package landfall.read.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.read.InputLimits;
import landfall.read.UnsupportedFileDetector;
import landfall.storage.DecompressedFile;
import landfall.storage.StorageDirectory;
import landfall.storage.ZipReader;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/// Refuses a workbook that would exhaust the heap, before a reader parses it. It depends only on the file format, not
/// on the reader.
///
/// @param maxRecordLength the maximum size in bytes of the XML of a row or a shared string
/// @param maxSharedStringBytes the maximum estimated heap size of the shared strings, which a reader holds in memory
record WorkbookLimits(long maxRecordLength, long maxSharedStringBytes) {
    static final WorkbookLimits DEFAULT = new WorkbookLimits(
            InputLimits.MAX_RECORD_LENGTH, (long) (Runtime.getRuntime().maxMemory() * 0.6));

    /// The heap size of a `String` in a list, excluding its characters.
    private static final int STRING_OVERHEAD_BYTES = 50;

    /// The size limit of a part that a reader parses in full, such as the styles, in units of `maxRecordLength`.
    private static final int METADATA_SIZE_FACTOR = 4;

    private static final int HEAD_BYTES = 8 << 10;
    private static final int READ_AHEAD_THRESHOLD_BYTES = 8 << 20;
    private static final int ROW_DEPTH = 3;
    private static final int SHARED_STRING_DEPTH = 2;
    private static final Pattern ROOT_ELEMENT =
            Pattern.compile("<(?:[\\w.-]+:)?(worksheet|sst|styleSheet|workbook|Types|Relationships)[\\s>]");

    void checkWorkbook(DecompressedFile file) {
        try (ZipReader zip = file.openAsZip()) {
            for (StorageDirectory.FileEntry part : zip.listEntries()) {
                checkPart(part, file.getName());
            }
        } catch (IOException _) {
            throw UnsupportedFileDetector.createUnsupportedFileError(file.getName(), "a damaged workbook");
        }
    }

    /// Identifies `part` by its root element, because its name is arbitrary. Parts that are never
    /// read, such as images
    /// and pivot caches, have no limit.
    private void checkPart(StorageDirectory.FileEntry part, String fileName) throws IOException {
        try (InputStream in = new BufferedInputStream(openPart(part))) {
            in.mark(HEAD_BYTES);
            String head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
            in.reset();
            Matcher rootElement = ROOT_ELEMENT.matcher(head.replace("\0", ""));
            if (!rootElement.find()) {
                return;
            }
            String location = part.getName() + " in " + fileName;
            switch (rootElement.group(1)) {
                case "worksheet" -> checkRows(openUtf8Stream(in, head), location);
                case "sst" -> checkSharedStrings(openUtf8Stream(in, head), fileName);
                default -> checkMetadataSize(part.stamp().size(), location);
            }
        }
    }

    /// Inflates a large part on another thread, which halves the elapsed time of its scan.
    private static InputStream openPart(StorageDirectory.FileEntry part) throws IOException {
        InputStream in = part.file().open();
        return part.stamp().size() < READ_AHEAD_THRESHOLD_BYTES
                ? in
                : ReadAheadInputStream.builder()
                        .setInputStream(in)
                        .setBufferSize(1 << 20)
                        .get();
    }

    /// Transcodes `in` if `head` contains NUL, which indicates UTF-16.
    private static InputStream openUtf8Stream(InputStream in, String head) throws IOException {
        if (head.indexOf('\0') < 0) {
            return in;
        }
        return ReaderInputStream.builder()
                .setReader(XmlStreamReader.builder().setInputStream(in).get())
                .setCharset(UTF_8)
                .get();
    }

    private void checkRows(InputStream in, String location) throws IOException {
        XmlRecordScanner scanner = new XmlRecordScanner(in, ROW_DEPTH, maxRecordLength);
        while (scanner.skipRecord()) {
            // Only the length of a row is limited.
        }
        if (scanner.isLimitExceeded()) {
            throw InputLimits.createRecordTooLongError("A row of " + location);
        }
    }

    private void checkSharedStrings(InputStream in, String fileName) throws IOException {
        XmlRecordScanner scanner = new XmlRecordScanner(in, SHARED_STRING_DEPTH, maxRecordLength);
        for (long stringCount = 1; scanner.skipRecord(); stringCount++) {
            if (stringCount * STRING_OVERHEAD_BYTES + scanner.getTextLength() > maxSharedStringBytes) {
                throw createTooLargeError("The shared strings of " + fileName + " need more than "
                        + formatMegabytes(maxSharedStringBytes) + " of memory, which is the limit for this heap size");
            }
        }
        if (scanner.isLimitExceeded()) {
            throw InputLimits.createRecordTooLongError("A cell of " + fileName);
        }
    }

    private void checkMetadataSize(long size, String location) {
        long maxSize = METADATA_SIZE_FACTOR * maxRecordLength;
        if (size > maxSize) {
            throw createTooLargeError(
                    location + " is larger than " + formatMegabytes(maxSize) + ", which is Landfall's limit");
        }
    }

    private static LandfallException createTooLargeError(String reason) {
        return LandfallException.refused("The workbook is too large", reason + ". Save the sheet as CSV.");
    }

    private static String formatMegabytes(long byteCount) {
        return MessageFormatter.formatNumber(byteCount >> 20) + " MB";
    }
}
