package dev.lagoa.engine;

import com.google.common.collect.Maps;
import dev.lagoa.engine.duckdb.DuckDb;
import dev.lagoa.engine.rows.ParquetPart;
import dev.lagoa.engine.rows.Rows;
import dev.lagoa.engine.spark.SparkFrames;
import dev.lagoa.engine.spark.SparkParquetWriter;
import dev.lagoa.error.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Computes rows with Spark, here or on a cluster. */
record SparkEngine(Engines engines) implements Engine {
    private static final String INPUT_ON_SPARK = "its input is on Spark";

    @Override
    public String name() {
        return "spark";
    }

    @Override
    public void warmUp() {}

    @Override
    public Rows read(Function<DuckDb, Rows> forDuckDb, Supplier<Dataset<Row>> forSpark) {
        return new Rows.OnSpark(forSpark.get(), Optional.empty());
    }

    @Override
    public Rows load(Rows rows) {
        return rows;
    }

    @Override
    public boolean materializesFrames() {
        return false;
    }

    @Override
    public Rows query(String sql, Map<String, Rows> inputs) {
        return new Rows.OnSpark(frame(sql, inputs), INPUT_ON_SPARK);
    }

    @Override
    public Rows select(String sql, Map<String, Rows> inputs, StructType schema) {
        return new Rows.OnSpark(SparkFrames.named(frame(sql, inputs), schema), INPUT_ON_SPARK);
    }

    @Override
    public Rows project(Rows rows, List<String> expressions, StructType schema) {
        Dataset<Row> values = SparkFrames.numbered(engines.frame(rows)).selectExpr(expressions.toArray(String[]::new));
        return new Rows.OnSpark(SparkFrames.named(values, schema), INPUT_ON_SPARK);
    }

    /** A projection already casts each column to its type in the schema. */
    @Override
    public String cast(String expression, DataType type) {
        return expression;
    }

    @Override
    public <I, T> List<T> map(List<I> items, Task<I, T> task) {
        try {
            return JavaSparkContext.fromSparkContext(engines.spark().sparkContext())
                    .parallelize(items, Math.max(1, items.size()))
                    .map(task::on)
                    .collect();
        } catch (Exception e) {
            throw Failures.explain(e);
        }
    }

    @Override
    public List<ParquetPart> stage(Rows rows, List<String> partitionBy, String folder) throws IOException {
        return SparkParquetWriter.write(engines.frame(rows), partitionBy, folder);
    }

    private Dataset<Row> frame(String sql, Map<String, Rows> inputs) {
        return SparkFrames.query(engines.spark(), sql, Map.copyOf(Maps.transformValues(inputs, engines::frame)));
    }
}
