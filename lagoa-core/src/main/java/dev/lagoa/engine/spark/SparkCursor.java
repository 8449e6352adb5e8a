package dev.lagoa.engine.spark;

import com.google.common.collect.AbstractIterator;
import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.SparkValues;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Streams a DataFrame's rows, with one partition at a time on the driver. */
public final class SparkCursor extends AbstractIterator<List<@Nullable Object>> implements RowCursor {
    private static final int BATCH = 4096;

    private final QueryExecution query;
    private final StructType schema;
    private final scala.collection.Iterator<InternalRow> rows;
    private final Deque<List<@Nullable Object>> fetched = new ArrayDeque<>();

    public SparkCursor(Dataset<Row> frame) {
        query = frame.queryExecution();
        schema = frame.schema();
        rows = SQLExecution.withNewExecutionId(
                query, scala.Option.empty(), () -> query.executedPlan().executeToIterator());
    }

    @Override
    protected @Nullable List<@Nullable Object> computeNext() {
        // Asking for a row may start the next partition's job, which needs the session's settings.
        boolean found = !fetched.isEmpty() || SQLExecution.withSQLConfPropagated(query.sparkSession(), this::fetch);
        return found ? fetched.remove() : endOfData();
    }

    @Override
    public void close() {}

    private boolean fetch() {
        while (fetched.size() < BATCH && rows.hasNext()) {
            fetched.add(SparkValues.fromCatalyst(rows.next(), schema));
        }
        return !fetched.isEmpty();
    }
}
