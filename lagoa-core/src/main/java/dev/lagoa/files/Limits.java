package dev.lagoa.files;

/** The most that a file may ask of us. docs/files.md states these. */
public final class Limits {
    public static final int COLUMNS = 4096;
    public static final int ROW_MEGABYTES = 32;
    public static final int ROW_BYTES = ROW_MEGABYTES << 20;
    public static final int DEPTH = 100;

    /** Of a workbook's number, or number format. Excel's own are far shorter. */
    public static final int NUMBER_CHARACTERS = 1000;

    /** A file may stand for this many bytes or cells whatever its size, and beyond that for a multiple of its size. */
    public static final long FREE_EXPANSION = 100L << 20;

    static final int EXPANSION_RATIO = 100;
    public static final long WORKBOOK_BYTES = 4L << 30;

    private Limits() {}

    /** The most bytes, or cells, that so many stored bytes may stand for. */
    public static long expansion(long storedBytes) {
        return Math.max(FREE_EXPANSION, storedBytes * EXPANSION_RATIO);
    }
}
