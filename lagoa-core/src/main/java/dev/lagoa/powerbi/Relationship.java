package dev.lagoa.powerbi;

import dev.lagoa.error.LagoaException;

/**
 * Many rows of {@code from} belong to one of {@code to}, and filters flow the other way.
 *
 * @param origin where it was declared, as a message starts: {@code lagoa.yaml:12}
 */
public record Relationship(ColumnRef from, ColumnRef to, boolean active, String origin) {
    public boolean joinsSameTables(Relationship other) {
        return from.table().equals(other.from.table()) && to.table().equals(other.to.table());
    }

    public LagoaException error(String problem) {
        return new LagoaException("INVALID_RELATIONSHIP", origin + ": " + this + ": " + problem);
    }

    @Override
    public String toString() {
        return from + " -> " + to;
    }
}
