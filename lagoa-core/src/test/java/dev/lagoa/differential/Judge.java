package dev.lagoa.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Holds DuckDB's answer to a query against Spark's. It excuses a difference only if Spark can be made to give it. */
final class Judge {
    private static final int WAYS_TO_BREAK_TIES = 24;

    private final LogicalPlan plan;
    private final Function<LogicalPlan, Answer> spark;
    private final Likeness likeness;
    private final ResultOrder order;

    Judge(LogicalPlan plan, Function<LogicalPlan, Answer> spark) {
        this.plan = plan;
        this.spark = spark;
        this.likeness = Likeness.of(plan);
        this.order = ResultOrder.of(plan);
    }

    Verdict verdict(String sql, Answer duckDb) {
        return verdict(sql, duckDb, () -> spark.apply(plan));
    }

    Verdict verdict(String sql, Answer duckDb, Supplier<Answer> askSpark) {
        if (duckDb instanceof Answer.Failure failure && failure.condition().equals("NEEDS_SPARK")) {
            return new Verdict(sql, Verdict.Kind.DECLINED, failure.message());
        }
        Answer expected = askSpark.get();
        Verdict.Kind kind = kind(duckDb, expected);
        if (kind != Verdict.Kind.SAME) {
            return new Verdict(sql, kind, "\n  DuckDB: " + duckDb + "\n  Spark:  " + expected);
        }
        boolean empty = expected instanceof Answer.Table table && table.rows().isEmpty();
        return new Verdict(sql, kind, empty ? Verdict.EMPTY : "");
    }

    private Verdict.Kind kind(Answer duckDb, Answer expected) {
        if (duckDb instanceof Answer.Failure left && expected instanceof Answer.Failure right) {
            return left.agreesWith(right) ? Verdict.Kind.SAME : Verdict.Kind.DIFFERENT;
        }
        if (!(duckDb instanceof Answer.Table left && expected instanceof Answer.Table right)
                || !left.schema().catalogString().equals(right.schema().catalogString())) {
            return Verdict.Kind.DIFFERENT;
        }
        if (likeness.sameRowsInAnyOrder(left.rows(), right.rows())) {
            if (inSameOrder(left.rows(), right.rows()) || fits(order, left)) {
                return Verdict.Kind.SAME;
            }
        } else if (order.isCut() && fits(order, left)) {
            return Verdict.Kind.TIE;
        }
        return comesOfBreakingTies(left, right) ? Verdict.Kind.TIE : Verdict.Kind.DIFFERENT;
    }

    private boolean inSameOrder(List<List<Object>> left, List<List<Object>> right) {
        return !order.isSorted()
                || order.keyColumns()
                        .map(keys -> Likeness.<List<Object>>pairwise(
                                columns(left, keys), columns(right, keys), likeness::sameKeys))
                        .orElseGet(() -> likeness.sameRowsInOrder(left, right));
    }

    /** Whether each row is one of the uncut result's, used once, with the sort key that Spark has in that place. */
    private boolean fits(ResultOrder sort, Answer.Table found) {
        if (!(spark.apply(sort.withKeys()) instanceof Answer.Table places)
                || places.rows().size() != found.rows().size()
                || !(spark.apply(sort.uncutWithKeys()) instanceof Answer.Table uncut)) {
            return false;
        }
        int width = found.schema().size();
        int end = places.schema().size();
        List<List<Object>> unused = new ArrayList<>(uncut.rows());
        for (int place = 0; place < found.rows().size(); place++) {
            List<Object> row = found.rows().get(place);
            List<Object> key = places.rows().get(place).subList(width, end);
            int match = IntStream.range(0, unused.size())
                    .filter(i -> likeness.sameRow(row, unused.get(i).subList(0, width))
                            && likeness.sameKeys(key, unused.get(i).subList(width, end)))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                return false;
            }
            unused.remove(match);
        }
        return true;
    }

    /**
     * Whether Spark gives each of the rows, and each whole column, when it takes tied rows in some other order. Asking
     * for all rows at once would take too many tries, since each partition of a window has its own ties.
     */
    private boolean comesOfBreakingTies(Answer.Table found, Answer.Table expected) {
        List<List<List<Object>>> rightAnswers = new ArrayList<>(List.of(expected.rows()));
        for (int way = 0; way < WAYS_TO_BREAK_TIES; way++) {
            TieBreaker ties = new TieBreaker(way);
            LogicalPlan settled = ties.apply(plan);
            if (settled.fastEquals(plan) || !(spark.apply(settled) instanceof Answer.Table other)) {
                return false;
            }
            rightAnswers.add(other.rows());
            if (isMadeOf(found, rightAnswers) || (order.isCut() && fits(order.over(ties::apply), found))) {
                return true;
            }
        }
        return false;
    }

    private boolean isMadeOf(Answer.Table found, List<List<List<Object>>> rightAnswers) {
        List<List<Object>> rows = found.rows();
        return rightAnswers.stream().anyMatch(right -> inSameOrder(rows, right))
                && IntStream.range(0, found.schema().size())
                        .mapToObj(List::of)
                        .allMatch(column -> rightAnswers.stream()
                                .anyMatch(right ->
                                        likeness.sameRowsInAnyOrder(columns(rows, column), columns(right, column))))
                && rows.stream()
                        .allMatch(
                                row -> rightAnswers.stream().anyMatch(right -> count(row, right) >= count(row, rows)));
    }

    private long count(List<Object> row, List<List<Object>> rows) {
        return rows.stream().filter(other -> likeness.sameRow(row, other)).count();
    }

    private static List<List<Object>> columns(List<List<Object>> rows, List<Integer> positions) {
        return rows.stream()
                .map(row -> positions.stream().map(row::get).toList())
                .toList();
    }
}
