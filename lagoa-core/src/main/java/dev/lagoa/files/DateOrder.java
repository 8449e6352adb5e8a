package dev.lagoa.files;

/** How to read a date such as 01/02/03. One that starts with a four-digit year or names its month needs no order. */
public enum DateOrder {
    DMY,
    MDY,
    /** Never guessed, since it would leave every date with a two-digit year in doubt. */
    YMD
}
