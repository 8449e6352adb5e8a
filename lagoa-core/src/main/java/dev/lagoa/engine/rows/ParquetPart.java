package dev.lagoa.engine.rows;

/** A Parquet file as an engine left it. */
public record ParquetPart(String location, long size, long rows, FileStatistics statistics) {}
