package dev.lagoa.engine.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Text that grows as UTF-8 bytes, for writing millions of values without making a string of each. */
public final class Utf8Buffer {
    private static final int LONGEST_NUMBER = 24;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private byte[] bytes = new byte[1 << 16];
    private int size;

    public int size() {
        return size;
    }

    /** Its own array, which holds until the next append. */
    public byte[] array() {
        return bytes;
    }

    /** Removes the text from this place on, and gives it. */
    public String cut(int from) {
        String text = new String(bytes, from, size - from, UTF_8);
        size = from;
        return text;
    }

    /** Writes it all, and is then empty. */
    public void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
    }

    public void append(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
    }

    public void append(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        append(encoded, 0, encoded.length);
    }

    public void append(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
    }

    /** The digits of a number that is not negative, after as many zeros as make at least this width. */
    public void appendDigits(long number, int width) {
        reserve(LONGEST_NUMBER);
        int length = width;
        while (length < POWERS_OF_TEN.length && number >= POWERS_OF_TEN[length]) {
            length++;
        }
        byte[] out = bytes;
        long rest = number;
        int at = size + length;
        for (; at - size >= 2; at -= 2) {
            int pair = (int) (rest % 100);
            rest /= 100;
            out[at - 1] = (byte) ('0' + pair % 10);
            out[at - 2] = (byte) ('0' + pair / 10);
        }
        if (at > size) {
            out[size] = (byte) ('0' + rest);
        }
        size += length;
    }

    /** A number above the least long, with up to 18 of its digits after the point. */
    public void appendDecimal(long unscaled, int scale) {
        if (unscaled < 0) {
            append('-');
        }
        appendDigits(Math.abs(unscaled), scale + 1);
        if (scale > 0) {
            System.arraycopy(bytes, size - scale, bytes, size - scale + 1, scale);
            bytes[size++ - scale] = '.';
        }
    }

    private void reserve(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
        }
    }
}
