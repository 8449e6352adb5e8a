package dev.lagoa.engine.duckdb;

import dev.lagoa.engine.rows.RowBatch;
import dev.lagoa.engine.rows.Rows;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;

/** Streams the rows of a DuckDB query in its own chunks. */
public final class DuckBatches implements RowBatch.Cursor {
    private final DuckDb.Running statement;
    private final DuckDBChunkedResult result;
    private final DataType[] types;
    private final DuckBatch.Form[] forms;
    private final Runnable beforeEach;

    /** @param beforeEach may throw, to stop the reading */
    public DuckBatches(DuckDb duckDb, Rows.OnDuckDb query, Runnable beforeEach) {
        this.beforeEach = beforeEach;
        types = Stream.of(query.schema().fields()).map(StructField::dataType).toArray(DataType[]::new);
        forms = Stream.of(types)
                .map(type -> DuckBatch.Form.of(type).orElseThrow())
                .toArray(DuckBatch.Form[]::new);
        // Rows are read at addresses that their types give, so each column is cast to exactly its type.
        String columns = DuckSql.list(types.length, i -> forms[i].export(DuckSql.column(i), types[i]));
        try {
            statement = duckDb.start(connection ->
                    connection.prepareStatement("SELECT " + columns + " FROM " + DuckSql.numbered(query)));
            try {
                result = ((DuckDBPreparedStatement) statement.jdbc()).query();
            } catch (SQLException e) {
                statement.close();
                throw e;
            }
        } catch (SQLException e) {
            throw new DuckDbException(e);
        }
    }

    /** Whether it reads columns of these types. */
    public static boolean reads(StructType schema) {
        return !schema.isEmpty()
                && Stream.of(schema.fields())
                        .allMatch(field -> DuckBatch.Form.of(field.dataType()).isPresent());
    }

    @Override
    public Optional<RowBatch> next() {
        beforeEach.run();
        if (result.nextChunk()) {
            return Optional.of(new DuckBatch(result.chunk(), types, forms));
        }
        try {
            // The driver takes a failure for the end of the rows, and its own check is not public.
            MethodUtils.invokeMethod(result, true, "checkError");
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof SQLException failure
                    ? new DuckDbException(failure)
                    : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        statement.close();
    }
}
