package dev.lagoa.lakehouse;

/** What becomes of the rows that a table already has. */
public enum WriteMode {
    REPLACE,
    APPEND,
    /** A stored row takes the values of the new row with its key; the other new rows are added. */
    MERGE
}
