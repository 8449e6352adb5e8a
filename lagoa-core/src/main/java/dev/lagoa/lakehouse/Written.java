package dev.lagoa.lakehouse;

/**
 * A finished write.
 *
 * @param engine what computed the rows
 * @param rows how many rows this write added
 */
public record Written(String table, String engine, long rows, long version) {}
