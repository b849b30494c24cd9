package landfall.scan;

import landfall.value.CharSpan;

/// Fast non-cryptographic 64-bit hash functions. The hashes are used within one scan and never persisted.
final class HashFunctions {
    private HashFunctions() {}

    static long of(CharSpan text) {
        long hash = text.length() * 0x9E3779B97F4A7C15L;
        int offset = 0;
        for (; offset + 4 <= text.length(); offset += 4) {
            hash = mix(hash ^ (packTwoChars(text, offset) << 32 | packTwoChars(text, offset + 2)));
        }
        long tail = 0;
        for (; offset < text.length(); offset++) {
            tail = tail << 16 | text.charAt(offset);
        }
        return mix(hash ^ tail);
    }

    private static long packTwoChars(CharSpan text, int offset) {
        return (long) text.charAt(offset) << 16 | text.charAt(offset + 1);
    }

    static long of(byte[] bytes) {
        long hash = bytes.length;
        for (byte nextByte : bytes) {
            hash = update(hash, nextByte);
        }
        return mix(hash);
    }

    static long update(long hash, int value) {
        return Long.rotateLeft((hash ^ value) * 0x9E3779B97F4A7C15L, 29);
    }

    static long combine(long first, long second) {
        return mix(first * 0x9E3779B97F4A7C15L + second);
    }

    /// Mixes the bits of `value`. The function is a bijection, so distinct values never collide.
    static long mix(long value) {
        long hash = (value ^ (value >>> 32)) * 0xD6E8FEB86659FD93L;
        hash = (hash ^ (hash >>> 32)) * 0xD6E8FEB86659FD93L;
        return hash ^ (hash >>> 32);
    }
}
