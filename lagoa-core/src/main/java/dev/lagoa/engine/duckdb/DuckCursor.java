package dev.lagoa.engine.duckdb;

import dev.lagoa.engine.rows.RowCursor;
import dev.lagoa.engine.rows.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a DuckDB query. */
public final class DuckCursor implements RowCursor {
    private final DuckDb.Running statement;
    private final ResultSet rows;
    private final StructField[] fields;
    private boolean hasNext;

    public DuckCursor(DuckDb duckDb, Rows.OnDuckDb query) {
        fields = query.schema().fields();
        String columns = DuckSql.list(fields.length, i -> DuckValues.export(DuckSql.column(i), fields[i].dataType()));
        try {
            statement = duckDb.start();
            try {
                rows = statement.jdbc().executeQuery("SELECT " + columns + " FROM " + DuckSql.numbered(query));
                hasNext = rows.next();
            } catch (SQLException e) {
                statement.close();
                throw e;
            }
        } catch (SQLException e) {
            throw new DuckDbException(e);
        }
    }

    @Override
    public boolean hasNext() {
        return hasNext;
    }

    @Override
    public List<@Nullable Object> next() {
        if (!hasNext) {
            throw new NoSuchElementException();
        }
        try {
            List<@Nullable Object> values = new ArrayList<>(fields.length);
            for (int i = 0; i < fields.length; i++) {
                values.add(DuckValues.read(rows.getObject(i + 1), fields[i].dataType()));
            }
            hasNext = rows.next();
            return values;
        } catch (SQLException e) {
            throw new DuckDbException(e);
        }
    }

    @Override
    public void close() {
        statement.close();
    }
}
