package dev.lagoa.lakehouse;

/** What becomes of the rows that a table already has. */
public enum WriteMode {
    REPLACE,
    APPEND
}
