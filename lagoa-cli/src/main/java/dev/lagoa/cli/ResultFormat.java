package dev.lagoa.cli;

/** How results are printed. */
enum ResultFormat {
    TABLE,
    CSV,
    JSON
}
