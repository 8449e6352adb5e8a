package dev.lagoa.lakehouse;

import java.util.List;
import org.apache.spark.sql.types.StructType;

/**
 * What one commit does to a table.
 *
 * @param folder where the files wait
 */
record TableChange(String table, StructType schema, WriteOptions options, String folder, List<DataFile> files) {}
