package dev.lagoa.lakehouse;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/**
 * The rows that a write brings, once they are in files.
 *
 * @param layout how the files were written
 * @param columns the columns that the rows came with; the files have nulls in the others
 */
record NewRows(TableLayout layout, StructType columns, List<DataFile> files, Optional<FileLoad> load) {}
