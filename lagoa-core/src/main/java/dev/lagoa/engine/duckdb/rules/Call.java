package dev.lagoa.engine.duckdb.rules;

import dev.lagoa.engine.duckdb.DuckSql;
import dev.lagoa.engine.rows.Scala;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One expression as a rule sees it. A rule that returns null leaves the expression to Spark's own code. */
record Call<E extends Expression>(Scope scope, E node) {
    private static final Pattern SLOT = Pattern.compile("\\{([0-9xyz])}");
    /** Past this length an argument is likely to be guarded itself. */
    private static final int LONGEST_REPEATED = 150;

    Expression child(int position) {
        return node.children().apply(position);
    }

    DataType type(int position) {
        return child(position).dataType();
    }

    List<String> arguments() {
        return Scala.stream(node.children()).map(scope::sql).toList();
    }

    /** The value of a constant argument; null if it is null or varies. */
    @Nullable
    Object constant(int position) {
        return child(position) instanceof Literal literal ? literal.value() : null;
    }

    @Nullable
    String constantText(int position) {
        return constant(position) instanceof UTF8String text && text.isValid() ? text.toString() : null;
    }

    /** Fills a template: {0} to {9} are the node's children, and {x}, {y} and {z} the extra pieces of SQL. */
    String sql(String template, String... extra) {
        return SLOT.matcher(template).replaceAll(slot -> {
            char name = slot.group(1).charAt(0);
            return Matcher.quoteReplacement(name >= 'x' ? extra[name - 'x'] : scope.sql(child(name - '0')));
        });
    }

    /** A call of DuckDB's function on all the arguments. */
    String variadic(String function) {
        return function + "(" + String.join(", ", arguments()) + ")";
    }

    /** The template for the rows that pass the test or give it null, and Spark's own code for the others. */
    @Nullable
    String guarded(String test, String template, String... extra) {
        return repeating(() -> "CASE WHEN NOT (" + sql(test, extra) + ") THEN " + scope.borrowed(node) + " ELSE "
                + DuckSql.cast(sql(template, extra), node.dataType()) + " END");
    }

    /** The template where it gives a value, and Spark's own code for the other rows that meet the condition. */
    @Nullable
    String attempted(String template, String condition, String... extra) {
        return repeating(() -> "coalesce(" + DuckSql.cast(sql(template, extra), node.dataType()) + ", CASE WHEN "
                + sql(condition, extra) + " THEN " + scope.borrowed(node) + " END)");
    }

    /**
     * A rule's whole result, which names an argument more than once. DuckDB would compute it each time, so if one is
     * costly the rule is applied again, inside a lambda whose parameters are the arguments.
     */
    @Nullable
    String repeating(Supplier<String> result) {
        if (Scala.stream(node.children()).noneMatch(this::isCostly)) {
            return result.get();
        }
        return overParameters(bound -> scope.nativeSql(bound.node()).orElse(null));
    }

    /** Computes each argument once, for a body that is written over the same call of their results. */
    @Nullable
    String overParameters(Function<Call<Expression>, @Nullable String> body) {
        List<String> parameters = new ArrayList<>();
        List<String> values = new ArrayList<>();
        Expression bound = node.mapChildren(child -> {
            if (child instanceof Literal) {
                return child;
            }
            String parameter = scope.translator().newName();
            parameters.add(parameter);
            values.add(scope.sql(child));
            return scope.parameter(parameter, child.dataType());
        });
        String sql = body.apply(new Call<>(scope, bound));
        return sql == null || parameters.isEmpty() ? sql : DuckSql.let(parameters, values, sql);
    }

    private boolean isCostly(Expression argument) {
        if (argument instanceof Literal) {
            return false;
        }
        String sql = scope.sql(argument);
        if (argument instanceof Attribute) {
            // It may stand for an aggregate or a window, and not for a column.
            return !StringUtils.isAlphanumeric(sql);
        }
        return sql.length() > LONGEST_REPEATED || scope.nativeSql(argument).isEmpty() || isLarge(argument.dataType());
    }

    private static boolean isLarge(DataType type) {
        return Types.isText(type) || type instanceof ArrayType;
    }

    /** Whether the node reads times in UTC, the only zone that the rules know. */
    boolean inUtc() {
        return node instanceof TimeZoneAwareExpression zoned
                && zoned.zoneId().normalized().equals(ZoneOffset.UTC);
    }
}
