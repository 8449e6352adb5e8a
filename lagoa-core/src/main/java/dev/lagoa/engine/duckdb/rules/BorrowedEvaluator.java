package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.Lazy;
import java.io.Serializable;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/** Evaluates one of Spark's expressions on DuckDB's threads. Expressions keep state, so each thread takes a copy. */
final class BorrowedEvaluator {
    private final List<DataType> argumentTypes;
    private final SQLConf conf;
    private final Lazy<byte[]> original;
    private final Queue<Expression> idle = new ConcurrentLinkedQueue<>();

    BorrowedEvaluator(Expression body, List<DataType> argumentTypes, SQLConf conf) {
        this.argumentTypes = argumentTypes;
        this.conf = conf;
        this.original = new Lazy<>(() -> SerializationUtils.serialize((Serializable) body));
    }

    void evaluate(DuckDBDataChunkReader input, DuckDBWritableVector output) {
        Expression copy = idle.poll();
        Expression expression = copy != null ? copy : SerializationUtils.deserialize(original.get());
        try {
            idle.add(SQLConf.withExistingConf(conf, () -> evaluateRows(expression, input, output)));
        } catch (Exception e) {
            if (e instanceof SparkThrowable spark && spark.getCondition() != null && !spark.isInternalError()) {
                throw new IllegalStateException(
                        CarriedError.message(
                                spark.getCondition(),
                                String.valueOf(e.getMessage()).strip()),
                        e);
            }
            throw e;
        }
    }

    private Expression evaluateRows(Expression expression, DuckDBDataChunkReader input, DuckDBWritableVector output) {
        int count = argumentTypes.size();
        List<DuckDBReadableVector> vectors =
                IntStream.range(0, count).mapToObj(i -> input.vector(i + 1L)).toList();
        List<Wire> wires = argumentTypes.stream().map(Wire::of).toList();
        DataType resultType = expression.dataType();
        Wire result = Wire.of(resultType);
        GenericInternalRow arguments = new GenericInternalRow(count);
        for (long row = 0; row < input.rowCount(); row++) {
            for (int i = 0; i < count; i++) {
                DuckDBReadableVector vector = vectors.get(i);
                arguments.update(i, vector.isNull(row) ? null : wires.get(i).read(vector, row, argumentTypes.get(i)));
            }
            Object value = expression.eval(arguments);
            if (value == null) {
                output.setNull(row);
            } else {
                result.write(output, row, value, resultType);
            }
        }
        return expression;
    }
}
