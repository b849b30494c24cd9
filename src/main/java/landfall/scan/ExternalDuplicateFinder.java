package landfall.scan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import landfall.base.ParallelTasks;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// Finds duplicates among any number of hashes in bounded memory, by partitioning them into buckets and spilling them
/// to a temporary file.
final class ExternalDuplicateFinder implements AutoCloseable {
    private static final int BUCKET_BITS = 8;
    private static final int BUCKET_COUNT = 1 << BUCKET_BITS;

    /// Maximum number of pairs in a run, chosen so that a run can be sorted within the CPU cache.
    private static final int MAX_RUN_PAIRS = 1 << 16;

    /// Pairs of hash and line number, sorted by bucket. If `pairs` is null, they are in `spillFile` at byte
    /// `position`.
    @SuppressWarnings("ArrayRecordComponent") // Instances are never compared, and the arrays are never modified.
    private record SortedRun(int[] bucketOffsets, long @Nullable [] pairs, long position) {}

    private final List<SortedRun> runs = new ArrayList<>();
    private final int runLength;
    private int remainingInMemoryRuns;
    private long[] pairs = new long[0];
    private int length;
    private @Nullable FileChannel spillFile;

    /// @param capacity the number of hashes to hold in memory before spilling
    ExternalDuplicateFinder(int capacity) {
        runLength = 2 * Math.min(capacity, MAX_RUN_PAIRS);
        remainingInMemoryRuns = 2 * capacity / runLength - 1;
    }

    synchronized void add(long[] hashes, long[] lines) {
        if (length + 2 * hashes.length > pairs.length) {
            pairs = Arrays.copyOf(pairs, Math.max(length + 2 * hashes.length, Math.min(2 * pairs.length, runLength)));
        }
        for (int i = 0; i < hashes.length; i++) {
            pairs[length++] = hashes[i];
            pairs[length++] = lines[i];
        }
        if (length >= runLength) {
            flushRun();
        }
    }

    private void flushRun() {
        int[] bucketOffsets = computeBucketOffsets();
        long[] sortedPairs = sortByBucket(bucketOffsets.clone());
        runs.add(
                remainingInMemoryRuns-- > 0
                        ? new SortedRun(bucketOffsets, sortedPairs, 0)
                        : new SortedRun(bucketOffsets, null, spillRun(sortedPairs)));
        length = 0;
    }

    private static int getBucketIndex(long hash) {
        return (int) (hash >>> (Long.SIZE - BUCKET_BITS));
    }

    private int[] computeBucketOffsets() {
        int[] bucketOffsets = new int[BUCKET_COUNT + 1];
        for (int i = 0; i < length; i += 2) {
            bucketOffsets[getBucketIndex(pairs[i]) + 1] += 2;
        }
        for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
            bucketOffsets[bucket + 1] += bucketOffsets[bucket];
        }
        return bucketOffsets;
    }

    private long[] sortByBucket(int[] nextOffsets) {
        long[] sortedPairs = new long[length];
        for (int i = 0; i < length; i += 2) {
            int bucket = getBucketIndex(pairs[i]);
            sortedPairs[nextOffsets[bucket]++] = pairs[i];
            sortedPairs[nextOffsets[bucket]++] = pairs[i + 1];
        }
        return sortedPairs;
    }

    private static ByteBuffer allocateBuffer(int longCount) {
        return ByteBuffer.allocate(longCount * Long.BYTES).order(ByteOrder.nativeOrder());
    }

    /// Appends `sortedPairs` to `spillFile`, creating it if necessary, and returns their byte offset.
    private long spillRun(long[] sortedPairs) {
        try {
            if (spillFile == null) {
                spillFile = FileChannel.open(
                        Files.createTempFile("landfall", ".keys"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            long position = spillFile.size();
            ByteBuffer bytes = allocateBuffer(sortedPairs.length);
            bytes.asLongBuffer().put(sortedPairs);
            for (spillFile.position(position); bytes.hasRemaining(); ) {
                spillFile.write(bytes);
            }
            return position;
        } catch (IOException e) {
            throw LandfallException.failed(
                    "Could not write key hashes to a temporary file in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    /// Returns a summary of the duplicate hashes. Call only after the last `add`.
    DuplicateKeySummary findDuplicates(CancelSignal cancelSignal) {
        if (length > 0) {
            remainingInMemoryRuns = 1;
            flushRun();
        }
        AtomicInteger nextBucket = new AtomicInteger();
        List<DuplicateKeySummary> partialSummaries = ParallelTasks.invokeOnEachCore(() -> {
            DuplicateKeySummary summary = DuplicateKeySummary.NONE;
            for (int bucket = nextBucket.getAndIncrement();
                    bucket < BUCKET_COUNT;
                    bucket = nextBucket.getAndIncrement()) {
                cancelSignal.check();
                summary = summary.plus(findDuplicatePairs(readBucket(bucket)));
            }
            return summary;
        });
        return partialSummaries.stream().reduce(DuplicateKeySummary.NONE, DuplicateKeySummary::plus);
    }

    private long[] readBucket(int bucket) {
        int offset = 0;
        for (SortedRun run : runs) {
            offset += run.bucketOffsets[bucket + 1] - run.bucketOffsets[bucket];
        }
        long[] bucketPairs = new long[offset];
        for (SortedRun run : runs) {
            int longCount = run.bucketOffsets[bucket + 1] - run.bucketOffsets[bucket];
            offset -= longCount;
            if (run.pairs == null) {
                readLongs(run.position + (long) run.bucketOffsets[bucket] * Long.BYTES, longCount)
                        .get(bucketPairs, offset, longCount);
            } else {
                System.arraycopy(run.pairs, run.bucketOffsets[bucket], bucketPairs, offset, longCount);
            }
        }
        return bucketPairs;
    }

    private synchronized LongBuffer readLongs(long position, int longCount) {
        ByteBuffer bytes = allocateBuffer(longCount);
        try {
            IOUtils.readFully(requireNonNull(spillFile).position(position), bytes);
        } catch (IOException e) {
            throw LandfallException.failed(
                    "Could not read key hashes from a temporary file in " + System.getProperty("java.io.tmpdir"), e);
        }
        return bytes.flip().asLongBuffer();
    }

    /// Finds the duplicate hashes in `pairs`, using an open-addressing table that maps each hash to its pair with
    /// the lowest line number.
    private static DuplicateKeySummary findDuplicatePairs(long[] pairs) {
        DuplicateKeySummary summary = DuplicateKeySummary.NONE;
        int[] lineIndexes = new int[2 * Integer.highestOneBit(pairs.length + 1)];
        for (int lineIndex = 1; lineIndex < pairs.length; lineIndex += 2) {
            int slot = (int) pairs[lineIndex - 1] & (lineIndexes.length - 1);
            while (lineIndexes[slot] != 0 && pairs[lineIndexes[slot] - 1] != pairs[lineIndex - 1]) {
                slot = (slot + 1) & (lineIndexes.length - 1);
            }
            int previousLineIndex = lineIndexes[slot];
            if (previousLineIndex != 0) {
                summary = summary.plus(new DuplicateKeySummary(
                        1,
                        Math.min(pairs[previousLineIndex], pairs[lineIndex]),
                        Math.max(pairs[previousLineIndex], pairs[lineIndex]),
                        ""));
            }
            lineIndexes[slot] = previousLineIndex != 0 && pairs[previousLineIndex] < pairs[lineIndex]
                    ? previousLineIndex
                    : lineIndex;
        }
        return summary;
    }

    @Override
    public synchronized void close() {
        IOUtils.closeQuietly(spillFile);
    }
}
