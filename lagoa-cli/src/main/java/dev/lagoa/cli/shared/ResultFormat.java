package dev.lagoa.cli.shared;

/** How results are printed. */
public enum ResultFormat {
    TABLE,
    CSV,
    JSON
}
