package dev.lagoa.files;

/** What separates a number's fraction. The other mark then groups its thousands. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    public final byte fraction;
    public final byte thousands;

    DecimalMark(char fraction, char thousands) {
        this.fraction = (byte) fraction;
        this.thousands = (byte) thousands;
    }
}
