package dev.lagoa.differential;

import dev.lagoa.engine.rows.SparkValues;
import dev.lagoa.error.Failures;
import dev.lagoa.error.LagoaException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;

/** What a query gave: columns and rows, or an error condition. */
sealed interface Answer {
    record Table(StructType schema, List<List<Object>> rows) implements Answer {
        @Override
        public String toString() {
            return schema.catalogString() + " " + rows.size() + " rows "
                    + rows.stream().limit(12).map(this::text).toList();
        }

        List<String> text(List<Object> row) {
            return IntStream.range(0, row.size())
                    .mapToObj(i -> SparkValues.text(row.get(i), schema.fields()[i].dataType()))
                    .toList();
        }
    }

    record Failure(String condition, String message) implements Answer {
        /** Conditions that say only that something broke. */
        private static final Set<String> CRASHES =
                Set.of("ERROR", "INTERNAL_ERROR", "DUCKDB_ERROR", "IO_ERROR", "OUT_OF_MEMORY", "CANCELLED");

        static Failure of(Throwable thrown) {
            LagoaException failure = Failures.explain(thrown);
            return new Failure(
                    failure.condition(),
                    failure.getMessage().lines().findFirst().orElse(""));
        }

        boolean isCrash() {
            return CRASHES.contains(condition);
        }

        /** Two crashes are the same one only if they say the same. */
        boolean agreesWith(Failure other) {
            return condition.equals(other.condition) && (!isCrash() || message.equals(other.message));
        }
    }

    static Answer of(Supplier<Table> run) {
        try {
            return run.get();
        } catch (Exception | StackOverflowError e) {
            return Failure.of(e);
        }
    }
}
