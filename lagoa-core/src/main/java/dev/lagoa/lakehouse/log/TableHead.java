package dev.lagoa.lakehouse.log;

/** A table's latest version, known from the end of its log alone. */
public record TableHead(long version, Provenance provenance) {}
