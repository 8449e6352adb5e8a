package dev.lagoa.differential;

import dev.lagoa.engine.rows.Scala;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * When two values in the answers to a query count as the same.
 *
 * @param lastDigits it has a floating-point aggregate or a transcendental function
 * @param itemOrder it collects an array in no fixed order
 */
record Likeness(boolean lastDigits, boolean itemOrder) {
    private static final double TOLERANCE = 1e-9;
    private static final Pattern INEXACT = Pattern.compile(
            "Sum|Average|Stddev.*|Variance.*|Cov.*|Corr|Percentile.*|Median|Regr.*|Exp|Log.*|Pow|Sin|Cos|Atan");

    static Likeness of(LogicalPlan plan) {
        List<Expression> roots = new ArrayList<>();
        plan.foreachWithSubqueries(node -> {
            roots.addAll(Scala.list(node.expressions()));
            return scala.runtime.BoxedUnit.UNIT;
        });
        return new Likeness(
                roots.stream()
                        .anyMatch(root -> root.exists(
                                node -> INEXACT.matcher(node.nodeName()).matches())),
                roots.stream().anyMatch(root -> collectsInAnyOrder(root, false)));
    }

    private static boolean collectsInAnyOrder(Expression node, boolean rowsAreSorted) {
        if (node instanceof SortArray || node instanceof ArraySort) {
            return false;
        }
        boolean sorted = rowsAreSorted
                || (node instanceof WindowExpression window
                        && window.windowSpec().orderSpec().nonEmpty());
        return node instanceof CollectSet
                || (node instanceof CollectList && !sorted)
                || node.children().exists(child -> collectsInAnyOrder(child, sorted));
    }

    boolean sameRow(List<?> left, List<?> right) {
        return pairwise(left, right, this::same);
    }

    /** Sort keys, among which 0.0 and -0.0 tie. */
    boolean sameKeys(List<?> left, List<?> right) {
        return pairwise(left, right, (a, b) -> (isZero(a) && isZero(b)) || same(a, b));
    }

    boolean sameRowsInOrder(List<List<Object>> left, List<List<Object>> right) {
        return pairwise(left, right, this::sameRow);
    }

    boolean sameRowsInAnyOrder(List<List<Object>> left, List<List<Object>> right) {
        return inAnyOrder(sorted(left), sorted(right), this::sameRow);
    }

    static <T> boolean pairwise(List<? extends T> left, List<? extends T> right, BiPredicate<T, T> same) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same.test(left.get(i), right.get(i)));
    }

    private boolean same(Object left, Object right) {
        if (left instanceof List<?> a && right instanceof List<?> b) {
            return itemOrder ? inAnyOrder(a, b, this::same) : sameRow(a, b);
        }
        if (left instanceof Row a && right instanceof Row b) {
            return sameRow(Scala.list(a.toSeq()), Scala.list(b.toSeq()));
        }
        if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
            return inAnyOrder(entries(a), entries(b), this::sameRow);
        }
        if (lastDigits
                && left instanceof Double a
                && right instanceof Double b
                && Double.isFinite(a)
                && Double.isFinite(b)) {
            return Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
        }
        if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
            return a.compareTo(b) == 0;
        }
        return Objects.deepEquals(left, right);
    }

    private static boolean isZero(Object value) {
        return value instanceof Number number && number.doubleValue() == 0;
    }

    /** Sorting first makes the matching that follows nearly linear. */
    private static List<List<Object>> sorted(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> Map.entry(row.toString(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static <T> boolean inAnyOrder(List<? extends T> left, List<? extends T> right, BiPredicate<T, T> same) {
        List<T> unmatched = new ArrayList<>(right);
        Collections.reverse(unmatched);
        for (T item : left) {
            int at = unmatched.size() - 1;
            while (at >= 0 && !same.test(item, unmatched.get(at))) {
                at--;
            }
            if (at < 0) {
                return false;
            }
            unmatched.remove(at);
        }
        return unmatched.isEmpty();
    }

    private static List<List<Object>> entries(Map<?, ?> map) {
        return map.entrySet().stream()
                .map(entry -> Arrays.<Object>asList(entry.getKey(), entry.getValue()))
                .toList();
    }
}
