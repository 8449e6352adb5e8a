package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.duckdb.DuckTypes;
import dev.lagoa.engine.rows.Declined;
import dev.lagoa.engine.rows.Scala;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;

/** Values as keys to group, compare or sort by. */
final class Keys {
    private Keys() {}

    /** A key that is equal where Spark's is. Spark gives 0.0 for a key of -0.0. */
    static String groupable(String sql, DataType type) {
        if (Types.isFloating(type)) {
            return "(" + sql + " + " + DuckSql.cast("0", type) + ")";
        }
        if (DuckTypes.holds(type, inner -> Types.isFloating(inner) || inner instanceof MapType)) {
            throw new Declined("it groups " + type.simpleString() + " values differently");
        }
        return sql;
    }

    /** A key that sorts as Spark's does. */
    static String sortable(Scope scope, Expression key) {
        checkSortable(key.dataType());
        return groupable(scope.sql(key), key.dataType());
    }

    static void checkSortable(DataType type) {
        if (Types.isNested(type)) {
            throw new Declined("it compares nulls inside " + type.simpleString() + " differently");
        }
    }

    static String direction(SortOrder order) {
        return order.direction().sql() + " " + order.nullOrdering().sql();
    }

    /** The items of an ORDER BY. */
    static String order(Scope scope, scala.collection.Seq<SortOrder> keys) {
        return DuckSql.list(Scala.list(keys), key -> sortable(scope, key.child()) + " " + direction(key));
    }
}
