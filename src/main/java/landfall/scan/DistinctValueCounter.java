package landfall.scan;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import landfall.value.CharSpan;

/// Counts each distinct value of a column exactly, until there are more than `capacity` or one is longer than
/// `MAX_VALUE_LENGTH`. After that it only estimates the distinct count, with HyperLogLog.
final class DistinctValueCounter {
    private static final int REGISTER_INDEX_BITS = 11;
    private static final int MAX_VALUE_LENGTH = 200;

    private final int capacity;
    private final byte[] registers = new byte[1 << REGISTER_INDEX_BITS];

    // Open-addressing hash table keyed by the value's hash, so that counting a repeated value allocates nothing.
    private final long[] hashes;
    private final long[] counts;
    private final String[] values;

    private int size;
    private boolean exact = true;

    DistinctValueCounter(int capacity) {
        this.capacity = capacity;
        int slotCount = 2 * Integer.highestOneBit(2 * capacity + 1);
        hashes = new long[slotCount];
        counts = new long[slotCount];
        values = new String[slotCount];
    }

    void add(CharSpan value) {
        long hash = HashFunctions.of(value);
        int registerIndex = (int) (hash >>> (Long.SIZE - REGISTER_INDEX_BITS));
        registers[registerIndex] = (byte) Math.max(
                registers[registerIndex],
                Long.numberOfLeadingZeros(hash << REGISTER_INDEX_BITS | 1L << (REGISTER_INDEX_BITS - 1)) + 1);
        if (exact) {
            int slot = findSlot(hash);
            if (counts[slot]++ == 0) {
                insertValue(slot, hash, value.toString());
            }
        }
    }

    void addAll(DistinctValueCounter other) {
        exact &= other.exact;
        for (int otherSlot = 0; exact && otherSlot < other.counts.length; otherSlot++) {
            if (other.counts[otherSlot] > 0) {
                int slot = findSlot(other.hashes[otherSlot]);
                if (counts[slot] == 0) {
                    insertValue(slot, other.hashes[otherSlot], other.values[otherSlot]);
                }
                counts[slot] += other.counts[otherSlot];
            }
        }
        for (int i = 0; i < registers.length; i++) {
            registers[i] = (byte) Math.max(registers[i], other.registers[i]);
        }
    }

    private int findSlot(long hash) {
        int slot = (int) hash & (hashes.length - 1);
        while (counts[slot] > 0 && hashes[slot] != hash) {
            slot = (slot + 1) & (hashes.length - 1);
        }
        return slot;
    }

    private void insertValue(int slot, long hash, String value) {
        hashes[slot] = hash;
        values[slot] = value;
        exact = ++size <= capacity && value.length() <= MAX_VALUE_LENGTH;
    }

    boolean isExact() {
        return exact;
    }

    long getCount() {
        if (exact) {
            return size;
        }
        double registerCount = registers.length;
        double sum = 0;
        int zeroRegisterCount = 0;
        for (byte register : registers) {
            sum += Math.scalb(1.0, -register);
            zeroRegisterCount += register == 0 ? 1 : 0;
        }
        double estimate = 0.7213 / (1 + 1.079 / registerCount) * registerCount * registerCount / sum;
        return Math.round(
                estimate <= 2.5 * registerCount && zeroRegisterCount > 0
                        ? registerCount * Math.log(registerCount / zeroRegisterCount)
                        : estimate);
    }

    List<ColumnSummary.FrequentValue> listMostFrequent(int limit) {
        return IntStream.range(0, exact ? counts.length : 0)
                .filter(slot -> counts[slot] > 0)
                .mapToObj(slot -> new ColumnSummary.FrequentValue(values[slot], counts[slot]))
                .sorted(Comparator.comparingLong(ColumnSummary.FrequentValue::count)
                        .reversed()
                        .thenComparing(ColumnSummary.FrequentValue::value))
                .limit(limit)
                .toList();
    }
}
