package dev.lagoa.files.survey;

import dev.lagoa.files.cells.CellSample;
import dev.lagoa.files.cells.Cells;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Counts the values of a column that parse as one type, and keeps the first that does not. */
public class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    public long count;

    public @Nullable CellSample misfit;

    final void add(boolean fits, Cells row, int index) {
        if (fits) {
            count++;
        } else if (misfit == null) {
            misfit = CellSample.of(row, index);
        }
    }

    public final boolean takesAll() {
        return misfit == null;
    }

    /** Adds the tally of the same column in another file. */
    public void merge(Tally other) {
        count += other.count;
        misfit = misfit != null ? misfit : other.misfit;
    }
}
