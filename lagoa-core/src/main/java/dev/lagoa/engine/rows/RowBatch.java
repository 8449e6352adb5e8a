package dev.lagoa.engine.rows;

import com.google.common.collect.Iterators;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Some rows of a result, which another thread may format while the next are fetched. */
public interface RowBatch {
    int size();

    boolean isNull(int row, int column);

    /** The value, as {@link Rows} describes it. */
    @Nullable
    Object value(int row, int column);

    /** Appends what {@link SparkValues#text} gives for a value that is not null. */
    default void appendText(int row, int column, DataType type, ZoneId zone, Utf8Buffer out) {
        out.append(SparkValues.text(value(row, column), type, zone));
    }

    /** Rows that came one at a time. */
    record OfLists(List<List<@Nullable Object>> rows) implements RowBatch {
        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public boolean isNull(int row, int column) {
            return value(row, column) == null;
        }

        @Override
        public @Nullable Object value(int row, int column) {
            return rows.get(row).get(column);
        }
    }

    /** The batches of a result. Closing it stops the query. */
    interface Cursor extends AutoCloseable {
        int ROWS = 256;

        Optional<RowBatch> next();

        @Override
        void close();

        static Cursor over(RowCursor rows) {
            Iterator<List<List<@Nullable Object>>> lists = Iterators.partition(rows, ROWS);
            return new Cursor() {
                @Override
                public Optional<RowBatch> next() {
                    return lists.hasNext() ? Optional.of(new OfLists(lists.next())) : Optional.empty();
                }

                @Override
                public void close() {
                    rows.close();
                }
            };
        }
    }
}
