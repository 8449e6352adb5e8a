package dev.lagoa.files;

/** The most that a file may ask of us. docs/files.md states these. */
final class Limits {
    static final int COLUMNS = 4096;
    static final int ROW_MEGABYTES = 32;
    static final int ROW_BYTES = ROW_MEGABYTES << 20;
    static final int DEPTH = 100;

    /** Of a workbook's number, or number format. Excel's own are far shorter. */
    static final int NUMBER_CHARACTERS = 1000;

    /** A file may stand for this many bytes or cells whatever its size, and beyond that for a multiple of its size. */
    static final long FREE_EXPANSION = 100L << 20;

    static final int EXPANSION_RATIO = 100;
    static final long WORKBOOK_BYTES = 4L << 30;

    private Limits() {}

    /** The most bytes, or cells, that so many stored bytes may stand for. */
    static long expansion(long storedBytes) {
        return Math.max(FREE_EXPANSION, storedBytes * EXPANSION_RATIO);
    }

    /** A workbook or JSON stores nothing for an empty cell, but the table has a null for each. */
    static void checkCells(Cells row, long cellsSoFar) {
        long limit = expansion(row.file.size());
        if (cellsSoFar > limit) {
            throw row.file.error(
                    "LIMIT_EXCEEDED",
                    row.line,
                    "the table has over %s million cells here, empty ones included, which is the limit for a file of its size. Remove the columns that are almost empty, or save it as CSV."
                            .formatted(limit / 1_000_000));
        }
    }
}
