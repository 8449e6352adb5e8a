package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.rows.Rows;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.types.DataType;

/** Gives the translator the rows of Delta tables. */
public interface DeltaTables {
    /**
     * A condition that rows must meet, so that files with none may be skipped.
     *
     * @param operator one of {@code = < <= > >=}
     * @param values as Spark holds them in a plan; the column meets the condition with any one of them
     */
    record ColumnFilter(String column, String operator, List<Object> values, DataType type) {}

    /**
     * The table at a version, or at its latest.
     *
     * @throws dev.lagoa.engine.rows.Declined if DuckDB would not read what Spark reads
     */
    Rows.OnDuckDb scan(String location, OptionalLong version, List<ColumnFilter> filters);
}
