package dev.lagoa.lakehouse.write;

/**
 * A finished write.
 *
 * @param engine what computed the rows
 * @param rows how many rows this write brought
 * @param changed false if the table's rows and columns are as they were
 */
public record Written(String table, String engine, long rows, long version, boolean changed) {}
