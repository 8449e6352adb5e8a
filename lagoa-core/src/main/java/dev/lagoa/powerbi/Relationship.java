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

    public LagoaException error(String code, Object... arguments) {
        return LagoaException.of(code, arguments).at(place());
    }

    /** How a message about it starts. */
    public String place() {
        return origin + ": " + this;
    }

    @Override
    public String toString() {
        return from + " -> " + to;
    }
}
