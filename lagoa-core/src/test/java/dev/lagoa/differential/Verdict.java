package dev.lagoa.differential;

import dev.lagoa.engine.Scala;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;

/** How DuckDB's answer to a query stands to Spark's. */
record Verdict(String sql, Kind kind, String detail) {
    enum Kind {
        /** DuckDB ran it, and gave Spark's rows or Spark's error. */
        SAME,
        /** DuckDB ran it, and chose other rows where the query fixes no order. */
        FREE_CHOICE,
        /** DuckDB left it to Spark. */
        DECLINED,
        /** Spark's analyzer refused it, so neither engine ran. */
        INVALID,
        DIFFERENT
    }

    private static final double TOLERANCE = 1e-9;

    static Verdict of(String sql, Answer duckDb, Supplier<Answer> askSpark, Freedom freedom) {
        if (duckDb instanceof Answer.Failure failure && failure.condition().equals("NEEDS_SPARK")) {
            return new Verdict(sql, Kind.DECLINED, failure.message());
        }
        Answer spark = askSpark.get();
        Kind kind = judge(duckDb, spark, freedom);
        boolean empty = spark instanceof Answer.Table table && table.rows().isEmpty();
        return new Verdict(
                sql, kind, kind != Kind.SAME ? "\n  DuckDB: " + duckDb + "\n  Spark:  " + spark : empty ? "empty" : "");
    }

    @Override
    public String toString() {
        return kind + " " + sql + " " + detail;
    }

    private static Kind judge(Answer duckDb, Answer spark, Freedom freedom) {
        if (duckDb instanceof Answer.Failure left && spark instanceof Answer.Failure right) {
            return left.condition().equals(right.condition()) ? Kind.SAME : Kind.DIFFERENT;
        }
        if (!(duckDb instanceof Answer.Table left && spark instanceof Answer.Table right)
                || !left.schema().catalogString().equals(right.schema().catalogString())) {
            return Kind.DIFFERENT;
        }
        if (left.rows().size() != right.rows().size()) {
            return freedom.anyCount() ? Kind.FREE_CHOICE : Kind.DIFFERENT;
        }
        for (int row = 0; row < left.rows().size(); row++) {
            for (int column : freedom.sortedBy()) {
                Object key = left.rows().get(row).get(column);
                Object expected = right.rows().get(row).get(column);
                boolean zeros = key instanceof Number a
                        && expected instanceof Number b
                        && a.doubleValue() == 0
                        && b.doubleValue() == 0;
                if (!zeros && !same(key, expected, freedom)) {
                    return freedom.choice() ? Kind.FREE_CHOICE : Kind.DIFFERENT;
                }
            }
        }
        if (sameInAnyOrder(sorted(left), sorted(right), freedom)) {
            return Kind.SAME;
        }
        return freedom.choice() ? Kind.FREE_CHOICE : Kind.DIFFERENT;
    }

    /** Sorting first makes the matching that follows nearly linear. */
    private static List<List<Object>> sorted(Answer.Table table) {
        return table.rows().stream()
                .map(row -> Map.entry(row.toString(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static boolean sameInAnyOrder(List<?> left, List<?> right, Freedom freedom) {
        List<Object> unmatched = new ArrayList<>(right);
        Collections.reverse(unmatched);
        for (Object item : left) {
            int at = unmatched.size() - 1;
            while (at >= 0 && !sameRow(item, unmatched.get(at), freedom)) {
                at--;
            }
            if (at < 0) {
                return false;
            }
            unmatched.remove(at);
        }
        return unmatched.isEmpty();
    }

    private static boolean sameRow(Object left, Object right, Freedom freedom) {
        return (left instanceof List<?> a && right instanceof List<?> b)
                ? sameInOrder(a, b, freedom)
                : same(left, right, freedom);
    }

    private static boolean sameInOrder(List<?> left, List<?> right, Freedom freedom) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i), freedom));
    }

    private static boolean same(Object left, Object right, Freedom freedom) {
        if (left instanceof List<?> a && right instanceof List<?> b) {
            return freedom.itemOrder() ? sameInAnyOrder(a, b, freedom) : sameInOrder(a, b, freedom);
        }
        if (left instanceof Row a && right instanceof Row b) {
            return sameInOrder(Scala.list(a.toSeq()), Scala.list(b.toSeq()), freedom);
        }
        if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
            return sameInAnyOrder(entries(a), entries(b), freedom);
        }
        if (freedom.lastDigits()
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

    private static List<List<Object>> entries(Map<?, ?> map) {
        return map.entrySet().stream()
                .map(entry -> Arrays.<Object>asList(entry.getKey(), entry.getValue()))
                .toList();
    }
}
