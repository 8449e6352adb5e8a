package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Scala;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** Making arrays and structs, and taking them and maps apart. */
final class CollectionRules {
    private CollectionRules() {}

    static void register(ExpressionRules rules) {
        rules.add(CreateArray.class, CollectionRules::array);
        rules.add(CreateNamedStruct.class, CollectionRules::struct);
        rules.add(
                GetStructField.class,
                call -> DuckSql.field(
                        call.sql("{0}"),
                        call.node().childSchema().fieldNames()[call.node().ordinal()]));
        rules.add(GetArrayItem.class, CollectionRules::item);
        rules.add(GetMapValue.class, CollectionRules::mapValue);
        rules.add(ElementAt.class, CollectionRules::elementAt);
        rules.add(Size.class, CollectionRules::size);
        rules.add(MapKeys.class, "map_keys({0})");
        rules.add(MapValues.class, "map_values({0})");
        rules.add(
                ArrayContains.class,
                call -> isPlain(call.type(1))
                        ? call.guarded("list_count({0}) = len({0})", "list_contains({0}, {1})")
                        : null);
        rules.add(SortArray.class, CollectionRules::sort);
    }

    private static @Nullable String array(Call<CreateArray> call) {
        DataType item = call.node().dataType().elementType();
        boolean alike = Scala.stream(call.node().children()).allMatch(child -> Types.same(child.dataType(), item));
        return alike ? "[" + String.join(", ", call.arguments()) + "]" : null;
    }

    private static String struct(Call<CreateNamedStruct> call) {
        String[] names = call.node().dataType().fieldNames();
        IntFunction<String> entry =
                i -> DuckSql.text(names[i]) + ": " + call.scope().sql(call.child(2 * i + 1));
        return "{" + DuckSql.list(names.length, entry) + "}";
    }

    private static @Nullable String item(Call<GetArrayItem> call) {
        String template = "({0})[CAST({1} AS BIGINT) + 1]";
        return call.guarded(call.node().failOnError() ? "{1} >= 0 AND {1} < len({0})" : "{1} >= 0", template);
    }

    private static @Nullable String elementAt(Call<ElementAt> call) {
        if (call.type(0) instanceof MapType) {
            return mapValue(call);
        }
        String within = "abs(CAST({1} AS BIGINT)) <= len({0})";
        if (call.node().failOnError()) {
            return call.guarded("{1} <> 0 AND " + within, "({0})[{1}]");
        }
        String beyond = Scala.optional(call.node().defaultValueOutOfBound())
                .map(call.scope()::sql)
                .orElse("NULL");
        return call.guarded("{1} <> 0", "CASE WHEN NOT " + within + " THEN {x} ELSE ({0})[{1}] END", beyond);
    }

    private static @Nullable String mapValue(Call<?> call) {
        return isPlain(call.type(1)) ? call.sql("map_extract_value({0}, {1})") : null;
    }

    private static String size(Call<Size> call) {
        String size = call.sql(call.type(0) instanceof MapType ? "CAST(cardinality({0}) AS INTEGER)" : "len({0})");
        return call.node().legacySizeOfNull() ? "coalesce(" + size + ", -1)" : size;
    }

    private static @Nullable String sort(Call<SortArray> call) {
        if (!isPlain(((ArrayType) call.type(0)).elementType()) || !(call.constant(1) instanceof Boolean ascending)) {
            return null;
        }
        return call.sql(ascending ? "list_sort({0}, 'ASC', 'NULLS FIRST')" : "list_sort({0}, 'DESC', 'NULLS LAST')");
    }

    /** Whether values of the type are equal, and sorted, the same way in both engines wherever they are. */
    private static boolean isPlain(DataType type) {
        return !Types.isNested(type) && !Types.isFloating(type);
    }
}
