package dev.lagoa.files;

/** What separates a number's fraction. The other mark then groups its thousands. */
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    final byte fraction;
    final byte thousands;

    DecimalMark(char fraction, char thousands) {
        this.fraction = (byte) fraction;
        this.thousands = (byte) thousands;
    }
}
