package landfall.load;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import landfall.base.LandfallException;
import landfall.read.InvalidRow;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/// Writes a run's invalid rows to disk in line order, although several threads add blocks out of order.
public final class InvalidRowWriter implements AutoCloseable {
    private final Path path;
    private final Map<Long, byte[]> pendingBlocks = new HashMap<>();
    private @Nullable OutputStream out;
    private long nextBlockNumber;
    private long rowCount;

    /// Deletes any file that a previous attempt left at `path`. The new file is created when the first invalid row
    /// is written.
    public InvalidRowWriter(Path path) {
        this.path = path;
        new InvalidRows(path).delete();
    }

    /// Must be called for every block, even if `rows` is empty. `blockNumber` starts at 0.
    public void addBlock(long blockNumber, List<InvalidRow> rows) {
        try {
            UnsynchronizedByteArrayOutputStream bytes =
                    UnsynchronizedByteArrayOutputStream.builder().get();
            DataOutputStream data = new DataOutputStream(bytes);
            for (InvalidRow row : rows.stream()
                    .sorted(Comparator.comparingLong(InvalidRow::line))
                    .toList()) {
                InvalidRowCodec.write(row, data);
            }
            appendBlock(blockNumber, bytes.toByteArray(), rows.size());
        } catch (IOException e) {
            throw createWriteException(e);
        }
    }

    private synchronized void appendBlock(long blockNumber, byte[] bytes, int blockRowCount) throws IOException {
        rowCount += blockRowCount;
        pendingBlocks.put(blockNumber, bytes);
        for (byte[] blockBytes = pendingBlocks.remove(nextBlockNumber);
                blockBytes != null;
                blockBytes = pendingBlocks.remove(++nextBlockNumber)) {
            if (blockBytes.length > 0) {
                if (out == null) {
                    out = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16);
                    new DataOutputStream(out).writeInt(InvalidRowCodec.FORMAT_VERSION);
                }
                out.write(blockBytes);
            }
        }
    }

    public synchronized long getRowCount() {
        return rowCount;
    }

    @Override
    public synchronized void close() {
        try {
            if (out != null) {
                out.close();
            }
        } catch (IOException e) {
            throw createWriteException(e);
        }
    }

    private LandfallException createWriteException(IOException cause) {
        return LandfallException.failed("Could not write the invalid rows to " + path, cause);
    }
}
