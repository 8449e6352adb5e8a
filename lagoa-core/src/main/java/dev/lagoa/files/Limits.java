package dev.lagoa.files;

/** The most that a file may ask of us. docs/files.md states these. */
final class Limits {
    static final int COLUMNS = 4096;
    static final int ROW_MEGABYTES = 32;
    static final int ROW_BYTES = ROW_MEGABYTES << 20;
    static final int DEPTH = 100;

    /** A workbook may unpack to this much whatever its size, and beyond it to a multiple of its size. */
    static final long WORKBOOK_FREE_BYTES = 100L << 20;

    static final int WORKBOOK_RATIO = 100;
    static final long WORKBOOK_BYTES = 4L << 30;

    private Limits() {}
}
