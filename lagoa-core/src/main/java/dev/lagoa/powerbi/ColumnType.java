package dev.lagoa.powerbi;

/** Power BI's column types. It keeps dates and times in one, and tells them apart only for display. */
public enum ColumnType {
    INTEGER("int64", "a whole number"),
    DECIMAL("decimal", "a fixed decimal"),
    DOUBLE("double", "a floating-point number"),
    TEXT("string", "text"),
    BOOLEAN("boolean", "true or false"),
    DATE("dateTime", "a date"),
    TIMESTAMP("dateTime", "a date and time");

    private final String tmdl;
    private final String phrase;

    ColumnType(String tmdl, String phrase) {
        this.tmdl = tmdl;
        this.phrase = phrase;
    }

    public String tmdl() {
        return tmdl;
    }

    String phrase() {
        return phrase;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }

    boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == DOUBLE;
    }
}
