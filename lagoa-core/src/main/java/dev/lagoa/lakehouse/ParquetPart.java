package dev.lagoa.lakehouse;

/** A Parquet file as an engine left it. */
record ParquetPart(String location, long size, long rows, String statistics) {}
