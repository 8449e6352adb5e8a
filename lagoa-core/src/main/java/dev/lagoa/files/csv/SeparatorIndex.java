package dev.lagoa.files.csv;

import dev.lagoa.files.cells.ByteWords;

/** The positions of the delimiters and line ends in a buffer, as one bit for each byte. */
public final class SeparatorIndex {
    /** The bytes that one long indexes. The buffer needs this much room after its last line end. */
    public static final int BLOCK = Long.SIZE;

    private final byte delimiter;
    private long[] blocks = new long[0];
    private int block;
    private long ahead;

    public SeparatorIndex(byte delimiter) {
        this.delimiter = delimiter;
    }

    /** Indexes the buffer up to the line end at {@code last}. */
    public void find(byte[] bytes, int last) {
        int count = last / BLOCK + 1;
        if (blocks.length < count) {
            blocks = new long[count];
        }
        for (int i = 0; i < count; i++) {
            blocks[i] = placesIn(bytes, i * BLOCK);
        }
    }

    /** Makes {@link #next} continue from this position. */
    public void moveTo(int place) {
        block = place / BLOCK;
        ahead = blocks[block] & (-1L << place % BLOCK);
    }

    public int next() {
        while (ahead == 0) {
            ahead = blocks[++block];
        }
        int place = block * BLOCK + Long.numberOfTrailingZeros(ahead);
        ahead &= ahead - 1;
        return place;
    }

    private long placesIn(byte[] bytes, int start) {
        long found = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            found |= ByteWords.placesOf(ByteWords.at(bytes, start + i), delimiter, (byte) '\n', (byte) '\r') << i;
        }
        return found;
    }
}
