package dev.lagoa.lakehouse.write;

import dev.lagoa.lakehouse.log.DataFile;
import dev.lagoa.lakehouse.log.TableLayout;
import java.util.List;

/**
 * A batch, once its rows are in files.
 *
 * @param layout how the files were written; they have nulls in the columns that the batch lacks
 */
record NewRows(Batch batch, TableLayout layout, List<DataFile> files) {}
