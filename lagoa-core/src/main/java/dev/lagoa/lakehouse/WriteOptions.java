package dev.lagoa.lakehouse;

import java.util.OptionalLong;

/**
 * How rows are written to a table.
 *
 * @param expectedVersion the version that the table must still have at the commit, as when the rows were computed from
 *     it; -1 for a table that must not exist
 */
public record WriteOptions(WriteMode mode, OptionalLong expectedVersion) {
    public static WriteOptions of(WriteMode mode) {
        return new WriteOptions(mode, OptionalLong.empty());
    }

    public static WriteOptions replace() {
        return of(WriteMode.REPLACE);
    }

    public WriteOptions expecting(long version) {
        return new WriteOptions(mode, OptionalLong.of(version));
    }
}
