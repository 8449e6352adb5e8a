package dev.lagoa.files;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How many of a column's values one way of reading takes, and the first that it does not. */
class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    long count;

    @Nullable
    Example misfit;

    final void add(boolean fits, Cells row, int index) {
        if (fits) {
            count++;
        } else if (misfit == null) {
            misfit = Example.of(row, index);
        }
    }

    final boolean takesAll() {
        return misfit == null;
    }
}
