package dev.lagoa.lakehouse;

import java.util.List;

/**
 * A batch, once its rows are in files.
 *
 * @param layout how the files were written; they have nulls in the columns that the batch lacks
 */
record NewRows(Batch batch, TableLayout layout, List<DataFile> files) {}
