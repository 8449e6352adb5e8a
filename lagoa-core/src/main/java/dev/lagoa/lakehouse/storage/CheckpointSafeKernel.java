package dev.lagoa.lakehouse.storage;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.DefaultParquetHandler;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Kernel's default engine, with checkpoints that name each file once, as Delta's protocol asks. Kernel keeps the old
 * {@code remove} of a file that a restore has added again, and Spark then leaves that file's rows out.
 */
public final class CheckpointSafeKernel extends DefaultEngine {
    private final FileIO files;

    public CheckpointSafeKernel(FileIO files) {
        super(files);
        this.files = files;
    }

    @Override
    public ParquetHandler getParquetHandler() {
        return new DefaultParquetHandler(files) {
            @Override
            public void writeParquetFileAtomically(String checkpoint, CloseableIterator<FilteredColumnarBatch> actions)
                    throws IOException {
                Set<String> named = new HashSet<>();
                super.writeParquetFileAtomically(checkpoint, actions.map(batch -> withoutStaleRemoves(batch, named)));
            }
        };
    }

    /** Kernel gives the newest actions first, so a path that is already named needs no {@code remove}. */
    private FilteredColumnarBatch withoutStaleRemoves(FilteredColumnarBatch batch, Set<String> named) {
        ColumnarBatch actions = batch.getData();
        boolean[] selected = new boolean[actions.getSize()];
        for (int row = 0; row < selected.length; row++) {
            int at = row;
            selected[row] = batch.getSelectionVector()
                    .map(flags -> !flags.isNullAt(at) && flags.getBoolean(at))
                    .orElse(true);
            if (selected[row]) {
                pathIn(actions, "add", row).ifPresent(named::add);
            }
        }
        for (int row = 0; row < selected.length; row++) {
            selected[row] = selected[row]
                    && pathIn(actions, "remove", row).map(named::add).orElse(true);
        }
        return new FilteredColumnarBatch(
                actions, Optional.of(getExpressionHandler().createSelectionVector(selected, 0, selected.length)));
    }

    private static Optional<String> pathIn(ColumnarBatch actions, String action, int row) {
        ColumnVector column = actions.getColumnVector(actions.getSchema().indexOf(action));
        return column.isNullAt(row)
                ? Optional.empty()
                : Optional.of(column.getChild(0).getString(row));
    }
}
