package dev.lagoa.powerbi;

/** A column, by the names that it and its table have in the model. */
public record ColumnRef(String table, String column) {
    @Override
    public String toString() {
        return table + "." + column;
    }
}
