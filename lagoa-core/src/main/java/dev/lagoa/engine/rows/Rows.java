package dev.lagoa.engine.rows;

import dev.lagoa.engine.Engines;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Typed rows that either engine, or plain Java, will give. Making one runs nothing.
 *
 * <p>Values are Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String, byte[], LocalDate, Instant
 * (timestamp), LocalDateTime (timestamp_ntz), Duration, Period, List, Map and, for a struct, Spark's Row.
 */
public sealed interface Rows {
    StructType schema();

    /** The name that reports give to what made these rows. */
    String engine();

    /** How a query given to {@link Engines#query} names the column of this name. */
    default String column(String name) {
        return "c" + schema().fieldIndex(name);
    }

    /** A DuckDB query whose columns match the schema by position, with the types of {@code DuckTypes.name}. */
    record OnDuckDb(String sql, StructType schema) implements Rows {
        @Override
        public String engine() {
            return "duckdb";
        }
    }

    /** A DataFrame, and why DuckDB does not run it. */
    record OnSpark(Dataset<Row> frame, String reason) implements Rows {
        @Override
        public StructType schema() {
            return frame.schema();
        }

        @Override
        public String engine() {
            return "spark";
        }
    }

    /** What a statement with no result gives. */
    static Rows none(String engine) {
        return new InMemory(new StructType(), List.of(), engine);
    }

    /** A few rows that are already computed. */
    record InMemory(StructType schema, List<List<@Nullable Object>> values, String engine) implements Rows {
        /** Rows that Lagoa computed itself. */
        public InMemory(StructType schema, List<List<@Nullable Object>> values) {
            this(schema, values, "lagoa");
        }
    }
}
