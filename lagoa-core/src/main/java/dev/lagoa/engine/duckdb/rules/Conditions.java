package dev.lagoa.engine.duckdb.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.types.DataType;

/** Translates the condition of a filter or a join, where null and false mean the same. */
public final class Conditions {
    private Conditions() {}

    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof And and) {
            return Stream.concat(conjuncts(and.left()).stream(), conjuncts(and.right()).stream())
                    .toList();
        }
        return List.of(condition);
    }

    static String sql(Scope scope, Expression condition) {
        StringJoiner sql = new StringJoiner(" AND ");
        List<Expression> together = new ArrayList<>();
        for (Expression conjunct : conjuncts(condition)) {
            if (conjunct instanceof InSubquery in) {
                sql.add(SubqueryRules.in(scope, in));
            } else if (!scope.isExact() || conjunct instanceof Exists) {
                sql.add(scope.sql(conjunct));
            } else if (conjunct instanceof EqualTo equal && isJoinKey(equal)) {
                // DuckDB must see an equality to join by hash.
                sql.add("(" + scope.sql(equal.left()) + " = " + scope.sql(equal.right()) + ")");
            } else {
                together.add(conjunct);
            }
        }
        together.stream().reduce(And::new).ifPresent(rest -> sql.add(scope.sql(rest)));
        return sql.toString();
    }

    private static boolean isJoinKey(EqualTo equal) {
        DataType type = equal.left().dataType();
        return Types.inDuckDb(type)
                && !Types.isNested(type)
                && !equal.left().foldable()
                && !equal.right().foldable();
    }
}
