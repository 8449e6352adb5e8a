package dev.lagoa.lakehouse;

/**
 * A Parquet file that is ready to join a table.
 *
 * @param name its path within the table's folder
 * @param statistics Delta's JSON of the row count and each column's range and nulls
 */
record DataFile(String name, long size, long rows, String statistics) {
    private static final String PREFIX = "lagoa-";

    /** How the files of one write begin. */
    static String prefix(String writeId) {
        return PREFIX + writeId + "-";
    }

    static boolean isLagoas(String path) {
        return path.startsWith(PREFIX, path.lastIndexOf('/') + 1);
    }
}
