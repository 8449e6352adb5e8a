package dev.lagoa.files.cells;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Tests and parses text eight bytes at a time, as a little-endian long (SWAR). Most cells fit in one word, and a loop
 * over their bytes would cost each a mispredicted branch.
 */
public final class ByteWords {
    public static final long NOT_AN_INTEGER = Long.MIN_VALUE;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = LOW_BITS << 7;
    /** The smallest number of each length. A smaller value has a leading zero, and so is a code such as 007. */
    private static final long[] LEAST = {Long.MAX_VALUE, 0, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000};

    private ByteWords() {}

    public static long at(byte[] bytes, int from) {
        return (long) LONGS.get(bytes, from);
    }

    /** Whether the range is one to eight bytes long, with a whole word to read at its start. */
    public static boolean fits(byte[] bytes, int from, int to) {
        return to > from && to - from <= Long.BYTES && from + Long.BYTES <= bytes.length;
    }

    /** A range that {@link #fits}, with zeros after it. */
    public static long of(byte[] bytes, int from, int to) {
        return at(bytes, from) & (-1L >>> (Long.SIZE - Byte.SIZE * (to - from)));
    }

    public static boolean isAscii(long word) {
        return (word & HIGH_BITS) == 0;
    }

    /** The place of the first byte beyond ASCII, or {@code to}. */
    public static int skipAscii(byte[] bytes, int from, int to) {
        int at = from;
        while (at + Long.BYTES <= to && isAscii(at(bytes, at))) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** A bit for each of the word's bytes that has one of these values. */
    public static long placesOf(long word, byte first, byte second, byte third) {
        long others = differences(word, first) & differences(word, second) & differences(word, third);
        return ((~others & HIGH_BITS) * 0x0002040810204081L) >>> 56;
    }

    /** What the word's first bytes spell, if they are digits after an optional minus; else {@link #NOT_AN_INTEGER}. */
    public static long integer(long word, int length) {
        int minus = ((((int) word & 0xFF) ^ '-') - 1) >>> 31;
        int count = length - minus;
        long digits = ((word >>> (Byte.SIZE * minus)) ^ (LOW_BITS * '0')) << (Long.SIZE - Byte.SIZE * count);
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        long value = (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
        boolean allDigits = isAscii(digits | (digits + LOW_BITS * (0x80 - 10)));
        return allDigits && value >= LEAST[count] ? value * (1 - 2 * minus) : NOT_AN_INTEGER;
    }

    /** Has the high bit of each byte set where the word's byte is not this one. */
    private static long differences(long word, byte value) {
        long changed = word ^ (LOW_BITS * (value & 0xFF));
        return ((changed & ~HIGH_BITS) + ~HIGH_BITS) | changed;
    }
}
