package dev.lagoa.engine.rows;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows read one at a time. Closing it stops the query. */
public interface RowCursor extends Iterator<List<@Nullable Object>>, AutoCloseable {
    @Override
    void close();

    static RowCursor over(Iterator<List<@Nullable Object>> rows, Runnable stop) {
        return new RowCursor() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public List<@Nullable Object> next() {
                return rows.next();
            }

            @Override
            public void close() {
                stop.run();
            }
        };
    }
}
