package dev.lagoa.powerbi;

import dev.lagoa.error.Message;

/** Power BI's column types. It keeps dates and times in one, and tells them apart only for display. */
public enum ColumnType {
    INTEGER("int64", "PART.MODEL_INTEGER"),
    DECIMAL("decimal", "PART.MODEL_DECIMAL"),
    DOUBLE("double", "PART.MODEL_DOUBLE"),
    TEXT("string", "PART.MODEL_TEXT"),
    BOOLEAN("boolean", "PART.MODEL_BOOLEAN"),
    DATE("dateTime", "PART.MODEL_DATE"),
    TIMESTAMP("dateTime", "PART.MODEL_TIMESTAMP");

    private final String tmdl;
    private final String phrase;

    ColumnType(String tmdl, String phrase) {
        this.tmdl = tmdl;
        this.phrase = phrase;
    }

    public String tmdl() {
        return tmdl;
    }

    Message phrase() {
        return Message.of(phrase);
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }
}
