package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.rows.Scala;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.json.JsonTupleEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@code json_tuple} as an expression, so that DuckDB can call Spark's code for it. Public for Spark's generated code. */
public final class JsonTuples {
    private static final ArrayType TEXTS = DataTypes.createArrayType(DataTypes.StringType);

    private JsonTuples() {}

    /** An array of the one row that the generator gives. */
    static Expression rows(JsonTuple tuple) {
        List<Expression> arguments = Scala.list(tuple.children());
        return new StaticInvoke(
                JsonTuples.class,
                DataTypes.createArrayType(tuple.elementSchema()),
                "jsonTuple",
                Scala.seq(
                        List.of(arguments.get(0), new CreateArray(Scala.seq(arguments.subList(1, arguments.size()))))),
                Scala.seq(List.of(DataTypes.StringType, TEXTS)),
                false,
                false,
                true,
                scala.Option.empty());
    }

    @SuppressWarnings("unchecked")
    public static ArrayData jsonTuple(@Nullable UTF8String json, ArrayData names) {
        UTF8String[] fields = new UTF8String[names.numElements()];
        Arrays.setAll(fields, i -> names.isNullAt(i) ? null : names.getUTF8String(i));
        JsonTupleEvaluator evaluator =
                new JsonTupleEvaluator((scala.Option<String>[]) new scala.Option<?>[fields.length]);
        return new GenericArrayData(
                new Object[] {evaluator.evaluate(json, fields).iterator().next()});
    }
}
