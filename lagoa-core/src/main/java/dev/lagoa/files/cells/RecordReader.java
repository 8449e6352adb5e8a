package dev.lagoa.files.cells;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives a file's rows in order, before anything is known of its header or types. */
public interface RecordReader extends Closeable {
    /** The sample was misleading. A survey of the whole file will then read it, or report the real error. */
    String WRONG_GUESS = "WRONG_GUESS";

    /** The next row, valid until the next call, or null at the end. */
    @Nullable
    Cells next() throws IOException;
}
